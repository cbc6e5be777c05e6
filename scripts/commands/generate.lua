local cli = require "cli"
local generators = require "boceto.generators"
local json = require "boceto.json"
local repository = require "boceto.repository"
local scripts = require "boceto.scripts"
local tables = require "boceto.tables"
local watch = require "cli.watch"

---@param target string
---@param repo? boceto.Repository
---@return string
local function help_for(target, repo)
  local declared = cli.check(generators.describe(target, repo))
  local heading = cli.align({ { target .. ": " .. (declared.description or "a generator") } })[1]
  local rows = tables.map(tables.keys(declared.options or {}), function(name)
    local option = declared.options[name]
    local default = option.default == nil and "" or (" (default: %s)"):format(option.default)
    return { " ", ("--set %s=<%s>"):format(name, option.type), (option.description or "") .. default }
  end)
  return heading .. "\n" .. (rows[1] and table.concat(cli.align(rows), "\n") or "   It declares no options.")
end

---Generates once, and reports.
---@param args table
---@param repo boceto.Repository
---@param options table<string, string>
---@return integer? status, string? message
local function generate(args, repo, options)
  local files, message = repo:generate(args.target, args.name, options)
  if not files then
    return nil, message
  end
  local origin = json.encode { args.target, args.name, options }
  local paths, changed, obsolete =
    repo:write_generated(files, args.output, { force = args.force, check = args.check, origin = origin })
  if not paths then
    return nil, tostring(changed)
  end
  ---@cast changed string[]
  ---@cast obsolete string[]
  for _, path in ipairs(obsolete) do
    cli.warn(path .. ": is no longer generated (delete it)")
  end
  local shown = (args.check or args.watch) and changed or paths
  if args.json then
    cli.json(shown)
  elseif shown[1] then
    cli.print(table.concat(shown, "\n"))
  end
  if args.check and changed[1] then
    return nil, ("%d of %d missing or stale (generate again without --check)"):format(#changed, #paths)
  elseif #changed < #paths then
    cli.warn(("%d of %d already up to date"):format(#paths - #changed, #paths))
  end
  return args.check and obsolete[1] and 1 or 0
end

---@type boceto.Command
return {
  description = "Generate code from behaviours.",
  details = "It writes all the files or none, leaves unchanged ones alone, and prints their paths.\n"
    .. "'boceto generator list' shows the targets, and 'boceto generate TARGET --help' the options of one.",
  example = "boceto -C repositories/soccerbots generate sbtournament Center --set package=red --set class=Team",
  repository = true,
  json = true,
  arguments = function(parser)
    parser:argument("target", "The generator.")
    parser:argument("name", "A behaviour."):args "+"
    parser
      :option("-o --output", "Where to write. By default, the repository's generated/.")
      :argname "<folder>"
    parser:option("--set", "An option of the generator."):argname("<key=value>"):count "*"
    parser:flag("--force", "Also replace files that Boceto did not write, or that were edited since.")
    parser:mutex(
      parser:flag("--check", "Write nothing. Print the missing or stale files, and exit 1 if there are any."),
      parser:flag("--watch", "Generate again whenever a behaviour, the game model or a generator changes.")
    )
  end,
  help = function(args, repo)
    return args.target and help_for(args.target, repo)
  end,
  run = function(args, repo)
    local options = cli.settings(args.set)
    -- Any of them may be extended or required by the target.
    cli.announce(scripts.list("generators", repo))
    if not args.watch then
      return generate(args, repo, options)
    end
    cli.warn(("watching %s (Ctrl-C ends it)"):format(repo.path))
    watch.forever(repo, function()
      local fresh <close>, message = repository.open(repo.path) -- the game model is read on opening
      if fresh then
        message = select(2, generate(args, fresh, options))
      end
      if message then
        cli.warn(message)
      end
      io.stdout:flush()
    end)
  end,
}
