---Imports BehaviorTree.CPP text into a new repository, and plays it.
local boceto = require "boceto"
local support = require "spec.support"

local M = {}

function M.repository(model)
  return assert(boceto.create(support.temp_folder() .. "/game", model or {}))
end

---A v4 file whose tree "T" holds `body`, followed by `rest`.
function M.file(body, rest)
  return ('<root BTCPP_format="4">\n<BehaviorTree ID="T">%s</BehaviorTree>\n%s</root>'):format(
    body,
    rest or ""
  )
end

---@return boceto.Repository repo, string notes a line for each
function M.import(source, repo)
  repo = repo or M.repository()
  local report = assert(repo:import(support.write(support.temp_folder() .. "/t.xml", source)))
  local notes = {}
  for i, note in ipairs(report.notes) do
    notes[i] = ("%s: %s"):format(note.line, note.message)
  end
  return repo, table.concat(notes, "\n")
end

local STATUSES = { S = "success", F = "failure", R = "running" }

---Ticks "T" every 100 ms, and gives a word for each tick: the leaves called, with "!" before a halt
---and any `v` after a name, then ":" and the initial of the status ("-" for skipped).
---A leaf's name spells what its calls return, the last letter repeating: <RS/> runs, then succeeds.
---`inputs` has the variables to set before each tick.
function M.play(repo, ticks, inputs)
  local actions, log, words = {}, {}, {}
  for _, action in ipairs(repo.model.actions) do
    local name, calls = action.name, 0
    local letters = name:match "^[SFR]*"
    actions[name] = {
      run = function(_, args)
        calls = math.min(calls + 1, #letters)
        log[#log + 1] = name .. (args.v == nil and "" or "=" .. tostring(args.v):gsub("%.0$", ""))
        return STATUSES[letters:sub(calls, calls)]
      end,
      halt = function()
        log[#log + 1] = "!" .. name
      end,
    }
  end
  local agent = assert(assert(repo:compile "T"):agent { actions = actions })
  for tick = 1, ticks do
    for name, value in pairs((inputs or {})[tick] or {}) do
      agent:set(name, value)
    end
    log = {}
    local status = agent:tick(100)
    words[tick] = table.concat(log, ",") .. ":" .. (status == "skipped" and "-" or status:sub(1, 1):upper())
  end
  return table.concat(words, " "), agent
end

return M
