-- The little language that behaviours are lowered to, and its constructors. A program has no
-- jumps, and a function gives its value only at its end. So any language can say it, no statement
-- is unreachable, and any run of statements with no locals can move to a function of its own.
--
-- Nothing is changed once it is made, so statements and expressions may be shared. A large machine
-- makes hundreds of thousands of them, which is why the constructors make no table that they can spare.
local expressions = require "kit.code.expressions"
local statements = require "kit.code.statements"

---An operator of a plan with its operands, a "constant", a "sensor" with any arguments, a slot, a named constant, an
---"element" of an array, a "field" of a record, or one of the four with an effect: "call" (a
---function), "act" and "halt" (an action, with the operands that its signature lists), and "log".
---The constructors make the rest.
---@class kit.Expr
---@field op string
---@field type? string "integer", "number", "boolean", "array", "record", "text", "texts", "paths", "members" or "error"
---@field sort? kit.Sort
---@field name? string of a slot, a constant, a parameter, a local or a table
---@field text? string of a literal
---@field pattern? string what prints a primitive
---@field writes? boolean a primitive that changes its first operand
---@field needs_game? boolean a primitive whose text uses the game
---@field needs_state? boolean or the agent
---@field lends? kit.Expr an array that a primitive passes on to be changed
---@field given? any of an operand that is not printed
---@field value? number|boolean
---@field sensor? boceto.Sensor
---@field action? boceto.Action
---@field field? kit.Slot
---@field fn? kit.Function
---@field variable? boolean a slot that the game may have given its value
---@field [integer] kit.Expr

---What an integer stands for, or for "symbol" a number. A language may give each a type of its own.
---@alias kit.Sort "status"|"place"|"event"|"offset"|"symbol"

---@class kit.Table: kit.Expr
---@field name string
---@field item string the type or the sort of its values
---@field values kit.Expr[]
---@field description? string

---A piece of an agent's state, or a parameter. An array holds numbers, indexed from 0.
---@class kit.Slot: kit.Expr, kit.Titled
---@field name string
---@field type string
---@field title? string what its identifier is made from, if not from its name
---@field former? string the name that Boceto 1.0 gave it, if that is not `name`
---@field initial? kit.Expr an array or a record starts as zeros
---@field size? integer of an array
---@field fields? kit.Slot[] of a record
---@field description? string
---@field public public? boolean a variable that the game may read and write
---@field scratch? boolean it means nothing between calls, so it need not be saved
---@field lasting? boolean a scratch slot that a nested call must see, so that it cannot be a local
---@field constant? boolean a scratch slot that holds one of the behaviour's constants, which the game may set
---@field is_local? boolean a scratch slot that the passes have made a local
---@field nth? integer among those made with its name, where two lowerings of a plan must be compared
---@field added? boolean a state that Boceto 1.0 saved lacks it
---@field edge? boceto.Edge the transition whose firings it counts
---@field owner? boceto.Part the one that a variable is private to

---@class kit.Constant: kit.Expr, kit.Titled
---@field name string
---@field type "integer"|"number"
---@field value number
---@field description? string
---@field parent? kit.Constant of a state or a node: what comes before it in a path
---@field part? boceto.Part that state or node
---@field last? integer the value of the last place inside that
---@field slot? kit.Slot of a state with children in a plain machine: the slot that holds those
---@field title? string what its identifier is made from, if not from its name

---@class kit.Function: kit.Titled
---@field name string
---@field description? string
---@field body kit.Statement[]
---@field public public? boolean an entry point
---@field calls_game? boolean an entry point that runs sensors, actions or halts
---@field minds_stop? boolean a tick whose body itself passes by a stopped agent
---@field needs_idle? boolean another entry point that a busy agent refuses
---@field sends? boolean an entry point whose parameters are an event's fields
---@field parameters? kit.Slot[] a private function is passed its caller's
---@field anchored? integer how many of an entry point's first statements read its parameters, if that is known
---@field returns? kit.Expr its value, after its body; a body that ends in `result`s needs none
---@field type? string that of its value, by default worked out from the value
---@field sort? kit.Sort likewise
---@field converts? boolean the printer made it, to turn integers into an enum or back
---@field role? string what a template knows it by, such as "tick" or "send"
---@field constant? boceto.PlanConstant the one that an entry with the role "set" sets
---@field use? string the behaviour that it came from
---@field sensor? boceto.Sensor the one that it only reads, which is no effect
---@field fresh? kit.Slot a scratch slot that it sets, and whose earlier value does not matter to it
---@field default? kit.Constant it does nothing but give its argument, or this status for `none`
---@field needs_game? boolean this and the next two are set by the pass `effects`
---@field needs_state? boolean
---@field writes? boolean

---@class kit.Arm
---@field when? kit.Expr in an "if" or a "while"
---@field constant? kit.Constant in a "switch"
---@field constants? kit.Constant[] in place of `constant`
---@field body kit.Statement[]
---@field description? string

---@class kit.Statement
---@field kind "assign"|"let"|"do"|"result"|"if"|"switch"|"while"|"count"|"around"|"mention"
---@field target? kit.Expr what is assigned, declared, switched on or counted with
---@field value? kit.Expr what is assigned, done or given, where a count starts, or what opens an "around"
---@field arms? kit.Arm[] the first that applies is taken; a switch's rise, and a loop or an "around" has one
---@field otherwise? kit.Statement[] of an "if" or a "switch"
---@field mentioned? kit.Statement[] of a "mention"
---@field weight? integer its size, once a function that has it has been weighed

---@alias kit.Operand kit.Expr|number|boolean a Lua integer is an "integer", and a float a "number"

return {
  named = expressions.named,
  none = expressions.none,
  nowhere = expressions.nowhere,
  status = expressions.status,
  SORTS = expressions.SORTS,
  value = expressions.value,
  op = expressions.op,
  no = expressions.no,
  all = expressions.all,
  any = expressions.any,
  gives = expressions.gives,
  type_of = expressions.type_of,
  convert = expressions.convert,
  zero = expressions.zero,
  among = expressions.among,
  variable = expressions.variable,
  parameter = expressions.parameter,
  text = expressions.text,
  table = expressions.table,
  element = expressions.element,
  primitive = expressions.primitive,
  list = expressions.list,
  type_name = expressions.type_name,
  given = expressions.given,
  callee = expressions.callee,
  invoke = expressions.invoke,

  each = statements.each,
  let = statements.let,
  result = statements.result,
  mention = statements.mention,
  assign = statements.assign,
  add = statements.add,
  perform = statements.perform,
  call = statements.call,
  block = statements.block,
  choose = statements.choose,
  when = statements.when,
  loop = statements.loop,
  count = statements.count,
  around = statements.around,
  matches = statements.matches,
  switch = statements.switch,
  routine = statements.routine,
  afresh = statements.afresh,
}
