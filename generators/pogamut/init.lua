-- A team of Unreal Tournament 2004 bots for Pogamut 3: see docs/targets/pogamut.md.
local code = require "kit.code"
local controller = require "pogamut.controller"
local kit = require "kit"
local launcher = require "pogamut.launcher"
local source = require "java.source"

local SOURCES = "src/main/java/"

-- A bot's agent is stopped when it dies, and ticked again in its next life.
---@type kit.Supply
local RESPAWNING = { name = "respawning", needs = {} }
function RESPAWNING.lower(_, program)
  for _, entry in ipairs(program.entries) do
    if entry.name == "stop" then
      entry.body = code.block(entry.body, code.assign(program.stopped, false))
    end
  end
end

---@param job kit.Job
---@return table<string, string>
local function generate(job)
  local classes, all = kit.files(job)
  local files = {}
  local function add(texts)
    for path, text in pairs(texts) do
      files[SOURCES .. path] = text
    end
  end
  add(classes)
  for class, template in pairs(controller) do
    add(source.file(job, class, template(all)))
  end
  if job.options.launcher then
    source.require_bodies(all, "pogamut", "give it one, or set launcher=false")
    add(source.file(job, "Launcher", launcher.class(all)))
    files["pom.xml"] = launcher.pom(job.options.package)
  end
  return files
end

---@type kit.Generator
return {
  description = "A team of Unreal Tournament 2004 bots for Pogamut 3, as a Maven project",
  interface = 1,
  extends = "java",
  options = {
    package = { type = "string", default = "bots", description = "The package; empty for none." },
    launcher = {
      type = "boolean",
      default = true,
      description = "Write Launcher and pom.xml, for which everything in use needs a body.",
    },
  },
  owner = { type = "Bot", name = "bot", agent = "Bot.Agent" },
  language = kit.extend(require "java", { supplies = { RESPAWNING } }),
  generate = generate,
}
