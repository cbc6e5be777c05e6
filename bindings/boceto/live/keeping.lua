-- Writes a constant's value into the file that a behaviour has it from. It refuses through `failure.stop`.
local failure = require "boceto.host.failure"
local tables = require "boceto.host.tables"
local transaction = require "boceto.store.transaction"
local variants = require "boceto.store.variants"

local M = {}

---Sets a constant in the first of some behaviours that gives it a value.
---@param repo boceto.Repository
---@param chain boceto.Behaviour[]
---@param name string
---@param value boceto.Value
---@return boolean found
local function set_in(repo, chain, name, value)
  for _, behaviour in ipairs(chain) do
    local constant = tables.by_name(behaviour.constants or {})[name]
    if constant then
      constant.value = value
      failure.check(repo:save(behaviour, { warn = false }))
      return true
    end
  end
  return false
end

---@param repo boceto.Repository
---@param behaviour string
---@param name string as the plan has it
---@param value boceto.Value
local function keep(repo, behaviour, name, value)
  local used, own = name:match "^(.*)/(.*)$"
  if
    used ~= ""
    and (
      set_in(repo, variants.chain(repo, behaviour), name, value)
      or used and set_in(repo, variants.chain(repo, used), own, value)
    )
  then
    return
  end
  failure.check(repo:declare { constants = { { used == "" and own or name, value = value } } })
end

---Keeps some values, all or none.
---@param repo boceto.Repository
---@param behaviour string
---@param kept table<string, boceto.Value>
function M.keep(repo, behaviour, kept)
  local names = tables.keys(kept)
  failure.check(transaction.run(repo, function()
    for _, name in ipairs(names) do
      keep(repo, behaviour, name, kept[name])
    end
  end, { label = ("keep %s of %s"):format(table.concat(names, ", "), behaviour) }))
end

return M
