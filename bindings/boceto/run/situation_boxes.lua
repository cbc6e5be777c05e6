-- The events and letters that wait for an agent, to and from its numbers. It refuses through `failure.stop`.
local atlases = require "boceto.run.atlas"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local json = require "boceto.host.json"
local tables = require "boceto.host.tables"
local values = require "boceto.run.input_values"

local M = {}

-- An item of some boxes is an object: the key of its event or message, and that of its one other number.
local WRAPPED = { timers = { "event", "due" }, inbox = { "message", "from" }, outbox = { "message", "to" } }

---@class boceto.BoxView
---@field box? boceto.LayoutBox
---@field signals boceto.Signal[]
---@field noun string
---@field room integer
---@field size integer of an entry's slots

---@param atlas boceto.Atlas
---@param key string of a situation
---@return boceto.BoxView
local function view(atlas, key)
  local layout, is_mail = atlas.layout, key == "inbox" or key == "outbox"
  local box = layout[key == "events" and "queue" or key]
  return {
    box = box,
    signals = is_mail and atlas.messages or atlas.events,
    noun = is_mail and "message" or "event",
    room = box and (is_mail and atlas.plan.mailbox or atlas.plan.queue) or 0,
    size = is_mail and layout.letter_size or layout.entry_size,
  }
end

---The positions of an entry's slots, of what says which it is, and of its other number.
---@param of boceto.BoxView
---@param nth integer
---@return integer base, integer kind, integer other
local function positions(of, nth)
  local box = assert(of.box)
  local base = box.fields + (nth - 1) * of.size + 1
  if of.noun == "message" then
    return base, base, base + 1
  end
  return base, box.count + nth + 1, (box.due or 0) + nth
end

---@param atlas boceto.Atlas
---@param numbers number[]
---@param key string
---@return any[]?
function M.read(atlas, numbers, key)
  local of, wrapped, items, by_number = view(atlas, key), WRAPPED[key], {}, {}
  for index, address in ipairs(key == "events" and atlas.layout.sent or {}) do
    items[#items + 1] = numbers[address + 1] ~= 0 and atlas.events[index].name or nil
  end
  for _, signal in ipairs(of.signals) do
    by_number[signal.number] = signal
  end
  for nth = 1, of.box and numbers[of.box.count + 1] or 0 do
    local base, kind, other = positions(of, nth)
    local signal = by_number[numbers[kind]]
    if signal then
      local fields = atlases.read(signal.fields, numbers, base)
      local item = fields and json.object { [signal.name] = fields } or signal.name
      items[#items + 1] = wrapped
          and json.object { [wrapped[1]] = item, [wrapped[2]] = atlases.spell(numbers[other]) }
        or item
    end
  end
  return items[1] and items or nil
end

---@param of boceto.BoxView
---@param key string
---@param item any
---@return boceto.Signal signal, any fields, number other
local function read_item(of, key, item)
  local wrapped, other = WRAPPED[key], 0
  if wrapped then
    for name in values.entries(("an item of '%s'"):format(key), item) do
      if not tables.position(wrapped, name) then
        failure.stopf(
          "unknown",
          "an item of '%s' has no '%s' (it has %s and %s)",
          key,
          name,
          table.unpack(wrapped)
        )
      end
    end
    item, other = item[wrapped[1]], atlases.number(wrapped[2], item[wrapped[2]] or 0)
  end
  local name, fields = item, nil
  if type(item) == "table" then
    name, fields = next(item)
  end
  if type(name) ~= "string" or type(item) == "table" and next(item, name) then
    failure.stopf(
      "syntax",
      [[an item of '%s' must have one %s (write "alarm" or {"hit": {"amount": 12}})]],
      key,
      of.noun
    )
  end
  return values.find(tables.by_name(of.signals), core.normalise(name) or name, of.noun, "the behaviour"),
    fields,
    other
end

---@param atlas boceto.Atlas
---@param numbers number[]
---@param items any
---@param key string
function M.write(atlas, numbers, items, key)
  local of, sent = view(atlas, key), key == "events" and atlas.layout.sent or {}
  if type(items) ~= "table" or next(items) and not items[1] then
    failure.stopf("syntax", "'%s' must be a list", key)
  elseif #items > of.room and not sent[1] then
    failure.stopf("limit", "'%s' has room for %d, not %d (leave some out)", key, of.room, #items)
  end
  for _, address in ipairs(sent) do
    numbers[address + 1] = 0
  end
  for nth = 1, of.room do
    local base, kind, other = positions(of, nth)
    for position = base, base + of.size - 1 do
      numbers[position] = 0
    end
    numbers[kind], numbers[WRAPPED[key] and other or kind], numbers[of.box.count + 1] = 0, 0, #items
  end
  for nth, item in ipairs(items) do
    local signal, fields, number = read_item(of, key, item)
    if sent[1] then
      numbers[sent[signal.number + 1] + 1] = 1
      atlases.write(signal.fields, numbers, 1, fields, "field") -- none is kept, so it only checks them
    else
      local base, kind, other = positions(of, nth)
      if key == "timers" and nth > 1 and number < numbers[other - 1] then
        failure.stop("'timers' are out of order (put the one that is due first at the start)", "invalid")
      end
      numbers[WRAPPED[key] and other or kind] = number
      numbers[kind] = signal.number
      atlases.write(signal.fields, numbers, base, fields, "field")
    end
  end
end

return M
