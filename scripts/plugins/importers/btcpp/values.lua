-- Follows which literals the files can put in an entry. That stands in for taking text apart while a tree runs.
local text = require "btcpp.text"

local M = {}

---@alias btcpp.Origin "text"|"script" a port's text stays text on a blackboard, but a script's `true` is a number

---@param known btcpp.Types
---@param slot btcpp.Slot
---@param field "literals"|"feeds"
---@param key any
---@param value any
local function learn(known, slot, field, key, value)
  slot[field] = slot[field] or {}
  if not slot[field][key] or value == "text" and slot[field][key] ~= value then
    slot[field][key], known.changes = value, known.changes + 1
  end
end

---@param known btcpp.Types
---@param slot btcpp.Slot
---@param literal string
---@param origin btcpp.Origin
function M.give(known, slot, literal, origin)
  learn(known, slot, "literals", literal, origin)
end

---Learns that an entry may take the value of another, or of a leaf's output.
---@param known btcpp.Types
---@param slot btcpp.Slot
---@param source btcpp.Slot
function M.feed(known, slot, source)
  learn(known, slot, "feeds", source, true)
end

---Learns that two names are one entry.
---@param known btcpp.Types
---@param a btcpp.Slot
---@param b btcpp.Slot
function M.share(known, a, b)
  M.feed(known, a, b)
  M.feed(known, b, a)
end

---@class btcpp.Values
---@field all string[] the literals, sorted
---@field texts string[] those of them that are text
---@field is_open boolean a leaf may write any other

---@param slot btcpp.Slot
---@return btcpp.Values
function M.of(slot)
  local all, texts, is_open, seen, queue = {}, {}, false, { [slot] = true }, { slot }
  for _, met in ipairs(queue) do
    is_open = is_open or met.is_output == true
    if (met.default or "") ~= "" and not (met.is_output or text.entry(met.default, met.name)) then
      all[met.default], texts[met.default] = true, true
    end
    for literal, origin in pairs(met.literals or {}) do
      all[literal], texts[literal] = true, texts[literal] or origin == "text" or nil
    end
    for source in pairs(met.feeds or {}) do
      queue[#queue + 1], seen[source] = not seen[source] and source or nil, true
    end
  end
  return { all = text.keys(all), texts = text.keys(texts), is_open = is_open }
end

return M
