local changes = require "boceto.changes"
local cli = require "cli"
local files = require "boceto.files"
local layout = require "boceto.layout"

local here = files.split(select(2, ...))

local NEXT = [[
Made a repository in %s, with the game model %s and the behaviour Striker. Try:
  cd %s
  boceto show Striker
  boceto search 'Chase Ball --> ? : canKick'
  echo '{"canKick": true}' | boceto trace Striker --inputs -
  boceto generate sbtournament Striker]]

---A path as one word of the shell.
---@param path string
---@return string
local function word(path)
  path = path:gsub("^%-", "./-")
  return path:find "^[%w_./-]+$" and path or "'" .. path:gsub("'", [['\'']]) .. "'"
end

---@type boceto.Command
return {
  description = "Start a repository, with a small game model and one behaviour.",
  details = "The folder is made if it is missing. No file in it is overwritten.",
  example = "boceto init game",
  arguments = function(parser)
    parser:argument("folder", "Where to put it.")
  end,
  run = function(args)
    local folder = args.folder
    if args.repository and not folder:find "^/" then
      folder = files.join(args.repository, folder)
    end
    local model = cli.check(layout.new_model_file(folder))
    local set = changes.new(folder)
    set:write("behaviours/Striker.eco.xml", cli.check(files.read(here .. "/Striker.eco.xml")), false)
    set:write(model, cli.check(files.read(here .. "/game.gm.xml")), false)
    if not files.mode(files.join(folder, ".gitignore")) then
      set:write(".gitignore", "/.boceto/\n/.boceto-journal/\n", false)
    end
    cli.check(set:commit())
    cli.warn(NEXT:format(folder, model, word(folder)))
  end,
}
