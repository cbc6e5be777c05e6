local cli = require "cli"
local words = require "cli.words"

local NAMED = 10 -- agents of a log

---@param log boceto.Log
---@param following? boolean
---@return string
local function log_greeting(log, following)
  local agents = words.some(log.agents, NAMED)
  local advice = agents == "" and "it holds no whole line; --follow waits for the game"
    or "its agents are " .. agents
  cli.check(following or log:length() > 0, ("%s: nothing to replay (%s)"):format(log.path, advice))
  local others = log.agents[2] and (" (--agent chooses among %s)"):format(agents) or ""
  return ("%s of agent %d%s. Try 'step', 'why', 'follow' or 'help'."):format(
    words.counted(log:length(), "tick"),
    log.agent or 1,
    others
  )
end

---@type boceto.Command
return {
  description = "Step through a machine or a tree, and ask why it does what it does.",
  details = "At the prompt, 'help' lists the commands. They can also be piped in, one a line.",
  example = [[printf 'reach Kick\nwhy\ncoverage\n' | boceto -C repositories/soccerbots debug KickBall]],
  repository = true,
  arguments = function(parser)
    parser:argument("name", "A behaviour's name.")
    parser
      :option("--seed", "The seed of random choices and of made-up inputs.", "1")
      :argname("<n>")
      :convert(cli.seed)
    parser:mutex(
      parser:option("--inputs", "Step through trace's inputs, or a scenario."):argname "<file>",
      parser:option("--log", "Replay the observer's log from a game."):argname "<file>"
    )
    parser
      :option("--agent", "Which agent of the log, or member of the scenario's team.")
      :argname("<n>")
      :convert(cli.whole("--agent", 0))
    parser:flag("--follow", "Show the log's ticks as the game writes them.")
  end,
  run = function(args, repo)
    local debugging, terminal = require "cli.debugging", require "cli.terminal"
    cli.check(args.log or not args.follow, "--follow needs --log FILE", "usage")
    cli.check(args.log or args.inputs or not args.agent, "--agent needs --log FILE or --inputs FILE", "usage")
    local session, greeting
    if args.log then
      local log = cli.check(repo:open_log(args.name, args.log, { agent = args.agent }))
      session, greeting = { repo = repo, run = log, mode = "log" }, log_greeting(log, args.follow)
    else
      local debugger = cli.check(repo:debugger(args.name, { seed = args.seed }))
      local sensor = debugger:sensors()[1]
      local set = sensor and ("'set %s %s', "):format(sensor.name, sensor.value == false or 1) or ""
      session, greeting =
        { repo = repo, run = debugger, mode = "live" }, "Try " .. set .. "'step', 'why' or 'help'."
      if args.inputs then
        cli.check(debugger:load(args.inputs, { agent = args.agent }))
        greeting = ("Loaded %s%s. Try 'step', 'continue', 'why' or 'help'."):format(
          words.counted(debugger:length(), "tick"),
          debugger.member and (", as agent %d of a team"):format(debugger.member) or ""
        )
      end
    end
    if terminal.interactive then
      cli.warn(("Debugging %s. %s"):format(session.run.name, greeting))
    end
    if args.follow then
      session.run:go(math.max(0, session.run:length() - 1))
      if not debugging.perform(session, "follow", "") and not terminal.interactive then
        return 1
      end
    end
    return debugging.converse(session)
  end,
}
