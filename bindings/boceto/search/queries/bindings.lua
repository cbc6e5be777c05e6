-- What a reference does with the variables that it is handed. That depends on another behaviour, so a memo
-- keeps only who hands what to whom, and the rest is worked out as rows are unpacked.
local core = require "boceto.core"
local tables = require "boceto.host.tables"

local M = {}

local ACCESSES = { "reads", "writes" }

---@class boceto.Binding
---@field use string
---@field args table<string, string|false> by the variable of `use`, the one that it is; false for a value
---@field share? boolean

---What a behaviour does with the variables that its users can reach.
---@class boceto.Effects
---@field declared table<string, true>
---@field reads table<string, true> its own, and those that it only shares on
---@field writes table<string, true>

---The binding that a reference makes, if it hands over anything.
---@param part table a state or a node
---@param mentioned boceto.Mention[] its own
---@return boceto.Binding?
function M.of(part, mentioned)
  local args = {}
  for name in pairs(part.args) do
    args[name] = false
  end
  for _, mention in ipairs(mentioned) do
    if mention.bound then
      args[mention.bound] = mention.name
    end
  end
  return (part.share or next(args)) and { use = part.use, args = args, share = part.share } or nil
end

---Hears what a reference does with each variable, by the name that its user has for it.
---@param binding boceto.Binding
---@param used? boceto.Effects a behaviour that is missing is taken to read its arguments
---@param visit fun(access: string, name: string, is_shared: boolean)
local function each_access(binding, used, visit)
  for _, access in ipairs(ACCESSES) do
    for _, inner in ipairs(tables.keys(used and used[access] or access == "reads" and binding.args or {})) do
      local outer = binding.args[inner]
      if outer then
        visit(access, outer, false)
      elseif outer == nil and binding.share and not inner:find "^_" then
        visit(access, inner, true)
      end
    end
  end
end

---Makes a function that turns the `bindings` of a row into more of its `reads` and `writes`.
---@param listed boceto.Listed[]
---@param recall fun(subject: string): string[]
---@return fun(row: table)
function M.resolver(listed, recall)
  local packed, known = nil, {} ---@type table<string, string>?, table<string, boceto.Effects>

  ---@param name string
  ---@return boceto.Effects?
  local function effects_of(name)
    if not packed then
      packed = {}
      for position, bytes in ipairs(recall "behaviour") do
        packed[listed[position].name] = bytes
      end
    end
    local row = not known[name] and packed[name] and core.unpack(packed[name])[1]
    if row then
      local effects = { declared = {}, reads = {}, writes = {} }
      known[name] = effects -- already, since references may form a cycle
      local function note(access, variable, is_shared)
        effects[access][variable] = is_shared or effects.declared[variable] or effects[access][variable]
      end
      for _, variable in ipairs(row.variables) do
        effects.declared[variable] = true
      end
      for _, access in ipairs(ACCESSES) do
        for _, variable in ipairs(row[access]) do
          note(access, variable, false)
        end
      end
      for _, binding in ipairs(row.bindings or {}) do
        each_access(binding, effects_of(binding.use), note)
      end
      known[name] = row.of and effects_of(row.of) or effects
    end
    return known[name]
  end

  return function(row)
    local declared = assert(effects_of(row.behaviour or row.name)).declared
    for _, binding in ipairs(row.bindings) do
      each_access(binding, effects_of(binding.use), function(access, name, is_shared)
        if (declared[name] or not is_shared) and not tables.position(row[access], name) then
          table.insert(row[access], name)
        end
      end)
    end
    row.bindings = nil
  end
end

return M
