-- Behaviours for the specs of targets whose actions may return nothing, such as Python.
local boceto = require "boceto"
local support = require "spec.support"

local M = {}

---Generates a behaviour into a new folder.
---@param target string
---@param model table
---@param behaviour boceto.Behaviour
---@param options? table the generator's
---@return string? folder, string? message
function M.generate(target, model, behaviour, options)
  local repo <close> = assert(boceto.create(support.temp_folder() .. "/game", model))
  assert(repo:save(behaviour))
  local files, message = repo:generate(target, behaviour.name, options)
  return files and support.temp_folder(files), message
end

---"Archer" runs the action Aim(speed, out angle) while the sensor `near` holds.
---@param target string
---@param bodies { near: string?, aim: string?, halt: string?, preamble: string? }
---@param options? table the generator's
---@return string folder
function M.archer(target, bodies, options)
  local aim = { "Aim", bodies = { [target] = bodies.aim }, halts = { [target] = bodies.halt } }
  aim.parameters = { { "speed", "number" }, { "angle", "number", direction = "out" } }
  local model = {
    sensors = { { "near", "boolean", bodies = { [target] = bodies.near } } },
    actions = { aim },
    preambles = { [target] = bodies.preamble },
  }
  local root = { "Aim", args = { speed = 9, angle = "angle" }, guard = "near" }
  local archer = boceto.tree { name = "Archer", variables = { { "angle", default = 0 } }, root = root }
  return (assert(M.generate(target, model, archer, options)))
end

return M
