-- What documents name, and so must be declared. ECMAScript has no declared types, so a first use gives one.
local M = {}

---A variable, a sensor, an event, an action, or a field or a parameter of one of those.
---@class scxml.Slot
---@field name string
---@field type? string
---@field default? boceto.Value|number[]
---@field description? string
---@field line? integer
---@field condition? boolean of an action that the game model has
---@field constant? { min?: number, max?: number } of a datum that is a constant, its range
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
---@field mail scxml.Slots
---@field messages table<string, scxml.Slot> the same, by name
---@field families table<string, true> the starts of events' names, up to each dot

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

---@param game scxml.Game
---@param name string
---@param type? string
---@return scxml.Slot
function M.event(game, name, type)
  for dot in name:gmatch "()%." do
    game.families[name:sub(1, dot - 1)] = true
  end
  return M.slot(game.events, name, type)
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
  local game = { sensors = M.slots(), events = M.slots(), actions = M.slots(), mail = M.slots() }
  game.messages = game.mail.by_name
  game.families = { done = true, ["done.state"] = true }
  local function add_members(slot, members)
    for _, member in ipairs(members or {}) do
      M.slot(slot.members, member.name, member.type)
    end
  end
  for _, sensor in ipairs(model.sensors) do
    if sensor.event then
      add_members(M.event(game, sensor.name, sensor.type), sensor.fields)
    else
      add_members(M.slot(game.sensors, sensor.name, sensor.type), sensor.parameters)
    end
  end
  for _, action in ipairs(model.actions) do
    local slot = M.slot(game.actions, action.name)
    slot.condition = action.condition
    add_members(slot, action.parameters)
  end
  for _, message in ipairs(model.messages) do
    add_members(M.slot(game.mail, message.name), message.fields)
  end
  return game
end

---@param game scxml.Game
---@return table declarations those that the game model has already will change nothing
function M.additions(game)
  local sensors, actions, messages = {}, {}, {}
  for i, sensor in ipairs(game.sensors) do
    sensors[i] = { name = sensor.name, type = sensor.type or "number" }
    sensors[i].parameters = sensor.members[1] and M.variables(sensor.members)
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
  for i, message in ipairs(game.mail) do
    messages[i] = { name = message.name, fields = M.variables(message.members) }
  end
  return { sensors = sensors, actions = actions, messages = messages }
end

return M
