-- Carries new names into one behaviour or game model.
local locals = require "boceto.refactor.locals"
local mentions = require "boceto.behaviour.mentions"
local models = require "boceto.behaviour.game_model"
local parts = require "boceto.behaviour.parts"
local tables = require "boceto.host.tables"
local versions = require "boceto.refactor.merge.versions"

local M = {}

---The kind of mention, by the list of a behaviour that declares the name.
M.OWN = { variables = "variable", constants = "own-constant" }

---Renames a behaviour's variables or constants, and their uses.
---@param behaviour table
---@param kind "variable"|"own-constant"
---@param names table<string, string> the new ones, by the old
function M.own(behaviour, kind, names)
  mentions.walker(versions.NO_MODEL)(behaviour, function(mention)
    return mention.kind == kind and names[mention.name] or nil
  end)
  for _, declared in ipairs(behaviour[kind == "variable" and "variables" or "constants"] or {}) do
    declared.name = names[declared.name] or declared.name
  end
end

---@param list? table[]
---@param rename boceto.SharedRename
local function redeclare(list, rename)
  local declared = tables.by_name(list or {})
  if declared[rename.name] and not declared[rename.new] then
    declared[rename.name].name = rename.new
  end
end

---Renames a parameter, a field, a variable or a constant where a behaviour names it from outside its owner.
---@param behaviour table
---@param rename boceto.SharedRename
local function owned(behaviour, rename)
  local name, new = rename.name, rename.new
  if rename.list == "fields" then
    locals.rename_reads(behaviour, assert(rename.owner), name, new)
  end
  for _, owner in ipairs(rename.family or { rename.owner }) do
    for _, constant in ipairs(rename.list == "constants" and behaviour.of and behaviour.constants or {}) do
      constant.name = behaviour.of == owner and constant.name == name and new
        or constant.name == owner .. "/" .. name and owner .. "/" .. new
        or constant.name
    end
    parts.walk(behaviour, function(part)
      local args = rename.list ~= "constants"
        and rawget(part, locals.NAMED_BY[rename.kind]) == owner
        and part.args
      if args and args[name] ~= nil and args[new] == nil then
        args[new], args[name] = args[name], nil
      end
    end)
  end
end

---Renames that can be made one after another. Where a name is used again they go by way of a spare one, as a swap must.
---@param renames boceto.SharedRename[]
---@return boceto.SharedRename[] steps
---@return table<boceto.SharedRename, boceto.SharedRename> wholes of each
function M.steps(renames)
  local stages, wholes = { {}, {}, {}, {} }, {}
  for i, rename in ipairs(renames) do
    local stage, first = rename.owner and 3 or 1, tables.copy(rename)
    table.insert(stages[stage], first)
    wholes[first] = rename
    if rename.reused then
      local second = tables.copy(rename)
      first.new, first.reused = ("being_renamed_%d_"):format(i), nil
      second.name, second.reused, second.model = first.new, nil, tables.deep_copy(rename.model)
      M.shared(second.model, { first })
      table.insert(stages[stage + 1], second)
      wholes[second] = rename
    end
  end
  return tables.append(tables.append(stages[1], stages[2]), tables.append(stages[3], stages[4])), wholes
end

---Gives a value the new names of what the whole repository shares.
---@param value table with no shorthand
---@param renames boceto.SharedRename[] those with an owner come last, and know it by its new name
---@param side? string the version of a merge that it is
function M.shared(value, renames, side)
  for _, rename in ipairs((M.steps(renames))) do
    if rename.by and rename.by[side] then
      goto next
    elseif versions.shape_of(value) == "game model" then
      local list = value[(models.KINDS[rename.kind] or {}).list]
      if rename.owner then
        list = (tables.by_name(list or {})[rename.owner] or {})[rename.list]
      end
      redeclare(list, rename)
    elseif rename.list then
      owned(value, rename)
    elseif not rename.owner then -- a state is paired, whatever its name
      value.name = rename.kind == "behaviour" and value.name == rename.name and rename.new or value.name
      mentions.walker(rename.model, rename.kind ~= "behaviour" and { rename.name } or nil)(
        value,
        function(mention)
          return mention.kind == rename.kind and mention.name == rename.name and rename.new or nil
        end
      )
    end
    ::next::
  end
end

return M
