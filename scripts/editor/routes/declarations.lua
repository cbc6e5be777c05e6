-- What the game model's page asks about its entries, as they are drafted: their uses, and code that calls them.
local address = require "editor.address"
local documents = require "boceto.tools.documents"
local failure = require "boceto.tools.failure"
local generating = require "boceto.tools.generating"
local json = require "editor.json"

local M = {
  slow = true,
  needs = { uses = "kind name", snippets = "target", locate = "behaviour path" },
}

local MOST_USES = 200

---One place that uses an entry: a part of a behaviour, a scenario or a line-up, or the code of an action.
---@class boceto.editor.Use
---@field behaviour? string
---@field action? string
---@field part string
---@field path string

---Whether code has an entry's name, or its own code for that target up to the arguments.
---@param code string
---@param entry boceto.Sensor|boceto.Actuator
---@param target string
---@return boolean
local function mentions(code, entry, target)
  local own = (entry.bodies[target] or ""):match "^%s*(.-)%s*$"
  own = (entry.parameters or (entry.arity or 0) > 0) and own:match "^.-%(" or own
  if own ~= "" and code:find(own, 1, true) then
    return true
  end
  local name = entry.name:lower():gsub("[%s_]", "")
  for word in code:gmatch "[%w_]+" do
    if word:lower():gsub("^game_", ""):gsub("_", "") == name then -- in any target's style
      return true
    end
  end
  return false
end

---@param action boceto.Action
---@param entry boceto.Sensor|boceto.Actuator
---@return boolean
local function calls(action, entry)
  for _, bodies in ipairs { action.bodies, action.halts } do
    for target, code in pairs(bodies) do
      if mentions(code, entry, target) then
        return true
      end
    end
  end
  return false
end

---Tells of each place that uses something, once.
---@param repo boceto.Repository
---@param visit fun(kind: string, name: string, use: boceto.editor.Use)
local function each_use(repo, visit)
  local seen = {}
  for _, use in ipairs(failure.check(repo:uses())) do
    local kind = use.kind == "event" and "sensor" or use.kind
    local key = table.concat({ kind, use.name, use.behaviour or "", use.path }, "\0")
    if not seen[key] then
      seen[key] = true
      visit(kind, use.name, { behaviour = use.behaviour, part = use.part, path = use.path })
    end
  end
  for kind, entries in pairs { sensor = repo.model.sensors, actuator = repo.model.actuators } do
    for _, entry in ipairs(entries) do
      for _, action in ipairs(repo.model.actions) do
        if calls(action, entry) then
          visit(kind, entry.name, { action = action.name, part = "code", path = "" })
        end
      end
    end
  end
end

---How many places use each entry, by kind and name, and the first of those that use one entry.
---@param repo boceto.Repository
---@param params { kind: string, name: string }
---@return { counts: table<string, table<string, integer>>, uses: boceto.editor.Use[] }
function M.uses(repo, params)
  local counts, uses = json.object {}, {}
  each_use(repo, function(kind, name, use)
    counts[kind] = counts[kind] or json.object {}
    counts[kind][name] = (counts[kind][name] or 0) + 1
    uses[#uses + 1] = kind == params.kind and name == params.name and #uses < MOST_USES and use or nil
  end)
  return { counts = counts, uses = uses }
end

---The address of the part that a use names, or that of the behaviour if it has gone.
---@param params { behaviour: boceto.Behaviour, path: string }
---@return boceto.editor.Address
function M.locate(_, params)
  for _, site in ipairs((documents.sites_with_arrows(params.behaviour))) do
    if site.path == params.path then
      return address.of(site)
    end
  end
  return {}
end

---@param repo boceto.Repository
---@param params { target: string }
function M.snippets(repo, params)
  return generating.snippets(repo, params.target)
end

return M
