-- Makes a sketch of a drawing, however unfinished: what the linker refuses is left blank or left out.
local core = require "boceto.core"
local linking = require "boceto.check.linking"
local similarity = require "boceto.similarity"
local sites_of = require("boceto.check.sites").of_behaviour
local tables = require "boceto.tables"

local M = {}

local FILE = "(the drawing)"
local MAX_FAULTS = 200

---The sensors that a broken condition names, as a condition of a sketch.
---@param repo boceto.Repository
---@param text string
---@return string?
local function sensors_in(repo, text)
  local named = {}
  for _, sensor in ipairs(repo.model.sensors) do
    local word = core.quote(sensor.name):gsub("%p", "%%%0")
    if (" " .. text .. " "):find("[^%w_]" .. word .. "[^%w_]") then
      named[#named + 1] = core.quote(sensor.name)
    end
  end
  return named[1] and table.concat(named, " and ")
end

---Makes a faulty part say less.
---@param repo boceto.Repository
---@param site boceto.CheckSite
---@return boolean done
local function soften(repo, site)
  local part = site.part
  if part.when and part.when ~= "true" then
    local sensors = sensors_in(repo, part.when)
    part.when = sensors ~= part.when and sensors or site.kind == "node" and "true" or nil
  elseif site.kind == "node" and part.type ~= "?" then
    local kept = { kind = "foreign", type = "?", guard = part.guard, children = part.children }
    for field in pairs(part) do
      part[field] = nil
    end
    tables.copy(kept, part)
  elseif site.kind == "state" then
    local held = part.use or part.tree or part.history or part.final
    part.use, part.share, part.args, part.tree, part.history, part.final = nil, nil, {}, nil, nil, nil
    return held ~= nil
  elseif site.list then
    table.remove(site.list, tables.position(site.list, part))
  else
    return false
  end
  return true
end

---Gives an empty branch a blank child, and each level one initial state.
---@param site boceto.CheckSite
local function fill(site)
  local part = site.part
  local children, states, initial = rawget(part, "children"), rawget(part, "states") or {}, nil
  if children and not children[1] and part.kind ~= "foreign" then
    children[1] = { kind = "foreign", type = "?" }
  end
  for _, state in ipairs(states) do
    initial = initial or state.initial and state
  end
  for _, state in ipairs(states) do
    state.initial = state == (initial or states[1]) or nil
  end
end

---@param repo boceto.Repository
---@param drawing boceto.Behaviour
---@return boceto.Behaviour? sketch nil if nothing is drawn, or nothing can be made of it
---@return string[] faults that were passed over
function M.of(repo, drawing)
  local sketch, faults = drawing:copy(), {}
  if not (sketch.root or sketch.states[1]) then
    return nil, faults
  end
  for _, site in ipairs(sites_of(sketch)) do
    fill(site)
  end
  for _ = 1, MAX_FAULTS do
    sketch = sketch:copy()
    local sites = sites_of(sketch)
    core.files[sketch], similarity.sketches[sketch] = FILE, repo
    for number, site in ipairs(sites) do
      core.lines[site.part] = number
    end
    local flat, message = similarity.flatten(sketch, repo)
    if flat then
      return sketch, faults
    end
    local fault = linking.fault(assert(message), nil, FILE)
    faults[#faults + 1] = not tables.position(faults, fault.message) and fault.message or nil
    if not (fault.file == FILE and sites[fault.line] and soften(repo, sites[fault.line])) then
      break
    end
  end
  return nil, faults
end

return M
