-- The results of scenarios as JUnit XML, which build servers show.
local M = {}

local ENTITIES = {
  ["&"] = "&amp;",
  ["<"] = "&lt;",
  [">"] = "&gt;",
  ['"'] = "&quot;",
  ["\t"] = "&#9;",
  ["\n"] = "&#10;",
  ["\r"] = "&#13;",
}
local UNKNOWN = "\u{FFFD}"

---Text for an attribute or an element. What XML cannot hold, as the name of a file may, is replaced.
---@param text string
---@return string
local function escaped(text)
  local _, at = utf8.len(text)
  while at do
    text = text:sub(1, at - 1) .. UNKNOWN .. text:sub(at + 1)
    _, at = utf8.len(text, at)
  end
  text = text:gsub("\xEF\xBF[\xBE\xBF]", UNKNOWN)
  return (text:gsub('[\0-\31&<>"]', function(character)
    return ENTITIES[character] or UNKNOWN
  end))
end

---@param result boceto.ScenarioResult
---@param suite string
---@return string
local function case(result, suite)
  local file = escaped(result.file)
  local opening = ('    <testcase classname="%s" name="%s" file="%s"'):format(suite, file, file)
  if result.skipped then
    return ('%s>\n      <skipped message="%s"/>\n    </testcase>'):format(opening, escaped(result.skipped))
  elseif result.passed then
    return opening .. "/>"
  end
  local message = escaped(result.message or "")
  local line = result.line and (' line="%d"'):format(result.line) or ""
  local details = result.description and escaped(result.description) .. "\n" .. message or message
  return ('%s%s>\n      <failure message="%s">%s</failure>\n    </testcase>'):format(
    opening,
    line,
    message,
    details
  )
end

---A suite for each behaviour, and a case for each of its scenarios.
---@param report boceto.TestReport
---@return string
function M.text(report)
  local suites, by_name = {}, {}
  for _, result in ipairs(report.scenarios) do
    local name = escaped(result.behaviour or "(unreadable)")
    if not by_name[name] then
      by_name[name] = { name = name, failures = 0 }
      table.insert(suites, by_name[name])
    end
    table.insert(by_name[name], case(result, name))
    by_name[name].failures = by_name[name].failures + (result.passed and 0 or 1)
  end
  local lines = {
    '<?xml version="1.0" encoding="UTF-8"?>',
    ('<testsuites name="boceto" tests="%d" failures="%d">'):format(#report.scenarios, report.failed),
  }
  for _, suite in ipairs(suites) do
    local opening = '  <testsuite name="%s" tests="%d" failures="%d" errors="0">\n%s\n  </testsuite>'
    lines[#lines + 1] = opening:format(suite.name, #suite, suite.failures, table.concat(suite, "\n"))
  end
  return table.concat(lines, "\n") .. "\n</testsuites>\n"
end

return M
