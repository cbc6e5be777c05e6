local boceto = require "boceto"
local cli = require "cli"
local files = require "boceto.tools.files"
local generating = require "boceto.tools.generating"
local layout = require "boceto.tools.layout"
local strings = require "boceto.tools.strings"

local EXTENSION = ".boc"

---Stops unless the path is free, or holds a compiled behaviour that this Boceto can read.
---@param path string
---@param force? boolean any file will do, but for one of a later format
local function check_replaceable(path, force)
  local bytes = files.mode(path) and cli.check(files.read_regular(path))
  if not bytes or bytes == "" then
    return
  end
  local program, message, code = boceto.program(bytes)
  local fault = code == "version" and message or "is not a compiled behaviour (move it away, or use --force)"
  cli.check(program or force and code ~= "version", ("%s: %s"):format(path, fault))
end

---The name of a behaviour's file in a folder. It stops if that is another behaviour's, even by its case.
---@param program boceto.Program
---@param folder string
---@param force? boolean
---@return string
local function name_in(program, folder, force)
  local name = program.name:gsub('[%c/\\:*?"<>|]', "_"):gsub("^%.", "_") .. EXTENSION
  name = layout.unportable(name) and "_" .. name or name
  for _, entry in ipairs(not force and files.list(folder) or {}) do
    local path = files.join(folder, entry)
    local other = strings.fold(entry) == strings.fold(name) and boceto.program(files.read_regular(path) or "")
    if other and other.name ~= program.name then
      cli.stop(("%s: holds '%s' (delete it, or name another file with -o)"):format(path, other.name))
    end
  end
  return name
end

---Writes a compiled behaviour to the file given, or else into the repository's generated/.
---@param repo boceto.Repository
---@param program boceto.Program
---@param output? string
---@param force? boolean
---@return string path
local function write(repo, program, output, force)
  local folder, name
  if output and output ~= "" and not output:find "/$" and files.mode(output) ~= "directory" then
    folder, name = files.split(output)
  else
    folder = cli.check(generating.folder(repo, output))
    name = name_in(program, folder, force)
    output = files.join(folder, name)
  end
  check_replaceable(output, force)
  local set = files.changes(folder)
  set:write(name, program.bytes)
  cli.check(set:commit_in_turn())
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
    local output =
      parser:option("-o --output", "A file or a folder. By default, the repository's generated/NAME.boc.")
    output:argname("<path>").completes = "file"
    parser:flag("--force", "Also replace a file that is not a compiled behaviour.")
  end,
  run = function(args, repo)
    local program = cli.check(repo:compile(args.name))
    local path = write(repo, program, args.output, args.force)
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
