local cli = require "cli"
local scripts = require "boceto.scripts"

---@param settings string[]
---@return table<string, string>
local function options_from(settings)
  local options = {}
  for _, setting in ipairs(settings) do
    local key, value = setting:match "^%s*([^=]-)%s*=%s*(.-)%s*$"
    if not key or key == "" then
      cli.stop(("boceto: --set takes KEY=VALUE, not '%s'"):format(setting), 2)
    end
    options[key] = value
  end
  return options
end

---@type boceto.Command
return {
  description = "Generate code from behaviours.",
  details = "It writes all the files or none, leaves unchanged ones alone, and prints their paths.\n"
    .. "'boceto generator list' shows the targets and their options.",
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
  end,
  run = function(args, repo)
    local options = options_from(args.set)
    -- Any of them may be extended or required by the target.
    for _, script in ipairs(scripts.list("generators", repo)) do
      local announcement = scripts.announcement(script)
      if announcement then
        cli.warn(announcement)
      end
    end
    local files = cli.check(repo:generate(args.target, args.name, options))
    local paths, changed = cli.check(repo:write_generated(files, args.output))
    if args.json then
      cli.json(paths)
    elseif paths[1] then
      cli.print(table.concat(paths, "\n"))
    end
    if #changed < #paths then
      cli.warn(("%d of %d already up to date"):format(#paths - #changed, #paths))
    end
  end,
}
