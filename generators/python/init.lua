-- A module for each behaviour, with type hints, for Python 3.10 and later.
local kit = require "kit"
local module = require "python.module"

-- A method or a field with one of these names would hide it from the rest of its class.
local IN_CLASSES = "abc bool dataclasses float int list str"

local MOST_BRACKETS = 200 -- inside one another, for Python's parser

---@param unit kit.Unit
local function check_brackets(unit)
  for _, method in ipairs(unit.methods) do
    local depth, lowered = 0, method.kind == "entry" or method.kind == "routine"
    local body = lowered and method.body or ""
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

return kit.language {
  description = "A Python module for each behaviour, with type hints",
  catches = true,
  checks_step = true,
  carries = true,
  keywords = [[and as assert async await break class continue def del elif else except finally for from global
    if import in is lambda nonlocal not or pass raise return try while with yield]],
  reserved = {
    members = "active leaves Agent Game Result State Status False None True",
    slots = IN_CLASSES,
    game = IN_CLASSES .. " log",
    parameters = "self state game bool float",
  },
  names = { default = "snake", unit = "{snake}_behaviour" },
  types = { integer = "int", number = "float", boolean = "bool", array = "list[float]", void = "None" },
  comment = function(text)
    return (kit.literals.comment(text, "#"):gsub("#( *type):", "#%1 -")) -- which would be a type hint
  end,
  remarks = { { "#", "\n" }, { '"""', '"""' }, { "'''", "'''" } },
  number = function(value)
    return kit.literals.number(value, { infinity = 'float("inf")', nan = 'float("nan")' })
  end,
  syntax = {
    family = "python",
    slot = "state.%s",
    record = "self.__%s",
    parameter = function(type, name)
      return name .. ": " .. type
    end,
    call = "self._%s(%s)",
    status = "_code(%s)",
    as_number = "float(%s)",
    as_boolean = "bool(%s)",
    recall = "_recall(%s, %s, %s, %s)",
    moved = "_moved(%s, %s)",
    whole = "int(%s)",
    ["true"] = "True",
    ["false"] = "False",
    ["/"] = "_divide(%s, %s)",
    ["%"] = "_mod(%s, %s)",
    min = "_min(%s, %s)",
    max = "_max(%s, %s)",
    sqrt = "math.sqrt(%s)",
    floor = "_floor(%s)",
  },
  files = function(unit)
    check_brackets(unit)
    return { [unit.name .. ".py"] = module(unit) }
  end,
}
