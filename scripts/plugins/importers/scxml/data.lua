-- What documents name, and so must be declared. ECMAScript has no declared types, so a first use gives one.
local M = {}

---A variable, a sensor, an event, an action, or a field or a parameter of one of those.
---@class scxml.Slot
---@field name string
---@field type? string
---@field default? boceto.Value
---@field description? string
---@field line? integer
---@field condition? boolean of an action that the game model has
---@field members scxml.Slots

---Slots in the order of their first use.
---@class scxml.Slots
---@field [integer] scxml.Slot
---@field by_name table<string, scxml.Slot>

---What the documents share: the game model, as it is and as it will be.
---@class scxml.Game
---@field sensors scxml.Slots
---@field events scxml.Slots
---@field actions scxml.Slots
---@field messages table<string, true>

---@return scxml.Slots
function M.slots()
  return { by_name = {} }
end

---The slot of a name, which is added if it is new.
---@param slots scxml.Slots
---@param name string
---@param type? string
---@return scxml.Slot
function M.slot(slots, name, type)
  local slot = slots.by_name[name]
  if not slot then
    slot = { name = name, type = type, members = M.slots() }
    slots[#slots + 1], slots.by_name[name] = slot, slot
  end
  return slot
end

---@param slots scxml.Slots
---@return boceto.Variable[]
function M.variables(slots)
  local variables = {}
  for i, slot in ipairs(slots) do
    variables[i] = {
      name = slot.name,
      type = slot.type or "number",
      default = slot.default,
      description = slot.description,
      line = slot.line,
    }
  end
  return variables
end

---@param model boceto.Model
---@return scxml.Game
function M.game(model)
  local game = { sensors = M.slots(), events = M.slots(), actions = M.slots(), messages = {} }
  local function add(slots, declared, members)
    local slot = M.slot(slots, declared.name, declared.type)
    slot.condition = declared.condition
    for _, member in ipairs(members or {}) do
      M.slot(slot.members, member.name, member.type)
    end
  end
  for _, sensor in ipairs(model.sensors) do
    add(sensor.event and game.events or game.sensors, sensor, sensor.fields)
  end
  for _, action in ipairs(model.actions) do
    add(game.actions, action, action.parameters)
  end
  for _, message in ipairs(model.messages) do
    game.messages[message.name] = true
  end
  return game
end

---@param game scxml.Game
---@return table declarations those that the game model has already will change nothing
function M.additions(game)
  local sensors, actions = {}, {}
  for i, sensor in ipairs(game.sensors) do
    sensors[i] = { name = sensor.name, type = sensor.type or "number" }
  end
  for _, event in ipairs(game.events) do
    table.insert(sensors, {
      name = event.name,
      type = event.type or "boolean",
      event = true,
      fields = M.variables(event.members),
    })
  end
  for i, action in ipairs(game.actions) do
    actions[i] =
      { name = action.name, condition = action.condition, parameters = M.variables(action.members) }
  end
  return { sensors = sensors, actions = actions }
end

return M
