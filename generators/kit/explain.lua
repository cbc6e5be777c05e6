-- The side of `generator explain` that runs in the sandbox: it copies a unit as plain data.
local generator = require "kit.generator"
local identifiers = require "kit.identifiers"
local language = require "kit.language"

local M = {}

-- These lead into the lowered program, or are the kit's own notes.
local HIDDEN = identifiers.set "source program called foremost"

---@param value any
---@param around table<table, true> the tables that hold it
---@return any
local function plain(value, around)
  if type(value) == "function" or around[value] then
    return nil
  elseif type(value) ~= "table" then
    return value
  end
  local copy = {}
  around[value] = true
  for key, inner in pairs(value) do
    -- A list may also have its items by name, as `enums` has.
    if math.type(key) or type(key) == "string" and not (HIDDEN[key] or value[1]) then
      copy[key] = plain(inner, around)
    end
  end
  around[value] = nil
  return copy
end

---@param ... any as for kit.generator's `prepare`
---@return table? unit, string? message
function M.run(...)
  local job = generator.prepare(...)
  if not job.generator.language then
    return nil, "it is not made by kit.language, so it has no units (name one that prints a language)"
  end
  return plain(language.units(job)[1], {})
end

return M
