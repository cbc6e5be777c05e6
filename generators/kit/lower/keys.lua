-- The keys of a saved state's facts. Each is made from names alone, so it outlasts an edit of the behaviour.

---@class kit.Keys
---@field package hashes table<table|integer|false, integer> of parts and variables, and how often each hash has been met
local Keys = {}
Keys.__index = Keys

local byte, PRIME <const> = string.byte, 0x100000001b3

---@param hash integer
---@param text string
---@return integer
function Keys.mix(hash, text)
  local length = #text
  for i = 1, length - 3, 4 do
    local a, b, c, d = byte(text, i, i + 3)
    hash = ((((hash ~ a) * PRIME ~ b) * PRIME ~ c) * PRIME ~ d) * PRIME
  end
  for i = length - length % 4 + 1, length do
    hash = (hash ~ byte(text, i)) * PRIME
  end
  return hash * PRIME -- for a zero at the end
end

---It has at most 14 digits, which even a serialiser that prints with %.14g keeps.
---@param hash integer
---@return integer
function Keys.shorten(hash)
  return (hash ~ hash >> 32) * 0x9e3779b97f4a7c15 >> 20
end

local mix, START = Keys.mix, 0xcbf29ce484222325

---Things that are alike pair in order.
---@param thing table
---@param hash integer
function Keys:identify(thing, hash)
  local count = (self.hashes[hash] or 0) + 1
  self.hashes[hash], self.hashes[thing] = count, mix(hash, count == 1 and "1" or tostring(count))
end

---As in the runtime, a part is the same if its parent is, and it has the same role, kind, mode and name.
---@param part boceto.Part
---@param role string
function Keys:identify_part(part, role)
  local name = (part.parent or part.kind ~= "machine") and part.name or "" -- a behaviour may be renamed
  local traits = role .. " " .. part.kind .. " " .. (part.mode or part.marker or "") .. " " .. name
  self:identify(part, mix(self.hashes[part.parent] or START, traits))
  if part.guard then
    self:identify_part(part.guard, "guard")
  end
  if part.tree then
    self:identify_part(part.tree, "tree")
  end
  for i = 1, #part.actions do
    self:identify_part(part.actions[i], "actions")
  end
  for i = 1, #part.children do
    self:identify_part(part.children[i], "children")
  end
end

---@param owner table|false a part, a variable's slot, or false for the agent
---@param what string
---@return integer
function Keys:key(owner, what)
  return self.shorten(mix(self.hashes[owner] or START, what))
end

---@param plan boceto.Plan
---@param owners table[] for each of its variables, what stands for it in `key`
---@return kit.Keys
function Keys.new(plan, owners)
  local self = setmetatable({ hashes = {} }, Keys)
  self:identify_part(plan.root, "root")
  for i, variable in ipairs(plan.variables) do
    local traits = ("%s %s %s"):format(variable.team and "team" or "variable", variable.type, variable.name)
    self:identify(owners[i], mix(self.hashes[variable.owner] or START, traits))
  end
  return self
end

return Keys
