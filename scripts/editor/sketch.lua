-- Makes a sketch of a drawing, however unfinished: what the linker refuses is left blank or left out.
local core = require "boceto.core"
local flattening = require "boceto.behaviour.flattening"
local linking = require "boceto.check.linking"
local sites_of = require("boceto.check.sites").of_behaviour
local tables = require "boceto.host.tables"

local M = {}

local FILE = "(the drawing)"
local MAX_FAULTS = 200

---How a sketch says less than its drawing.
---@class boceto.editor.Unfinished
---@field conditions table<string, string> as they are written, by their stand-ins
---@field left_out? string the first fault for which something else was left out

---A condition that runs, reads the sensors that a broken one names, and is told from others by its number.
---@param repo boceto.Repository
---@param text string
---@param number integer
---@return string
local function stand_in(repo, text, number)
  local terms = {}
  for _, sensor in ipairs(repo.model.sensors) do
    local name = core.quote(sensor.name)
    local is_named = (" " .. text .. " "):find("[^%w_]" .. name:gsub("%p", "%%%0") .. "[^%w_]")
    if is_named and (sensor.type == "boolean" or sensor.type == "number") then
      terms[#terms + 1] = ("%s == %s"):format(name, name)
    end
  end
  terms[#terms + 1] = ("%d == %d"):format(-number, -number)
  return table.concat(terms, " and ")
end

---Makes a faulty part say less.
---@param site boceto.CheckSite
---@return boolean done
local function leave_out(site)
  local part = site.part
  if site.kind == "node" and part.type ~= "?" then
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
---@return boceto.editor.Unfinished
function M.of(repo, drawing)
  local sketch, faults, unfinished = drawing:copy(), {}, { conditions = {} }
  if not (sketch.root or sketch.states[1]) then
    return nil, faults, unfinished
  end
  for _, site in ipairs(sites_of(sketch)) do
    fill(site)
  end
  for round = 1, MAX_FAULTS do
    sketch = sketch:copy()
    local sites = sites_of(sketch)
    core.files[sketch], flattening.sketches[sketch] = FILE, repo
    for number, site in ipairs(sites) do
      core.lines[site.part] = number
    end
    local flat, message = flattening.flatten(sketch, repo)
    if flat then
      return sketch, faults, unfinished
    end
    local fault = linking.fault(assert(message), nil, FILE)
    faults[#faults + 1] = not tables.position(faults, fault.message) and fault.message or nil
    local site = fault.file == FILE and sites[fault.line] or nil
    local when = site and site.part.when
    if site and when and not unfinished.conditions[when] then
      site.part.when = stand_in(repo, when, round)
      unfinished.conditions[site.part.when] = when
    elseif site and leave_out(site) then
      unfinished.left_out = unfinished.left_out or fault.message
    else
      break
    end
  end
  return nil, faults, unfinished
end

---Puts the unfinished conditions back into what was made of a sketch.
---@param behaviour boceto.Behaviour
---@param unfinished boceto.editor.Unfinished
function M.restore(behaviour, unfinished)
  for _, site in ipairs(sites_of(behaviour)) do
    local when = rawget(site.part, "when")
    site.part.when = unfinished.conditions[when] or when
  end
end

return M
