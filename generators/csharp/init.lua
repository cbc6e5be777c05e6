-- A class for each behaviour, in C# 6. Its state keeps to what Unity serialises: public fields of
-- [Serializable] classes.
local class = require "csharp.class"
local data = require "csharp.data"
local kit = require "kit"
local source = require "csharp.source"

local TAKEN = kit.identifiers.set(source.KEYWORDS .. " Data")

---@param slot kit.Declared
---@param is_former? boolean it is as Boceto 1.0 had it, with no enum
---@return string
local function declared(slot, is_former)
  local type, value = slot.type, not slot.zero and slot.value
  if is_former and slot.kind == "integer" then
    type, value = "int", value and ("%d"):format(assert(slot.source.initial).value)
  end
  value = slot.size and ("new double[%d]"):format(slot.size)
    or slot.fields and ("new %s()"):format(type)
    or value
  return ("%s %s%s"):format(type, slot.name, value and " = " .. value or "")
end

---@param name string a slot's
---@return string
local function property(name)
  local title = name:gsub("^%l", string.upper)
  return (title == name or TAKEN[title]) and title .. "_" or title
end

---@param unit kit.Unit
---@return string
local function interfaces(unit)
  local list = { unit.board and "Teamwork.IMember" or nil }
  list[#list + 1] = unit.link and unit.link.is_twin and "BocetoLink.IAgent" or nil
  return list[1] and " : " .. table.concat(list, ", ") or ""
end

---@param link kit.UnitLink
---@param field "label"|"stamp"
---@return string expression that field of the variant that an agent has become
local function of_kind(link, field)
  local choices = {}
  for i = 2, #link.kinds do
    choices[i - 1] = ("state.%s == %d ? %s : "):format(link.variant, i - 1, link.kinds[i][field])
  end
  return table.concat(choices) .. link.kinds[1][field]
end

return kit.language {
  description = "A C# 6 class for each behaviour, for Unity and .NET",
  options = {
    namespace = { type = "string", default = "Behaviours", description = "The namespace; empty for none." },
  },
  keywords = source.KEYWORDS,
  reserved = {
    units = "MonoBehaviour",
    members = "BocetoLink Create Data Game IGame LoadData Slice State StatusOf Teamwork game state "
      .. "NONE RUNNING SUCCESS FAILURE "
      .. source.TYPES,
    parameters = "game state",
    locals = "error",
    game = "Log",
  },
  names = {
    default = "pascal",
    member = "pascal",
    slot = "camel",
    unit = "{pascal}Behaviour",
    parameter = function(name)
      return name == "out" and "outputs" or kit.identifiers.camel(name)
    end,
  },
  types = {
    integer = "int",
    number = "double",
    boolean = "bool",
    array = "double[]",
    void = "void",
    returned = "int",
    result = "int",
    text = "string",
    texts = "System.Collections.Generic.List<string>",
    paths = "System.Collections.Generic.List<System.Collections.Generic.List<string>>",
    error = "System.Exception",
  },
  enums = "status place event",
  yields = true,
  comment = source.comment,
  string = source.string,
  number = { infinity = "double.PositiveInfinity", nan = "double.NaN" },
  syntax = {
    family = "curly",
    angles = true,
    width = 120,
    margin = 12,
    slot = function(name, _, slot)
      return slot.public and "state." .. name
        or slot.scratch and "this." .. name
        or "state." .. property(name)
    end,
    ["local"] = function(type, name, value)
      return ("%s %s = %s;"):format(type:find "<" and "var" or type, name, value)
    end,
    member = "%s.%s",
    convert = function(value, type, from)
      return from == "integer" and type == "double" and value or ("(%s)%s"):format(type, value)
    end,
    status = "StatusOf(%s)",
    returned = function(value)
      local member = value:match "^%u%w*%.(%a+)$"
      return member and member:upper() or "(int)" .. value
    end,
    abs = "System.Math.Abs(%s)",
    sqrt = "System.Math.Sqrt(%s)",
    floor = "System.Math.Floor(%s)",
    zeroed = "all",
    new_array = "new double[%s]",
    new_list = "new %s()",
    append = "%s.Add(%s)",
    prepend = "%s.Insert(0, %s)",
    length = { "%s.Length", texts = "%s.Count", paths = "%s.Count" },
    loads_former = true,
    clean_board = "scratch",
    ask_member = "%s[%s].Exchange(%s)",
    present = "%s[%s] != null",
    join = "string.Concat(%s)",
    show_number = '%s.ToString("g15", System.Globalization.CultureInfo.InvariantCulture)',
    tell = "game.Log(%s)",
    raise = {
      step = "throw new System.ArgumentException(%s)",
      busy = "throw new System.InvalidOperationException(%s)",
    },
    ensure = "try {\n    %s\n} finally {",
    attempt = "try {\n    %s\n} catch (System.Exception error) {",
    lacks_error = "%s == null",
    rethrow = "System.Runtime.ExceptionServices.ExceptionDispatchInfo.Capture(%s).Throw()",
  },
  files = function(unit)
    local parts = { declared = declared, property = property }
    parts.data_class, parts.loading, parts.variables, parts.has_arrays = data.class, data.loading, {}, false
    parts.interfaces = interfaces(unit)
    function parts.of_kind(field)
      return of_kind(assert(unit.link), field)
    end
    for _, slot in ipairs(unit.layout.fields) do
      parts.variables[#parts.variables + 1] = slot.public and slot or nil
      parts.has_arrays = parts.has_arrays or slot.size
    end
    return { [unit.name .. ".cs"] = source.file(class(unit, parts), unit) }
  end,
  shared = require "csharp.teamwork",
  hub = require "csharp.hub",
}
