-- A class for each behaviour. An engine that extends this gives a `host` in place of the game,
-- or an `owner` beside it: bodies see that by its `name`, and the class implements its `agent`.
local class = require "java.class"
local kit = require "kit"
local source = require "java.source"
local state = require "java.state"

local INHERITED = "yield clone equals finalize getClass hashCode notify notifyAll toString wait "
local PRIMITIVE = { integer = true, number = true }

---@param slot kit.Declared
---@return string
local function declared(slot)
  local is_default = slot.value and slot.zero and not slot.sort
  return ("%s %s%s"):format(slot.type, slot.name, is_default and "" or " = " .. slot.initial)
end

local function convert(value, type, from, to)
  if PRIMITIVE[from] and PRIMITIVE[to] then
    return to == "number" and value or "(int) " .. value
  elseif PRIMITIVE[to] then
    return value .. (from == "event" and ".number" or ".ordinal()")
  end
  return from == "integer" and to ~= "event" and ("%s.BY_NUMBER[%s]"):format(type, value)
end

return kit.language {
  description = "A Java class for each behaviour, with an interface for what has no body",
  options = {
    package = { type = "string", default = "behaviours", description = "The package; empty for none." },
  },
  keywords = source.KEYWORDS,
  reserved = {
    members = INHERITED .. "game state statusOf decimal NONE RUNNING SUCCESS FAILURE",
    enums = "BY_NUMBER",
    locals = "error java",
    game = INHERITED .. "log",
  },
  names = {
    unit = "{pascal}Behaviour", -- the suffix keeps a behaviour called Math from hiding that class
    ["local"] = function(name) -- one that holds a getter's value
      return kit.identifiers.camel(name:match "^get(%u.*)" or name)
    end,
  },
  types = {
    integer = "int",
    number = "double",
    boolean = "boolean",
    array = "double[]",
    void = "void",
    returned = "int",
    result = "int",
    text = "String",
    texts = "java.util.List<String>",
    paths = "java.util.List<java.util.List<String>>",
    error = "RuntimeException",
  },
  enums = "status place event",
  largest_enum = 2000,
  yields = true,
  comment = "/**",
  number = { infinity = "Double.POSITIVE_INFINITY", nan = "Double.NaN" },
  syntax = {
    family = "curly",
    margin = 8,
    slot = function(name, _, slot)
      return (slot.scratch and not slot.public and "this." or "state.") .. name
    end,
    member = "%s.%s",
    case = "case %2:",
    convert = convert,
    status = "statusOf(%s)",
    returned = function(value)
      return value:match "^%u%w*%.(%u+)$" or value .. ".ordinal()"
    end,
    abs = "Math.abs(%s)",
    sqrt = "Math.sqrt(%s)",
    floor = "Math.floor(%s)",
    new_array = "new double[%s]",
    new_record = "new %s()",
    new_list = "new java.util.ArrayList<>()",
    append = "%s.add(%s)",
    prepend = "%s.add(0, %s)",
    length = { "%s.length", texts = "%s.size()", paths = "%s.size()" },
    loads_former = true,
    clean_board = "scratch",
    ask_member = "%s[%s].exchange(%s)",
    present = "%s[%s] != null",
    show_number = "decimal(%s)",
    tell = "game.log(%s)",
    raise = { step = "throw new IllegalArgumentException(%s)", busy = "throw new IllegalStateException(%s)" },
    ensure = "try {\n    %s\n} finally {",
    attempt = "try {\n    %s\n} catch (RuntimeException error) {",
    lacks_error = "%s == null",
  },
  files = function(unit, job)
    local generator = job.generator
    local text = class(unit, {
      host = generator.host or false,
      game = generator.host or { type = "Game", name = "game" },
      owner = generator.owner or false,
      declared = declared,
      state_class = state,
    })
    return source.file(job, unit.name, text)
  end,
  shared = source.teamwork,
}
