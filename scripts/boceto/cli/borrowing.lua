-- What the commands that take --in share.
local cli = require "cli"
local library = require "boceto.tools.library"
local tables = require "boceto.tools.tables"
local words = require "cli.words"

local M = {}

---Declares --in.
---@param parser table
function M.option(parser)
  parser
    :option("--in", "Look in this other repository, or in a bundled one such as `patterns`.")
    :target("library")
    :argname "<folder>"
end

---Reads the words of --map.
---@param given string[]
---@return boceto.NameMap?
function M.map(given)
  local map = {}
  for _, word in ipairs(given) do
    local from, to = word:match "^%s*(.-)%s*=%s*(.-)%s*$"
    if not from or from == "" then
      cli.stop(("boceto: '%s' is not a mapping (write one such as Patrol=Walk)"):format(word), 2)
    elseif map[from] ~= nil then
      cli.stop(("boceto: '%s' is mapped twice (keep one)"):format(from), 2)
    end
    map[from] = to ~= "" and to
  end
  return given[1] and map or nil
end

---@param pairing boceto.Counterpart
---@return string
local function remark(pairing)
  local said = {}
  said[1] = pairing.new and "new"
    or pairing.spared and ("not passed, as %s runs it without"):format(pairing.spared)
    or pairing.given and "as you said"
    or pairing.remembered and "as you said before"
    or pairing.likeness and ("%.0f%% alike"):format(pairing.likeness * 100)
    or nil
  said[#said + 1] = pairing.perhaps and ("or is it %s?"):format(pairing.perhaps)
  said[#said + 1] = pairing.unfilled and "gets no " .. table.concat(pairing.unfilled, ", ")
  return table.concat(said, "; ")
    .. ((pairing.likeness or pairing.unfilled or pairing.spared) and "  <- check this" or "")
end

---Prints what comes with a behaviour from another library.
---@param borrowed boceto.Borrowed
---@param name string of the library
function M.print(borrowed, name)
  local rows = { { "", "", "in " .. name, "here", "" } }
  for _, pairing in ipairs(borrowed.mapping) do
    rows[#rows + 1] = { "", pairing.kind, pairing.from, pairing.to, remark(pairing) }
    for _, member in ipairs(pairing.members or {}) do
      if member.from ~= member.to or member.spared or member.new and not pairing.new then
        local from, to = pairing.from .. "." .. member.from, pairing.to .. "." .. member.to
        rows[#rows + 1] = { "", member.kind, from, member.spared and "" or to, remark(member) }
      end
    end
  end
  if rows[2] then
    cli.print "\nNames (correct one with --map THEIRS=YOURS):"
    cli.table(rows)
  end
  if borrowed.scenarios[1] then
    cli.print "\nScenarios:"
    cli.table(tables.map(borrowed.scenarios, function(scenario)
      local note = scenario.left or scenario.sets and "now starts with " .. scenario.sets
      local verdict = not scenario.file and "left out" or scenario.left and "fails" or "holds"
      return { "", verdict, (scenario.file or scenario.from) .. (note and ": " .. note or "") }
    end))
  end
  for _, note in ipairs(borrowed.notes) do
    cli.warn(cli.harmless(note))
  end
end

---Points to the patterns that answer a query better than the repository does.
---@param repo boceto.Repository
---@param query boceto.Query
---@param hits boceto.Hit[]
function M.offer(repo, query, hits)
  local names = tables.map(library.offer_patterns(repo, query, hits), words.hit)
  if names[1] then
    cli.warn(
      ("boceto: the bundled patterns have closer ones: %s (add --in patterns)"):format(
        table.concat(names, ", ")
      )
    )
  end
end

return M
