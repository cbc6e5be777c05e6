-- Supplies the routine that writes a line of the log, from the pieces that lower/log.lua lists.
local code = require "kit.code"

---@type kit.Supply
local M = { name = "log", needs = { "local", "join", "show_number", "tell" } }

function M.is_wanted(job)
  return job.options.log
end

function M.prepare(lowering)
  local log = assert(lowering.log)
  local parameters = {}
  for i, name in ipairs { "heading", "path", "ending" } do
    parameters[i] = code.parameter(name, "integer")
  end
  log.table = code.table("log texts", "text", {})
  local line = code.list(
    code.text '{"agent":',
    code.primitive("show_number", "text", log.agent),
    code.text ',"time":',
    code.primitive("show_number", "text", lowering:clock())
  )
  for _, parameter in ipairs(parameters) do
    line[#line + 1] = code.element(log.table, parameter)
  end
  local tell = code.primitive("tell", nil, code.primitive("join", "text", line))
  tell.needs_game = true
  log.routine = {
    name = "observe",
    role = "log",
    description = "Gives the game a line of the log.",
    parameters = parameters,
    body = { code.perform(tell) },
    writes = true,
  }
end

function M.lower(lowering, program)
  local log = assert(lowering.log)
  for i, text in ipairs(log.texts) do
    log.table.values[i] = code.text(text)
  end
  program.log = log.routine
end

return M
