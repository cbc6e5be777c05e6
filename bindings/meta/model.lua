---@meta
-- Game models and behaviours are plain tables. Lists and maps are always there, perhaps empty;
-- other fields are nil when they are not given.

---@alias boceto.Type "number"|"boolean"|"symbol"|"handle"
---@alias boceto.Status "running"|"success"|"failure"|"skipped"
---@alias boceto.Value number|boolean|string
---@alias boceto.Expression number|boolean|string text such as "ammo - 1"; a symbol is "'quoted'"
---@alias boceto.Bodies table<string, string> code by target

---A variable, a parameter of a basic behaviour, or a field of a message.
---@class boceto.Variable
---@field name string
---@field type boceto.Type
---@field default? boceto.Value
---@field direction? "in"|"out"|"inout" parameters only
---@field description? string

---@class boceto.Sensor
---@field name string
---@field type string "boolean", "number", or another type of eCo's, such as "VECTOR", which conditions refuse
---@field event? boolean true for the one tick after it is sent
---@field category? string
---@field description? string
---@field bodies boceto.Bodies

---@class boceto.Actuator
---@field name string
---@field arity? integer
---@field category? string
---@field description? string
---@field bodies boceto.Bodies

---A basic behaviour.
---@class boceto.Action
---@field name string
---@field condition? boolean it only answers, and has no start and no halt
---@field description? string
---@field parameters boceto.Variable[]
---@field bodies boceto.Bodies
---@field halts boceto.Bodies

---@class boceto.Property
---@field name string
---@field min? number
---@field max? number
---@field default? boceto.Value
---@field description? string

---@class boceto.Message
---@field name string
---@field description? string
---@field fields boceto.Variable[]

---@class boceto.Model
---@field name? string
---@field description? string
---@field target? string whose bodies eCo's own elements hold; by default "sbtournament"
---@field sensors boceto.Sensor[]
---@field actuators boceto.Actuator[]
---@field properties boceto.Property[]
---@field actions boceto.Action[]
---@field messages boceto.Message[]
---@field team boceto.Variable[] the team blackboard
---@field mailbox? integer messages that a mailbox holds; by default 8
---@field preambles boceto.Bodies

---What holds states: a machine, a composite state or a `machine` node.
---@class boceto.Level
---@field states boceto.State[]
---@field transitions boceto.Transition[] in the order of testing
---@field history? "shallow"|"deep"

---@class boceto.Behaviour: boceto.Level
---@field kind "machine"|"tree"
---@field name? string
---@field description? string
---@field properties table<string, boceto.Value>
---@field variables boceto.Variable[]
---@field root? boceto.Node of a tree

---It holds at most one of `actions`, `states`, `tree` and `use`.
---@class boceto.State: boceto.Level
---@field id? integer|string local to its level
---@field name? string
---@field description? string
---@field initial? boolean
---@field final? "success"|"failure"
---@field x? number
---@field y? number
---@field properties table<string, boceto.Value>
---@field actions boceto.Node[] steps run on every tick
---@field entry boceto.Node[]
---@field exit boceto.Node[]
---@field tree? boceto.Node
---@field use? string a library behaviour
---@field args table<string, boceto.Expression> for the variables of `use`
---@field share? boolean the other variables of `use` are ours, by name

---@class boceto.Transition
---@field id? integer|string
---@field from string a state of this level, by name or as "#id"; "*" is any of them
---@field to? string likewise, or a path such as "Fight/Punch"; nil leaves no state
---@field when? string nil is always true
---@field description? string
---@field actions boceto.Node[]

-- From here, scripts/dev/schema writes.

---@alias boceto.StepKind "action"|"set"|"send"|"receive"
---@alias boceto.LeafKind boceto.StepKind|"condition"|"result"|"wait"|"use"|"machine"
---@alias boceto.BranchKind "sequence"|"selector"|"priority"|"parallel"|"foreign"|"utility"
---@alias boceto.DecoratorKind "map"|"loop"|"timeout"|"cooldown"|"limit"|"scope"
---@alias boceto.Mode "reactive"|"pipeline"|"memory"|"rotate"|"random"|"static"|"patient"

---The options of a node, each for the kinds named.
---@class boceto.NodeOptions
---@field status? boceto.Status result
---@field type? string foreign
---@field mode? boceto.Mode sequence, selector, priority, parallel
---@field yield? boolean sequence, selector
---@field successes? integer parallel
---@field failures? integer parallel
---@field success? boceto.Status map
---@field failure? boceto.Status map
---@field stop? "success"|"failure" loop
---@field otherwise? boceto.Status cooldown, limit

---A node of a tree, or a step of a machine. It has only the fields of its kind. A duration is in milliseconds.
---@class boceto.Node: boceto.NodeOptions
---@field kind boceto.LeafKind|boceto.BranchKind|boceto.DecoratorKind
---@field name? string
---@field description? string
---@field action? string action
---@field variable? string set
---@field value? boceto.Expression set
---@field message? string send, receive
---@field to? boceto.Expression send
---@field from? string receive
---@field when? string condition
---@field duration? boceto.Expression wait, timeout, cooldown
---@field use? string use
---@field share? boolean use
---@field times? boceto.Expression loop, limit
---@field weight? boceto.Expression under random sequence or selector
---@field score? boceto.Expression under utility
---@field margin? boceto.Expression utility
---@field outputs? string[] scope
---@field args? table<string, boceto.Expression> action, send, receive, use, foreign
---@field guard? boceto.Node
---@field on_success boceto.Node[]
---@field on_failure boceto.Node[]
---@field on_halt boceto.Node[]
---@field history? "shallow"|"deep" machine
---@field states? boceto.State[] machine
---@field transitions? boceto.Transition[] machine
---@field children? boceto.Node[] sequence, selector, priority, parallel, map, loop, timeout, cooldown, limit, scope, foreign, utility

-- Up to here.
