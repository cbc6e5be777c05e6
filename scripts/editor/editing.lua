-- Calls a behaviour's editing methods for the page, which names parts by their addresses.
local address = require "editor.address"
local documents = require "boceto.tools.documents"
local failure = require "boceto.tools.failure"
local parameters = require "editor.params"
local tables = require "boceto.tools.tables"

local M = {}

---The methods that the page may call. For one that takes `force`, the number is the position of its options.
---@type table<string, true|integer>
local OPERATIONS = {
  add_state = true,
  remove_state = true,
  rename_state = true,
  set_initial = true,
  set_regions = true,
  set_contents = true,
  group_states = 3,
  ungroup_state = 2,
  move_state = 2,
  add_transition = true,
  move_transition = true,
  remove_transition = true,
  paste = true,
  add_node = true,
  add_nodes = true,
  move_node = true,
  move_nodes = true,
  disable_node = true,
  remove_node = true,
  rename_node = true,
  replace_node = true,
  wrap_node = true,
  unwrap_node = 2,
  convert_node = 3,
}

local MOST_ARGUMENTS = 4

---Among its arguments, at any depth, `{ ["$at"] = address }` is a part of the behaviour as it was before the first
---edit, `{ ["$source"] = address }` one of `source`, and `{ ["$made"] = 0 }` what the first edit gave.
---@class boceto.editor.Edit
---@field operation string
---@field args any[]
---@field source? table another behaviour

---@param value any
---@param find table<string, fun(key: any): any> by the key that marks a reference
---@return any copy with the parts in place of the references
local function resolved(value, find)
  if type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, item in pairs(value) do
    if find[key] then
      return find[key](item)
    end
    copy[key] = resolved(item, find)
  end
  return copy
end

---Finds an edit's parts now, and gives the function that makes it.
---@param behaviour boceto.Behaviour
---@param edit boceto.editor.Edit
---@param force? boolean
---@return fun(made: any[]): any, string?
local function prepare(behaviour, edit, force)
  edit = tables.copy(edit)
  parameters.check(edit, "operation args")
  local options =
    failure.check(OPERATIONS[edit.operation], ("no operation '%s'"):format(edit.operation), "unknown")
  local found = {}
  local function finder(root)
    return function(at)
      parameters.check { address = at }
      found[at] = found[at] or address.at(root, at)
      return found[at]
    end
  end
  local find = { ["$at"] = finder(behaviour), ["$source"] = finder(edit.source) }
  resolved(edit.args, find)
  return function(made)
    find["$made"] = function(index)
      return failure.check(math.type(index) and made[index + 1], "no earlier edit has that number", "unknown")
    end
    local args = resolved(edit.args, find)
    if force and options ~= true and type(args[options] or {}) == "table" then
      args[options] = tables.copy({ force = true }, args[options])
    end
    local ok, result, message, code =
      pcall(behaviour[edit.operation], behaviour, table.unpack(args, 1, MOST_ARGUMENTS))
    if not ok then -- what would be a script's mistake is the request's
      failure.stop(failure.is_stop(result) and result.message or tostring(result):gsub("^.-:%d+: ", "") .. "")
    end
    return failure.check(result, message, code), message
  end
end

---@param behaviour boceto.Behaviour is changed
---@param edits boceto.editor.Edit[]
---@param force? boolean
---@return table done with the addresses that each edit `gave`, and for each part that `moved`, its old one and any new
function M.apply(behaviour, edits, force)
  local steps, sites = {}, documents.sites(behaviour)
  for i, edit in ipairs(edits) do
    steps[i] = prepare(behaviour, edit, force)
  end
  local made, notes, moved = {}, {}, {}
  for i, step in ipairs(steps) do
    local said
    made[i], said = step(made)
    for note in (said or ""):gmatch "[^\n]+" do
      notes[#notes + 1] = note
    end
  end
  local result = failure.check(documents.behaviour_from(behaviour))
  local now = address.all(behaviour)
  for _, site in ipairs(sites) do
    local was = address.of(site)
    moved[#moved + 1] = not tables.equal(was, now[site.part]) and { was, now[site.part] } or nil
  end
  local gave = tables.map(made, function(one)
    local addresses = {}
    for _, part in ipairs(one[1] and one or { one }) do
      addresses[#addresses + 1] = now[part]
    end
    return addresses
  end)
  return { behaviour = result, gave = gave, moved = moved, notes = notes }
end

return M
