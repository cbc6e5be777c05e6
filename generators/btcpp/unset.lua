-- Finds the entries that an edit has a script read before anything is sure to have set them. Boceto reads such a
-- variable's first value, where the library throws.
local calls = require "btcpp.calls"
local identifiers = require "kit.identifiers"
local words = require "btcpp.words"

local M = {}

local IN_ORDER = identifiers.set "Sequence ReactiveSequence AsyncSequence Script SetBlackboard"
local BEFORE = { "_failureIf", "_successIf", "_skipIf", "_while" }
local AFTER = { "_onSuccess", "_onFailure", "_post", "_onHalted" }

---@param known table<string, true>
---@return table<string, true> branch whose additions are its own
local function branch(known)
  return setmetatable({}, { __index = known })
end

---@param code? string
---@param known table<string, true> gets the entries that it sets
---@return table<string, true> read those that it needs besides
local function needs(code, known)
  local read = {}
  for _, statement in ipairs(words.statements(code or "")) do
    local target, value = statement:match "^([%w_@]+)%s*:=(.*)"
    words.rename("code", value or statement, function(name)
      read[name] = not known[name] or read[name]
    end)
    known[target or statement:match "^([%w_@]+)%s*[-+*/]?=[^=]" or ""] = true
  end
  return read
end

---@param root kit.Element
---@param entries btcpp.Entries
---@return table<string, true> by entry
function M.find(root, entries)
  local found, formerly = {}, {}
  for name, was in pairs(entries.was) do
    formerly[entries:of(name) or ""] = was[1]
  end

  local function read(element, attribute, known)
    local code, former = element.attributes[attribute], (element.former or {})[attribute]
    local names = code and needs(code, known)
    local trusted = names and code ~= former and needs(former, {}) -- the file relied on these
    for name in pairs(trusted and names or {}) do
      found[name] = formerly[name] and not assert(trusted)[formerly[name]] or found[name]
    end
  end

  local function visit(element, outer)
    local id, known = calls.id { element.tag, element.attributes }, outer
    for _, attribute in ipairs(BEFORE) do
      read(element, attribute, branch(outer))
      known = element.attributes[attribute] and branch(outer) or known
    end
    known = IN_ORDER[id] and known or branch(known)
    read(element, words.SCRIPTS[id], known)
    known[id == "SetBlackboard" and element.attributes.output_key or ""] = true
    for _, attribute in ipairs(AFTER) do -- they may run before any child has
      read(element, attribute, branch(known))
    end
    for _, child in ipairs(element) do
      visit(child, IN_ORDER[id] and known or branch(known))
    end
  end

  visit(root, {})
  return found
end

return M
