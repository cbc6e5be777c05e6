-- The debugger's side of a running game: serving the link, and the verbs that tell the game something.
local cli = require "cli"
local expressions = require "boceto.tools.expressions"
local files = require "boceto.tools.files"
local json = require "boceto.tools.json"
local settings = require "cli.debugging.settings"
local show = require "cli.debugging.show"
local system = require "boceto.tools.system"
local tables = require "boceto.tools.tables"
local terminal = require "cli.terminal"
local words = require "cli.words"

local M = {}

M.UNWATCHED = "no agent is watched (see 'agents', then 'watch AGENT')"

local PATIENCE, SLICE = 30, 50 -- seconds that a script waits; milliseconds between looks for Ctrl-C

---@class cli.Listening: cli.Debugging
---@field link boceto.Link
---@field run? boceto.Track
---@field wanted? string the behaviour whose first agent is to be followed
---@field rewound? boolean the prompt stays at an earlier tick, and not at the newest

---@param session cli.Listening
---@param agent number|string
---@return string? message
local function follow(session, agent)
  local track, message = session.link:follow(agent)
  if track and session.run and session.run ~= track then
    session.link:unfollow(session.run)
  end
  session.run, session.wanted, session.rewound = track or session.run, nil, nil
  return message
end

---@param session cli.Listening
---@return string? news
local function follow_wanted(session)
  for _, agent in ipairs(session.wanted and session.link:agents() or {}) do
    if agent.behaviour == session.wanted then
      return follow(session, agent.id) or ("watching " .. agent.label)
    end
  end
end

---Takes what the game has sent, and keeps the prompt at the newest tick.
---@param session cli.Listening
---@param milliseconds? integer
---@return string? news as lines
function M.serve(session, milliseconds)
  local lines = {}
  for _, news in ipairs(session.link:poll(milliseconds)) do
    if news.what == "agents" then
      lines[#lines + 1] = follow_wanted(session)
    elseif news.what == "paused" and news.agent then
      lines[#lines + 1], session.rewound = news.text, nil
    elseif news.what ~= "paused" then
      lines[#lines + 1] = news.text
    end
  end
  local track = session.run
  if track then
    local position = session.rewound and math.max(track.position, track.first) or track:length()
    if position ~= track.position then
      track:go(position)
    end
  end
  return lines[1] and table.concat(tables.map(lines, cli.harmless), "\n")
end

---Serves the game, and prints the news.
---@param session cli.Listening
---@param milliseconds? integer
function M.catch_up(session, milliseconds)
  local news = M.serve(session, milliseconds)
  if news then
    cli.print(news)
    io.stdout:flush()
  end
end

---It numbers the tick only while that stays the same.
---@param session cli.Listening
---@return string
function M.prompt(session)
  local track = session.run
  if not track then
    return "game> "
  end
  local is_still = session.rewound or session.link.paused
  return ("%s%s> "):format(track.label, is_still and " " .. track.position or "")
end

---@param session cli.Listening
---@param what string
---@param holds fun(): any
local function wait(session, what, holds)
  local deadline = terminal.interactive and math.huge or system.now() + PATIENCE
  M.catch_up(session)
  while not holds() do
    cli.check(not terminal.interrupted(), "\ninterrupted")
    cli.check(
      system.now() < deadline,
      ("waited %d s for %s (see that the game runs)"):format(PATIENCE, what),
      "timeout"
    )
    M.catch_up(session, SLICE)
  end
end

---@param session cli.Listening
local function show_newest(session)
  session.rewound = nil
  M.catch_up(session)
  if session.run then
    show.ticks(session.run, session.run.position)
  end
end

---@param session cli.Listening
---@return boceto.Track
local function track_of(session)
  return (cli.check(session.run, M.UNWATCHED))
end

---@param session cli.Listening
---@return boceto.LiveConstant[]
local function constants(session)
  return (cli.check(session.link:constants(track_of(session).name)))
end

---@param list { name: string }[]
---@return string[]
local function names(list)
  return tables.keys(tables.by_name(list))
end

---@param session cli.Listening
---@return string[]
local function constant_names(session)
  return session.run and names(constants(session)) or {}
end

---Reads "NAME VALUE, ...".
---@param text string
---@param known { name: string }[]
---@param noun string
---@param verb string that lists them
---@return fun(): string?, any
local function assignments(text, known, noun, verb)
  local targets = {}
  for _, each in ipairs(known) do
    targets[each.name] = function(value)
      return { [each.name] = value }
    end
  end
  local values = settings.read(text, targets, { noun = noun, advice = ("'%s' lists them"):format(verb) })
  local keys, i = tables.keys(values), 0
  return function()
    i = i + 1
    return keys[i], values[keys[i]]
  end
end

---@type cli.Verb[]
M.verbs = {
  {
    name = "agents",
    takes = "[TEXT]",
    does = "the game's agents, or those with that in their label or behaviour",
    ---@param session cli.Listening
    run = function(_, text, session)
      local rows = {}
      for _, agent in ipairs(session.link:agents()) do
        local stale = agent.stale and "runs another version" or ""
        if (agent.label .. "\n" .. agent.behaviour):lower():find(text:lower(), 1, true) then
          rows[#rows + 1] =
            { (agent.followed and "* " or "  ") .. agent.id, agent.label, agent.behaviour, stale }
        end
      end
      if not rows[1] then
        show.line(session.link.game and "no agents" or "no game is connected")
      end
      cli.table(rows)
    end,
  },
  {
    name = "watch",
    takes = "AGENT",
    does = "follow an agent, by its label or its number, in place of the last",
    ---@param session cli.Listening
    words = function(session)
      return tables.map(session.link:agents(), function(agent)
        return agent.label
      end)
    end,
    ---@param session cli.Listening
    run = function(_, text, session)
      cli.check(text ~= "", "watch whom? ('agents' lists them)")
      local message = follow(session, text:find "^%d+$" and tonumber(text) or expressions.unquote(text))
      cli.check(not message, message)
      show.line("watching %s", track_of(session).label)
    end,
  },
  {
    name = "unwatch",
    does = "stop following the agent",
    ---@param session cli.Listening
    run = function(_, _, session)
      cli.check(session.link:unfollow(track_of(session)))
      session.run = nil
    end,
  },
  {
    name = "pause",
    does = "pause the game",
    ---@param session cli.Listening
    run = function(_, _, session)
      cli.check(session.link:pause())
      show_newest(session)
    end,
  },
  {
    name = "step",
    short = "s",
    takes = "[N]",
    does = "let the game play a frame, or N; after 'back', go forward in the recording",
    repeats = true,
    ---@param session cli.Listening
    run = function(track, text, session)
      local count, first = settings.count(text, 1), track and track.position + 1
      if session.rewound then
        cli.check(track:step(count))
      else
        cli.check(session.link:step(count))
        M.catch_up(session)
      end
      if track then
        show.ticks(track, first)
      end
    end,
  },
  {
    name = "continue",
    short = "c",
    does = "let the game go on; after 'back', go to a breakpoint or the newest tick",
    ---@param session cli.Listening
    run = function(track, _, session)
      if not session.rewound then
        cli.check(session.link:resume())
        return
      end
      cli.check(track:step(track:length() - track.position))
      show.ticks(track, track.position)
    end,
  },
  {
    name = "wait",
    takes = "[N | game]",
    does = "wait until the game is paused, for N more ticks, or for a game with agents",
    words = function()
      return { "game" }
    end,
    ---@param session cli.Listening
    run = function(_, text, session)
      local link = session.link
      if text == "game" then
        return wait(session, "a game", function()
          return link:agents()[1] and not session.wanted
        end)
      end
      local last = text ~= "" and settings.count(text) + track_of(session):length()
      wait(session, last and "those ticks" or "a pause", function()
        return link.paused
          or last and track_of(session):length() >= last
          or not cli.check(link.game, "no game is connected ('wait game' waits for one)")
      end)
      show_newest(session)
    end,
  },
  {
    name = "set",
    takes = "NAME [VALUE], ...",
    does = "a variable of the agent, before its next tick",
    ---@param session cli.Listening
    words = function(session)
      return session.run and names(session.run:blackboard()) or {}
    end,
    ---@param session cli.Listening
    run = function(_, text, session)
      local track = track_of(session)
      for name, value in assignments(text, track:blackboard(), "variable", "blackboard") do
        cli.check(track:set(name, value))
      end
    end,
  },
  {
    name = "send",
    takes = 'EVENT [{"FIELD": VALUE}]',
    does = "send the agent an event or a message",
    ---@param session cli.Listening
    run = function(_, text, session)
      local name, fields = text:match "^([^{]-)%s*({.*)$"
      cli.check((name or text) ~= "", 'send what? (write: send hit {"amount": 3})')
      fields = fields and cli.check(json.parse_line(fields))
      cli.check(track_of(session):send(expressions.unquote(name or text), fields))
    end,
  },
  {
    name = "tune",
    takes = "[NAME VALUE, ...]",
    does = "change a constant for all agents with this behaviour; alone, list",
    words = constant_names,
    ---@param session cli.Listening
    run = function(track, text, session)
      if text == "" then
        return show.constants(constants(session))
      end
      for name, value in assignments(text, constants(session), "constant", "tune") do
        cli.check(session.link:tune(track.name, name, value))
      end
    end,
  },
  {
    name = "keep",
    takes = "[NAME]",
    does = "save a tuned constant in the repository, or all",
    words = constant_names,
    ---@param session cli.Listening
    run = function(_, text, session)
      local name = text ~= "" and expressions.unquote(text) or nil
      local kept = cli.check(session.link:keep(track_of(session).name, name))
      show.line("%s", kept[1] and "kept " .. table.concat(kept, ", ") or "nothing is tuned")
    end,
  },
  {
    name = "revert",
    takes = "[NAME]",
    does = "give the game a constant's saved value again, or all",
    words = constant_names,
    ---@param session cli.Listening
    run = function(_, text, session)
      cli.check(session.link:revert(track_of(session).name, text ~= "" and expressions.unquote(text) or nil))
    end,
  },
  {
    name = "record",
    takes = "FILE",
    does = "write what has been recorded so far, for --log",
    ---@param session cli.Listening
    run = function(_, text, session)
      local path, track = expressions.unquote(text), track_of(session)
      cli.check(path ~= "", "record where? (write: record FILE)")
      cli.check(not files.mode(path), path .. ": it exists already (choose another name, or delete it)")
      cli.check(session.link:save(path))
      show.line("saved %s in %s", words.counted(track:length() - track.first, "tick"), path)
    end,
  },
}

for _, verb in ipairs(M.verbs) do
  verb.only, verb.talks, verb.alone = "game", true, true
end

return M
