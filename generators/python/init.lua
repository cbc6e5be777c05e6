-- A module for each behaviour, with type hints, for Python 3.10 and later.
local kit = require "kit"
local MODULE = require "python.module"

-- A method or a field with one of these names would hide it from the rest of its class.
local IN_CLASSES = "abc bool dataclasses float int list str"

local MOST_BRACKETS = 200 -- inside one another, for Python's parser

---@param unit kit.Unit
local function check_brackets(unit)
  for _, method in ipairs(unit.methods) do
    local depth, body = 0, method.lowered and method.body or ""
    local has_many = #body >= MOST_BRACKETS and select(2, body:gsub("%(", "(")) >= MOST_BRACKETS
    for bracket in (has_many and body or ""):gsub("#[^\n]*", ""):gmatch "[()]" do
      depth = depth + (bracket == "(" and 1 or -1)
      if depth >= MOST_BRACKETS then
        kit.refuse(
          ("an expression of '%s' nests too deeply for Python (split it up)"):format(unit.program.name)
        )
      end
    end
  end
end

---@param comment string lines that begin with "# "
---@return string
local function docstring(comment)
  local text = comment:sub(3):gsub("\n# ", "\n"):gsub('[\\"]', "\\%0")
  return text == "" and "" or ('"""%s%s"""'):format(text, text:find "\n" and "\n" or "")
end

---Where a lasting slot is. A twin's have no underscore, which keeps them apart from its routines.
---@param slot kit.Slot
---@return string
local function attribute(slot)
  return (slot.name:find "^link " and "self." or "self._") .. kit.identifiers.snake(slot.name)
end

return kit.language {
  description = "A Python module for each behaviour, with type hints",
  options = { catch = kit.catch },
  yields = true,
  nests = true,
  keywords = [[and as assert async await break class continue def del elif else except finally for from global
    if import in is lambda nonlocal not or pass raise return try while with yield]],
  reserved = {
    members = "busy first_error take Agent Game Result State Status False None True",
    slots = IN_CLASSES,
    game = IN_CLASSES .. " log",
    parameters = "self state game bool float",
    locals = "abs error format int len list math range",
  },
  names = { default = "snake", unit = "{snake}_behaviour" },
  types = {
    integer = "int",
    number = "float",
    boolean = "bool",
    array = "list[float]",
    text = "str",
    texts = "list[str]",
    paths = "list[list[str]]",
    members = "typing.Sequence[typing.Any]",
    error = "Exception | None",
    returned = "Status | None",
    void = "None",
  },
  comment = function(text, _, width)
    return (kit.literals.comment(text, "#", width):gsub("#( *type):", "#%1 -")) -- which would be a type hint
  end,
  remarks = { { "#", "\n" }, { '"""', '"""' }, { "'''", "'''" } },
  number = { infinity = "math.inf", nan = "math.nan" },
  syntax = {
    family = "indented",
    margin = 8,
    slot = function(name, _, slot)
      return slot.lasting and attribute(slot) or "state." .. name
    end,
    record = "self.__%s",
    parameter = "%2: %1",
    call = "self._%s(%s)",
    status = "_code(%s)",
    returned = "_STATUSES[%s]",
    among = "%s in (%s)",
    not_among = "%s not in (%s)",
    within = "%2 <= %1 %4 %3",
    copy = "%s = %s",
    slice = "%s[%s:%s]",
    whole = "int(%s)",
    ["true"] = "True",
    ["false"] = "False",
    ["/"] = "_divide(%s, %s)",
    safe_quotient = "%s / %s",
    ["%"] = "_mod(%s, %s)",
    min = "_min(%s, %s)",
    max = "_max(%s, %s)",
    sqrt = "math.sqrt(%s)",
    floor = "_floor(%s)",
    new_array = "[0.0] * %s",
    new_list = "[]",
    append = "%s.append(%s)",
    prepend = "%s.insert(0, %s)",
    length = "len(%s)",
    loads_former = true,
    own_deliver = true,
    ask_member = "%s[%s].exchange(%s)",
    present = "%s[%s] is not None",
    show_number = 'format(%s, ".15g")',
    tell = "game.log(%s)",
    raise = { step = "raise ValueError(%s)", busy = "raise RuntimeError(%s)" },
    ensure = "try:\n    %s\nfinally:",
    attempt = "try:\n    %s\nexcept Exception as error:",
    checked = { "float(%s)", boolean = "bool(%s)" },
    caught = "error",
    no_error = "None",
    has_error = "%s is not None",
    rethrow = "raise %s",
  },
  files = function(unit)
    check_brackets(unit)
    return { [unit.name .. ".py"] = MODULE(unit, { docstring = docstring, attribute = attribute }) }
  end,
  hub = function()
    return { ["boceto_link.py"] = require "python.hub" }
  end,
}
