-- Reading, saving and editing one behaviour.
local address = require "editor.address"
local json = require "editor.json"
local parameters = require "editor.params"
local refusal = require "boceto.refusal"
local versions = require "editor.version"

local check = refusal.check

local M = {
  needs = { get = "name", save = "behaviour", edit = "behaviour edits" },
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
  local stored, message, code = repo:get(name)
  if code == "version" then
    refusal.raise(assert(message), code)
  elseif not stored or version_of(repo, stored) ~= version then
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

---The editing methods that the page asks for, each with what it needs.
local OPERATIONS = { remove_state = "", rename_state = "name", set_initial = "", remove_transition = "" }

---Applies editing methods to an unsaved behaviour, in turn, and gives it back.
---@param params { behaviour: table, edits: { operation: string, address: boceto.editor.Address, name?: string }[] }
function M.edit(_, params)
  local behaviour = check(json.to_behaviour(params.behaviour))
  for _, edit in ipairs(params.edits) do
    local wrong = parameters.fault(edit, "operation address " .. (OPERATIONS[edit.operation] or ""))
    if wrong then
      refusal.raise(wrong)
    end
    check(OPERATIONS[edit.operation], ("no operation '%s'"):format(edit.operation), "unknown")
    check(edit.address[1], "the request lacks the 'address' of a part (give one)")
    check(behaviour[edit.operation](behaviour, check(address.at(behaviour, edit.address)), edit.name))
  end
  return { behaviour = behaviour:copy() }
end

return M
