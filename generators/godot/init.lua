-- A Godot add-on with a node for each behaviour: see docs/targets/godot.md.
local addon = require "godot.addon"
local gdscript = require "gdscript"
local kit = require "kit"
local node = require "godot.node"

local FOLDER = "addons/boceto/"

---@param job kit.Job
---@return table<string, string>
local function generate(job)
  if job.options.version ~= 3 and job.options.version ~= 4 then
    kit.refuse(("there is no add-on for Godot %d (set version to 3 or 4)"):format(job.options.version))
  end
  local scripts, all = kit.files(job)
  for _, unit in ipairs(all.units) do
    local name, text = node.script(unit, job)
    scripts[name .. ".gd"] = text
  end
  for path, template in pairs(addon) do
    scripts[path] = template(all, { old = job.options.version == 3 })
  end
  local files = {}
  for path, text in pairs(scripts) do
    files[FOLDER .. path] = text
  end
  return files
end

---@type kit.Generator
return {
  description = "A Godot add-on with a node for each behaviour",
  interface = 1,
  extends = "gdscript",
  options = { version = { type = "integer", default = 4, description = "Godot's: 3 or 4." } },
  -- An agent calls its node through methods of its own, so a reloaded one needs nothing new of the node.
  language = kit.extend(gdscript, {
    reserved = { units = "navigation_behaviour" }, -- Godot has a NavigationAgent
    supplies = { kit.notices },
    syntax = { ask = "__%s(%s)", ask_halt = "__%s(%s)", notice = 'game.emit_signal("state_%s", %s)' },
    files = function(unit, job)
      if unit.link then
        unit.link.needs = node.needs(unit, job)
      end
      local path, text = next(gdscript.language.files(unit, job))
      return { [path] = text .. node.bridges(unit, job) }
    end,
  }),
  generate = generate,
}
