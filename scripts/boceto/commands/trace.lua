local cli = require "cli"
local files = require "boceto.tools.files"
local json = require "boceto.tools.json"
local words = require "cli.words"

---@param path string
---@return file*
local function open(path)
  local file, cause = io.open(path, "rb")
  return file or cli.check(files.failure(path, "read", cause))
end

---@param tick boceto.Tick
---@return string[]
local function row(tick)
  local actions = table.concat(tick.actions, ", ")
  if tick.halted and tick.halted[1] then
    actions = ("%s (halted %s)"):format(actions, table.concat(tick.halted, ", "))
  end
  return {
    tick.tick,
    actions == "" and "-" or actions,
    tick.active[1] and words.leaves(tick.leaves) or tick.status,
  }
end

---@type boceto.Command
return {
  description = "Run a behaviour on scripted sensor values, without the game.",
  details = [[
The inputs are JSON Lines, an object a tick. A sensor starts false or 0, and keeps its value until
it is set again. Keys that begin with $ script the rest:
  "$dt": 50                              milliseconds a tick, at first 100
  "$results": {"Kick": "failure"}        what an action returns from now on
  "$outputs": {"Look": {"distance": 2}}  what it writes to its outputs
  "$after": {"1": {"near": true}}        what changes after the tick's first call
  "$state": {"clock": 5200}              the agent's memory, to start in mid-run
  "$variables": {"ammo": 3}              sets variables
  "$constants": {"speed": 3}             sets constants
  "$events": ["alarm", {"hit": {"amount": 12}}]  sends events and messages]],
  example = [[printf '{}\n{"canKick": true}\n{}\n' | boceto -C repositories/soccerbots trace KickBall --inputs -]],
  repository = true,
  json = true,
  arguments = function(parser)
    parser:argument("name", "A behaviour's name.")
    parser:option("--inputs", "The file of inputs, or - for standard input."):argname("<file>"):count(1)
    parser:option("--seed", "The seed of random choices.", "1"):argname("<n>"):convert(cli.seed)
    parser
      :option("--log", "Write every enter, exit, halt and transition there, with its reason.")
      :argname "<file>"
  end,
  run = function(args, repo)
    local tracer = cli.check(repo:tracer(args.name))
    local source <close> = args.inputs ~= "-" and open(args.inputs) or nil
    if source and args.log and files.real_path(args.log) == files.real_path(args.inputs) then
      return nil, args.log .. ": the log would overwrite the inputs (give it another name)", "usage"
    end
    local log <close> = args.log and cli.check(files.stream(args.log, "log"))
    tracer.agent:seed(args.seed)
    tracer.agent.crowd:observe(log and function(_, line)
      log:write(line)
    end)

    local name, empty = source and args.inputs or "standard input", true
    local rows, failed = { { "tick", "ran", "then in" } }, nil
    for line, input, fault in json.each_line(source or io.stdin) do
      local tick, refusal
      empty = false
      if input then
        tick, refusal = tracer:step(input)
      end
      if not tick then
        failed = ("%s:%d: %s"):format(name, line, fault or refusal)
        break
      elseif args.json then
        cli.json(tick, { "tick", "actions", "active", "leaves", "status" })
        io.stdout:flush() -- another program may be waiting for this to write the next input
      else
        rows[#rows + 1] = row(tick)
      end
    end
    if empty then
      cli.warn(name .. ": no inputs, so no ticks (write {} for a tick in which nothing changes)")
    elseif rows[2] then
      cli.table(rows, { true })
    end
    cli.check(not failed, failed)
    if log then
      cli.check(log:close())
    end
  end,
}
