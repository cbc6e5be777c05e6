-- Where each named thing is among an agent's numbers, and the values that those stand for. Here a position
-- counts from 1, as the list does. It refuses through `failure.stop`.
local core = require "boceto.core"
local json = require "boceto.host.json"
local values = require "boceto.run.input_values"

local M = {}

local symbol = core.inspect.symbol

---A number, or one of those of a vector.
---@class boceto.Lane
---@field offset? integer from where its holder begins; absent if it is not kept
---@field usual number

---A variable, a constant or a field.
---@class boceto.Whole
---@field name string with #N if an earlier one has it
---@field type string
---@field [integer] boceto.Lane

---An event or a message.
---@class boceto.Signal
---@field name string
---@field number number what stands for it in a box
---@field fields boceto.Whole[] in an entry
---@field loaded? boceto.Whole[] of an event: its fields as the behaviour last got them

---@class boceto.Atlas
---@field plan boceto.Plan
---@field program boceto.Program
---@field layout boceto.Layout
---@field units boceto.Part[] by their numbers, and so with parents first
---@field labels table<boceto.Part, string> no two are alike
---@field labelled table<string, boceto.Part>
---@field variables boceto.Whole[] those that the game sees
---@field team boceto.Whole[] those of them that a team shares
---@field private_to table<boceto.Part, boceto.Whole[]>
---@field constants boceto.Whole[]
---@field events boceto.Signal[]
---@field messages boceto.Signal[]

---@param value any
---@return number
local function number_of(value)
  return type(value) == "string" and symbol(value) or value == true and 1 or value or 0
end

---@param name string
---@param taken table<string, any>
---@return string
local function unique(name, taken)
  local free, rank = name, 1
  while taken[free] do
    rank = rank + 1
    free = name .. "#" .. rank
  end
  return free
end

---Joins a plan's lanes.
---@param list { name: string, type: string, width?: integer }[]
---@param lane fun(index: integer): integer?, any its offset and its usual value
---@param is_wanted? fun(item: any): boolean?
---@return boceto.Whole[]
local function wholes(list, lane, is_wanted)
  local found, taken, index = {}, {}, 1
  while list[index] do
    local item = list[index]
    if not is_wanted or is_wanted(item) then
      local name = unique(item.width and item.name:sub(1, -3) or item.name, taken)
      local whole = { name = name, type = item.width and "vec" .. item.width or item.type }
      for i = 1, item.width or 1 do
        local offset, usual = lane(index + i - 1)
        whole[i] = { offset = offset, usual = number_of(usual) }
      end
      found[#found + 1], taken[name] = whole, true
    end
    index = index + (item.width or 1)
  end
  return found
end

---States and nodes keep the debugger's labels. A machine that is the whole behaviour is "/".
---@param self boceto.Atlas
---@param linked boceto.Linked
local function label(self, linked)
  local places = core.places(linked)
  for _, is_place in ipairs { true, false } do
    for number, place in ipairs(places) do
      if (place.is_place or false) == is_place then
        local part, text = self.units[number], unique(place.label or "/", self.labelled)
        self.labels[part], self.labelled[text] = text, part
      end
    end
  end
end

---@param self boceto.Atlas
local function add_variables(self)
  local variables = self.plan.variables
  local function lane(index)
    return self.layout.variables[index], variables[index].initial.value
  end
  local function owned_by(owner)
    return wholes(variables, lane, function(variable)
      return variable.owner == owner and not variable.role
    end)
  end
  self.variables = owned_by(nil)
  self.team = wholes(variables, lane, function(variable)
    return variable.team
  end)
  for _, variable in ipairs(variables) do
    if variable.owner and not self.private_to[variable.owner] then
      self.private_to[variable.owner] = owned_by(variable.owner)
    end
  end
end

---@param self boceto.Atlas
local function add_signals(self)
  for index, event in ipairs(self.plan.events) do
    local fields, offsets, homes = event.fields or {}, {}, {}
    for i, kept in ipairs(event.kept) do
      offsets[kept.field], homes[kept.field] = i - 1, self.layout.variables[kept.variable]
    end
    local function at(places)
      return wholes(fields, function(field)
        return places[field], fields[field].default
      end)
    end
    self.events[index] = { name = event.name, number = index - 1, fields = at(offsets), loaded = at(homes) }
  end
  for index, message in ipairs(self.plan.messages) do
    local fields = wholes(message.fields or {}, function(field)
      return field + 1, message.fields[field].type == "symbol" and "" or 0
    end)
    self.messages[index] = { name = message.name, number = number_of(message.name), fields = fields }
  end
end

---@type table<boceto.Program, boceto.Atlas>
local made = setmetatable({}, { __mode = "k" })

---@param role boceto.Role
---@return boceto.Atlas
function M.of(role)
  local program = role.program
  if made[program] then
    return made[program]
  end
  local plan, layout = role.plan:describe(), core.inspect.layout(program)
  local self = { plan = plan, program = program, layout = layout, units = {}, labels = {}, labelled = {} }
  self.private_to, self.events, self.messages = {}, {}, {}
  for _, part in ipairs(plan.parts) do
    self.units[part.number] = part
  end
  self.constants = wholes(plan.constants, function(index)
    return layout.size + index - 1, plan.constants[index].value.value
  end)
  label(self, role.plan)
  add_variables(self)
  add_signals(self)
  made[program] = self
  return self
end

---A number as JSON can hold it.
---@param number number
---@return number|string
function M.spell(number)
  return number ~= number and "nan"
    or number == math.huge and "inf"
    or number == -math.huge and "-inf"
    or number
end

---@param name string
---@param given any as `spell` gives it
---@return number
function M.number(name, given)
  return values.typed(name, "number", given) --[[@as number]]
end

---@param whole boceto.Whole
---@param numbers number[]
---@param base integer the position of offset 0
---@param spell? fun(number: number): any
---@return any value, boolean is_usual
function M.value(whole, numbers, base, spell)
  local lanes, is_usual = {}, true
  for i, lane in ipairs(whole) do
    local number = lane.offset and numbers[base + lane.offset] or lane.usual
    lanes[i], is_usual = spell and spell(number) or number, is_usual and number == lane.usual
  end
  if whole.type == "boolean" then
    return lanes[1] ~= 0, is_usual
  end
  local is_symbol = whole.type == "symbol" and type(lanes[1]) == "number"
  return lanes[2] and lanes or is_symbol and symbol(lanes[1]) or lanes[1], is_usual
end

---The values that are not the usual ones, by name.
---@param list boceto.Whole[]
---@param numbers number[]
---@param base integer
---@return table<string, any>? found nil if there are none
function M.read(list, numbers, base)
  local found = json.object {}
  for _, whole in ipairs(list) do
    local value, is_usual = M.value(whole, numbers, base, M.spell)
    if not is_usual then
      found[whole.name] = value
    end
  end
  return next(found) and found or nil
end

---@param whole boceto.Whole
---@param given any
---@return number[]
local function lanes_of(whole, given)
  if whole[2] then
    return values.typed(whole.name, whole.type, given) --[[@as number[] ]]
  elseif whole.type == "boolean" or whole.type == "symbol" and type(given) ~= "number" then
    return { number_of(values.typed(whole.name, whole.type, given)) }
  end
  return { M.number(whole.name, given) } -- a symbol whose text is not known is a number too
end

---Gives each of a list its value in an object, or else its usual one.
---@param list boceto.Whole[]
---@param numbers number[]
---@param base integer
---@param object any
---@param noun string what they are
function M.write(list, numbers, base, object, noun)
  local declared, given = values.by_name(list), {}
  for name, value in values.entries(("the %ss"):format(noun), object == nil and {} or object) do
    given[name] = lanes_of(values.find(declared, name, noun), value)
  end
  for _, whole in ipairs(list) do
    for i, lane in ipairs(whole) do
      if lane.offset then
        numbers[base + lane.offset] = given[whole.name] and given[whole.name][i] or lane.usual
      end
    end
  end
end

return M
