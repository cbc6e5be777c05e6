local changes = require "boceto.changes"
local cli = require "cli"
local files = require "boceto.files"
local outputs = require "boceto.output"

local EXTENSION = ".boc"

---Writes a compiled behaviour to the file given, or else into the repository's generated/.
---@param repo boceto.Repository
---@param program boceto.Program
---@param output? string
---@return string path
local function write(repo, program, output)
  local folder, name
  if output and output ~= "" and not output:find "/$" and files.mode(output) ~= "directory" then
    folder, name = files.split(output)
  else
    folder = cli.check(outputs.folder(repo, output))
    name = program.name:gsub('[%c/\\:*?"<>|]', "_"):gsub("^%.", "_") .. EXTENSION
    output = files.join(folder, name)
  end
  local set = changes.new(folder)
  set:write(name, program.bytes)
  cli.check(set:commit())
  return output
end

---@type boceto.Command
return {
  description = "Compile a behaviour into the bytes that the C runtime loads.",
  details = "The file holds all that the behaviour refers to. It prints the path; --json adds the sizes, and\n"
    .. "the sensors, events and actions that the game must give.",
  example = "boceto -C repositories/soccerbots compile Goalkeeper -o keeper.boc",
  repository = true,
  json = true,
  arguments = function(parser)
    parser:argument("name", "A behaviour.")
    parser
      :option("-o --output", "A file or a folder. By default, the repository's generated/NAME.boc.")
      :argname "<path>"
  end,
  run = function(args, repo)
    local program = cli.check(repo:compile(args.name))
    local path = write(repo, program, args.output)
    if not args.json then
      return cli.print(path)
    end
    cli.json({
      path = path,
      size = #program.bytes,
      agent_size = program.agent_size,
      sensors = program.sensors,
      events = program.events,
      actions = program.actions,
    }, { "path", "size", "agent_size", "sensors", "events", "actions" })
  end,
}
