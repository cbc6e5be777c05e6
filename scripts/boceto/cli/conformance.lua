-- Puts the report of a generator's test into words.
local strings = require "boceto.tools.strings"
local system = require "boceto.tools.system"
local tables = require "boceto.tools.tables"
local words = require "cli.words"

local M = {}

local SHOWN_REFUSALS, SHOWN_LINES = 12, 80

---@param failure boceto.GeneratorFailure
---@param lines string[]
local function add_difference(failure, lines)
  local difference = assert(failure.difference)
  local function add(label, line)
    local action = failure.actions[tonumber(line:match "^act (%d+)" or line:match "^halt (%d+)")]
    lines[#lines + 1] = ("  %-10s %s%s"):format(label, line, action and "  (" .. action .. ")" or "")
  end
  local whose = failure.partner and difference.agent == 2 and ", which runs the suite's Partner" or ""
  local heading = "\nThe first difference is in tick %d of agent %d%s:"
  lines[#lines + 1] = heading:format(difference.tick, difference.agent, whose)
  for _, line in ipairs(difference.before) do
    add("both", line)
  end
  add("runtime", difference.expected)
  add("generated", difference.got or "(no more output)")
end

---@param failure boceto.GeneratorFailure
---@param lines string[]
local function add_failure(failure, lines)
  lines[#lines + 1] = failure.message
  lines[#lines + 1] = ("\nThe smallest failure found, starting from '%s':"):format(failure.case)
  local count = 0
  for line in failure.outline:gmatch "[^\n]+" do
    count = count + 1
    lines[#lines + 1] = count <= SHOWN_LINES and "  " .. line or nil
  end
  lines[#lines + 1] = count > SHOWN_LINES and ("  ... and %d more lines"):format(count - SHOWN_LINES) or nil
  if failure.difference then
    add_difference(failure, lines)
  end
end

---@param features { feature: string, reason: string }[]
---@return string
local function by_reason(features)
  local groups = {}
  for _, other in ipairs(features) do
    groups[other.reason] = groups[other.reason] or {}
    table.insert(groups[other.reason], other.feature)
  end
  local texts = tables.map(tables.keys(groups), function(reason)
    return ("%s (%s)"):format(table.concat(groups[reason], ", "), reason)
  end)
  return texts[1] and table.concat(texts, "; ") or "nothing"
end

---@param report boceto.GeneratorReport
---@return string
function M.text(report)
  local lines, name, missing = {}, report.generator, table.concat(report.missing, ", ")
  local function say(format, ...)
    lines[#lines + 1] = format:format(...)
  end
  local cases = words.counted(report.cases, "behaviour")
  if report.status == "missing" then
    return ("%s: NOT TESTED: the toolchain is missing (install %s)"):format(name, missing)
  elseif report.failure then
    say("%s: FAILED", name)
    add_failure(report.failure, lines)
    return table.concat(lines, "\n")
  elseif report.status == "passed" then
    say("%s: passed: %s act as in the runtime (%d lines compared)", name, cases, report.lines)
    for _, command in ipairs(report.commands) do
      say("  ran: %s", command)
    end
  elseif report.status == "generated" then
    say("%s: generated %s, with equal bytes twice", name, cases)
    say "  nothing was executed: it has no harness.lua with a recipe"
  else
    say("%s: NOT TESTED: it refused every behaviour", name)
  end
  if missing ~= "" then
    say("  not installed, so not run: %s", missing)
  end
  if report.status == "passed" then
    say("  compared: %s", table.concat(report.compared, ", "))
    say("  not compared: %s", by_reason(report.not_compared))
  end
  for i, refusal in ipairs(report.refused) do
    if i > SHOWN_REFUSALS then
      say("  and %d more refusals (--json lists them)", #report.refused - SHOWN_REFUSALS)
      break
    end
    say("  refused %s: %s", words.counted(#refusal.cases, "behaviour"), refusal.message)
  end
  return table.concat(lines, "\n")
end

---The report for --json, without a failure's files and tables.
---@param report boceto.GeneratorReport
---@return table
function M.record(report)
  local record, failure = tables.copy(report), report.failure
  record.failure = failure
    and {
      stage = failure.stage,
      message = failure.message,
      case = failure.case,
      outline = failure.outline,
      difference = failure.difference,
    }
  return record
end

---@param recipe boceto.Recipe
---@param path string
---@return string
function M.recipe(recipe, path)
  local lines = { path .. ": this recipe runs the repository's code with your rights, outside the sandbox:" }
  for _, commands in ipairs { recipe.build, recipe.run } do
    for _, command in ipairs(commands) do
      lines[#lines + 1] = "  " .. system.command_line(command)
    end
  end
  return strings.printable(table.concat(lines, "\n"))
end

return M
