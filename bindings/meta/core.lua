---@meta boceto.core
-- The C functions under the Lua API. They are private to it, and take tables with no shorthand.

---@class boceto.core
---@field home string the folder of the installation's scripts
---@field version string
---@field files table<table, string> the file of each behaviour and game model that was read; weak
---@field lines table<table, integer> the line of each of their parts; weak
---@field origins table<table, boceto.Origin> the elements that each part was read from; weak
local core = {}

---One of a chain, which copies share and nothing changes. The core passes over those with no `bytes`.
---@class boceto.Origin
---@field bytes? string of a file
---@field element? integer which of its elements: the first is 1, and 0 is none
---@field id? integer|string that of a state or a transition in the file
---@field level? integer the element of the level that it was in
---@field arg? string only the argument of this name in that element
---@field absorbed? boolean where its markup clashes with the part's, both are kept
---@field provisional? integer|string an id that the part has only until it is saved
---@field salt? integer the behaviour travels as JSON, and this goes into its new ids
---@field next? boceto.Origin

---A game model, checked and copied into C.
---@class boceto.core.Model

---The state, node or transition that each part and edge of a plan was written as. What the linker adds of
---its own has none.
---@alias boceto.PlanSources table<boceto.Part|boceto.Edge, table>

---A behaviour that has been checked and made whole, as the core holds it.
---@class boceto.Linked
local Plan = {}

---The plan as plain tables.
---@param sources? boceto.PlanSources to fill in
---@return boceto.Plan
function Plan:describe(sources) end

---The bytes that `boceto.program` loads. It must have been made for running.
---@return string? bytes, string? message, string? code
function Plan:compile() end

---A value that becomes tables only as it goes into a sandbox: the plan, whose sensors and actions say where
---they are declared, or the behaviour that it was made from.
---@param plan boceto.Linked
---@param content "plan"|"behaviour"
---@return userdata parcel, string? name the behaviour's
function core.parcel(plan, content) end

---@param model boceto.Model
---@return boceto.core.Model? game, string? message, string? code
function core.model(model) end

---A fault that linking met.
---@class boceto.LinkFault: boceto.Fault
---@field part? table the behaviour, state, node, transition or variable that has it
---@field field? string of the part, if the fault is within one expression
---@field missing? string the behaviour that was not found
---@field cycle? string "A -> B -> A"
---@field last boolean linking ended here, so there may be more

---Links and checks a behaviour. With no game, actions and sensors are taken on trust.
---@param behaviour boceto.Behaviour|string or the bytes of its file, and then no fault has a `part`
---@param game? boceto.core.Model
---@param resolve? fun(name: string): boceto.Behaviour?, string?, string? a message is a failure
---@param purpose? "running"|"comparing"|"storing"|"exporting" by default "running"
---@param most? integer how many faults to look for, by default 1
---@param path? string names the file that `behaviour` is the bytes of
---@return boceto.Linked? plan, string? message, string? code
---@return boceto.LinkFault[]? faults nil if linking could not begin, or ran out of memory
function core.plan(behaviour, game, resolve, purpose, most, path) end

---What a debugger calls each part, by its number. A place is a state or a node, and no step or guard.
---@param plan boceto.Linked made for running
---@return { path: string[], label?: string, is_place: boolean }[]
function core.places(plan) end

---Which of a plan's states, transitions and nodes have been gone through.
---@param plan boceto.Linked made for running
---@param counts boceto.Counts
---@param without? string a kind of node to leave out
---@return boceto.Coverage coverage
---@return string[] used the behaviours that were entered inside it
function core.coverage(plan, counts, without) end

---The states of one machine, as they were when this was made.
---@class boceto.core.States
local States = {}

---The state that a key means among a level's own, as a path below it, or as the target of its transitions.
---@param level table
---@param key string
---@param reach "among"|"below"|"anywhere"
---@return boceto.State?
function States:find(level, key, reach) end

---Indexes the states within a level, which need not link.
---@param level table
---@return boceto.core.States states
---@return table<boceto.State, string> keys what a transition beside each state calls it
---@return table<boceto.State, boceto.Level> holders
function core.states(level) end

---A copy with every list and map filled in, or what is wrong with the table's fields.
---@param shape "behaviour"|"model"
---@param value table
---@return table? copy, string? message, string? code
function core.copy(shape, value) end

---Makes the schema's tables anew. They are made on request, so that a program starts without them.
---@return boceto.core.Schema
function core.schema() end

---A row of core/runtime/operators.c.
---@class boceto.Operator
---@field notation "word"|"call"|"prefix"|"infix"
---@field spelling? string a word has none
---@field rank integer the higher binds more tightly
---@field arity integer
---@field takes? boceto.Type none if any will do
---@field gives? boceto.Type

---By the `op` of an expression.
---@type table<string, boceto.Operator>
core.operators = {}

---Parses an expression without resolving it: every name has the op "name".
---@param text string
---@return boceto.Expr? expr, string? message, string? code
function core.parse(text) end

---The names in an expression, in the order written. Each has its first and last byte, backticks included,
---and is `counted` if it is the message in `waiting(…)`.
---@param text string
---@return { name: string, first: integer, last: integer, counted: boolean }[]? names
---@return string? message, string? code
function core.names(text) end

---A piece of an expression as it was written, with its operands.
---@class boceto.WrittenTerm: { [integer]: boceto.WrittenTerm }
---@field op string as in `core.parse`, or "^", "brackets", or "message" for the name in `waiting(…)`.
---A "query" holds a "name" and its arguments, a "member" a value and a "field", and "active" a "state".
---@field name string only of a term with no operands that is not a number or a boolean
---@field type? boceto.Type of a constant
---@field value? number|boolean
---@field first integer its first byte
---@field last integer

---Parses an expression, and keeps its brackets, its powers, and all the values of a `min` or a `max` together.
---@param text string
---@return boceto.WrittenTerm? term, string? message, string? code
function core.terms(text) end

---The same for a pattern. That may have a "hole" such as `$n` for any value or name. It may be one "call",
---whose operands are an "action" and then each "argument", which holds a "parameter" and a value.
---@param text string
---@return boceto.WrittenTerm? term, string? message, string? code
function core.pattern(text) end

---A name as an expression spells it.
---@param name string
---@return string
function core.quote(name) end

---A hash that is the same on every machine.
---@param bytes string
---@return integer
function core.hash(bytes) end

---Unicode form NFC.
---@param text string
---@return string? text, string? message, string? code
function core.normalise(text) end

---Bytes as UTF-8: converted if they open with the byte order mark of UTF-16, and otherwise as they are.
---@param bytes string
---@param opening? string the start of the file, if `bytes` are a later piece
---@return string text
---@return string rest the bytes at the end that it could not decode
function core.decode(bytes, opening) end

---@class boceto.JsonTokens Three lists, with an item for each token.
---@field kinds ("null"|"true"|"false"|"number"|"string"|"key"|"object"|"list"|"end")[]
---@field values any[] false for a token that has none
---@field ends integer[] the place of its last byte

---The tokens of one strict JSON value, without its commas and colons.
---@param text string
---@return boceto.JsonTokens? tokens, string? fault, integer? read the bytes up to the fault
function core.json_tokens(text) end

---One strict JSON value as tables. Where objects get a mark, their keys are put in NFC.
---@param text string
---@param object? table the metatable of each object
---@param list? table and of each list
---@param null? table stands for null
---@return any value, string? fault, integer? read as from `json_tokens`
---@return string? repeated the first key that an object has twice
function core.json_value(text, object, list, null) end

---A value as one line of JSON, with U+FFFD for each byte that is not UTF-8. A table with no string for
---a key is a list.
---@param value any
---@param order? string[] the keys that come first; the others follow sorted
---@param object? table the metatable of tables that are objects even so
---@param null? table stands for null
---@return string
function core.json_text(value, order, object, null) end

---The finite number that text stands for. A decimal comma is read, unless it could mark thousands.
---@param text string
---@return number? value
---@return string? message if it is ambiguous
function core.read_number(text) end

---`a < b`, but strings are in the order of their bytes, where Lua's follows the host's locale.
---@param a string|number
---@param b string|number
---@return boolean
function core.precedes(a, b) end

---A copy of a list, in the order of `precedes`.
---@param strings string[]
---@return string[]
function core.sorted(strings) end

---The shortest text that reads back as the number, in any locale.
---@param value number
---@return string
function core.number(value) end

---Wraps a function so that its caller stays on the stack even in `return f(…)`.
---@generic F: function
---@param body F
---@return F
function core.keep_caller(body) end

---The columns that the text takes on a terminal.
---@param text string
---@return integer
function core.width(text) end

---The same for all texts that differ only in case or Unicode form. Invalid UTF-8 stays as it is.
---@param text string
---@return string
function core.fold(text) end

---Whether a text has a control character, be it only a tab or a line end. It is far quicker than a pattern.
---@param text string
---@return boolean
function core.has_control(text) end

---The candidate that a mistyped name most likely meant.
---@param wrong string
---@param candidates string[]
---@return string?
function core.guess(wrong, candidates) end

---Loads a compiled behaviour, as a table with no methods yet.
---@param bytes string
---@return table? program, string? message, string? code
function core.load(bytes) end

---The functions under boceto.Crowd and boceto.Agent, which document them.
---@type table<string, function>
core.crowd = {}
---@type table<string, function>
core.agent = {}
---@type boceto.core.live
core.live = nil

---For the debugger. Units are numbered from 1 in the order in which they were compiled.
core.inspect = {}

---Sets or removes an observer that hears only of each unit that is entered and each condition that is
---asked, with 0, and of each transition that fires, by its state and its number. It takes the probe's place.
---@param crowd boceto.Crowd|userdata
---@param observer? fun(unit: integer, transition: integer)
function core.inspect.follow(crowd, observer) end

---Calls `probe` before a unit tests its conditions.
---@param crowd boceto.Crowd|userdata
---@param probe fun(unit: integer, event: integer) which is that of a machine's step, or 0
function core.inspect.probe(crowd, probe) end

---@param agent boceto.Agent
---@param subject string "running" or "clock"; or, with an index, "variable", "event", "waiting",
---or a state's "elapsed" or "outcome"
---@param index? integer
---@return any
function core.inspect.peek(agent, subject, index) end

---@class boceto.LayoutPart
---@field cell? integer it is active while this is from `first` to `last`
---@field first integer of a state, its number in its machine
---@field last integer
---@field states? integer of a machine, how many it has
---@field place? integer
---@field mark? integer
---@field slot? integer
---@field record? integer
---@field record_size integer

---@class boceto.LayoutBox
---@field count integer a queue's events follow it
---@field fields integer
---@field due? integer

---The addresses, from 0, of what core/runtime/program.h describes.
---@class boceto.Layout
---@field size integer of the slots and cells, which the constants follow
---@field stopped integer
---@field lost? integer
---@field random? integer
---@field entry_size integer
---@field letter_size integer
---@field queue? boceto.LayoutBox
---@field timers? boceto.LayoutBox
---@field raised? boceto.LayoutBox
---@field inbox? boceto.LayoutBox
---@field outbox? boceto.LayoutBox
---@field variables integer[]
---@field sent integer[] with no queue: whether each event has been sent
---@field parts boceto.LayoutPart[]

---@param program boceto.Program
---@return boceto.Layout
function core.inspect.layout(program) end

---@param agent boceto.Agent
---@return number[] numbers its slots, its cells and its crowd's constants
function core.inspect.numbers(agent) end

---@param program boceto.Program
---@param numbers number[]
---@return string? snapshot for `restore` to check; nil if a cell could not hold its number
function core.inspect.snapshot(program, numbers) end

---A symbol's number for its text, or its text, if that is known, for its number.
---@param symbol string|number
---@return any
function core.inspect.symbol(symbol) end

return core
