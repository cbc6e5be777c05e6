-- A Unity package with a component for each behaviour: see docs/targets/unity.md.
local component = require "unity.component"
local csharp = require "csharp"
local kit = require "kit"
local package = require "unity.package"
local source = require "csharp.source"

local FOLDER = "Runtime/"

---@param job kit.Job
---@return table<string, string>
local function generate(job)
  local classes, all = kit.files(job)
  for _, unit in ipairs(all.units) do
    local name, text = component(unit, job)
    classes[name .. ".cs"] = text
  end
  for name, template in pairs(package.classes) do
    classes[name .. ".cs"] =
      source.file(template(all), { options = job.options, preamble = "using UnityEngine;" })
  end
  local assembly = job.options.namespace ~= "" and job.options.namespace or "Behaviours"
  local files = {
    ["package.json"] = package.manifest { assembly = assembly },
    [FOLDER .. assembly .. ".asmdef"] = package.assembly { assembly = assembly },
  }
  local is_link = { ["BocetoLink.cs"] = true }
  for _, twin in ipairs(all.twins) do
    is_link[twin.name .. ".cs"] = true
  end
  for path, text in pairs(classes) do
    files[FOLDER .. path] = is_link[path] and ("#if %s\n%s#endif\n"):format(package.LINKED, text) or text
  end
  return files
end

---@type kit.Generator
return {
  description = "A Unity package with a component for each behaviour",
  interface = 1,
  extends = "csharp",
  language = kit.extend(csharp, {
    reserved = { members = "AgentBase" },
    supplies = { kit.notices },
    syntax = {
      notice = function(what, label)
        return ("(game as AgentBase)?.state%s.Invoke(%s)"):format(kit.identifiers.pascal(what), label)
      end,
    },
  }),
  generate = generate,
}
