-- Reading, saving and editing one behaviour.
local address = require "editor.address"
local json = require "editor.json"
local parameters = require "editor.params"
local refusal = require "boceto.refusal"
local versions = require "editor.version"

local check = refusal.check

local M = {
  needs = { get = "name", save = "behaviour", edit = "behaviour" },
}

---It ends with the name, so that a save under another one is known for a renaming.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour as read or saved
---@return string
local function version_of(repo, behaviour)
  local stored = repo.loaded[behaviour]
  return versions.of(repo, stored.bytes) .. ":" .. stored.name
end

---@param repo boceto.Repository
---@param params { name: string }
function M.get(repo, params)
  local behaviour = check(repo:get(params.name))
  return { behaviour = behaviour, version = version_of(repo, behaviour) }
end

---Reads the behaviour that a version names, and puts the new content in its table.
---@param repo boceto.Repository
---@param edited boceto.Behaviour
---@param version string
---@return boceto.Behaviour
local function checked_out(repo, edited, version)
  local name = check(version:match "^%x+:(.*)", "that is not a version", "invalid")
  local stored = repo:get(name)
  if not stored or version_of(repo, stored) ~= version then
    local text = "'%s' was %s since it was opened (load it again, or save yours under another name)"
    refusal.raise(text:format(name, stored and "changed" or "removed or damaged"), "conflict")
  end
  ---@cast stored -nil
  if edited.name and edited.name ~= stored.name then
    check(repo:rename("behaviour", name, edited.name))
    stored = check(repo:get(edited.name))
  end
  repo.loaded[edited] = repo.loaded[stored]
  return edited
end

---Without a version it is a new behaviour. With one, a new name renames it, and references follow.
---@param repo boceto.Repository
---@param params { behaviour: table, version?: string }
function M.save(repo, params)
  local behaviour = check(json.to_behaviour(params.behaviour))
  check(repo:transaction(function()
    return refusal.catch(function()
      local saved = params.version and checked_out(repo, behaviour, params.version) or behaviour
      local path, message, code = repo:save(saved, { warn = false })
      if code == "exists" then
        message = ("a behaviour '%s' exists already (choose another name)"):format(saved.name)
      end
      return check(path, message, code)
    end)
  end, { label = "save " .. tostring(behaviour.name) }))
  return { behaviour = behaviour, version = version_of(repo, behaviour) }
end

---@param behaviour boceto.Behaviour
---@param where? boceto.editor.Address
---@return table? part nil for the behaviour itself
local function part_at(behaviour, where)
  local part = check(address.at(behaviour, where or {}))
  return not rawequal(part, behaviour) and part or nil
end

---@param position? integer counted from 0
---@return integer?
local function from_one(position)
  return position and position + 1
end

---Each is given the behaviour, the part at `address` and the request.
---@type table<string, fun(b: boceto.Behaviour, part: any, params: table): table?, string?, string?>
local OPERATIONS = {
  add_state = function(b, parent, params)
    return b:add_state(params.state or {}, { parent = parent })
  end,
  remove_state = function(b, state)
    return b:remove_state(state)
  end,
  rename_state = function(b, state, params)
    return b:rename_state(state, params.name)
  end,
  set_initial = function(b, state)
    return b:set_initial(state)
  end,
  add_transition = function(b, _, params)
    return b:add_transition(params.transition, { position = from_one(params.position) })
  end,
  remove_transition = function(b, transition)
    return b:remove_transition(transition)
  end,
  add_node = function(b, parent, params)
    return b:add_node(params.node, { parent = parent, position = from_one(params.position) })
  end,
  move_node = function(b, node, params)
    return b:move_node(node, { parent = part_at(b, params.parent), position = from_one(params.position) })
  end,
  replace_node = function(b, node, params)
    return b:replace_node(node, params.node)
  end,
  remove_node = function(b, node)
    return b:remove_node(node)
  end,
}

local NEEDS =
  { rename_state = "name", add_transition = "transition", add_node = "node", replace_node = "node" }

---@param behaviour boceto.Behaviour
---@param params { operation: string, address?: boceto.editor.Address }
---@return table part the one touched
local function apply(behaviour, params)
  local wrong = parameters.fault(params, "operation " .. (NEEDS[params.operation] or ""))
  if wrong then
    refusal.raise(wrong, "invalid")
  end
  local operation = OPERATIONS[params.operation]
  check(operation, ("no operation '%s'"):format(params.operation), "unknown")
  local subject = part_at(behaviour, params.address)
  check(subject or params.operation:find "^add_", "the request lacks the 'address' of a part (give one)")
  return check(operation(behaviour, subject, params))
end

---Applies an editing method to an unsaved behaviour, or each of `edits` in turn. Gives it back, with
---the address of the last part touched unless that is gone.
---@param params { behaviour: table, operation?: string, address?: boceto.editor.Address, edits?: table[] }
function M.edit(_, params)
  local behaviour, part = check(json.to_behaviour(params.behaviour)), nil
  for _, edit in ipairs(params.edits or { params }) do
    part = apply(behaviour, edit)
  end
  return { behaviour = behaviour:copy(), address = part and address.of(behaviour, part) }
end

return M
