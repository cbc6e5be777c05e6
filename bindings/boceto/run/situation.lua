-- A tracer's whole state as plain JSON, by names. It refuses through `failure.stop`.
local keys = require "boceto.run.situation_keys"
local traces = require "boceto.run.trace"

local M = { EMPTY = keys.EMPTY }

---@param tracer boceto.Tracer
---@return boceto.Situation
function M.of(tracer)
  return keys.read(tracer.agent, traces.role(tracer))
end

---Replaces each key that is given. It runs no entry and no halt.
---@param tracer boceto.Tracer
---@param situation boceto.Situation
function M.put(tracer, situation)
  traces.adopt(tracer, keys.snapshot(tracer.agent, traces.role(tracer), situation))
end

return M
