-- Small repositories for the specs of transactions.
local boceto = require "boceto"
local support = require "spec.support"

local M = {}

function M.machine(name, description)
  return boceto.machine { name = name, description = description, states = { { "Rest", action = "Wait" } } }
end

---Makes a repository with the behaviours B1 to Bcount and no journal, and gives its folder.
function M.new(count)
  local folder = support.temp_folder() .. "/game"
  local repo <close> = assert(boceto.create(folder, { actions = { "Wait" } }))
  assert(repo:transaction(function()
    for i = 1, count do
      assert(repo:save(M.machine("B" .. i, "old"), { warn = false }))
    end
  end))
  support.output { "rm", "-r", folder .. "/.boceto-journal" }
  return folder
end

---The bytes of every file, hidden or not, but those of the cache and the journal.
function M.contents(folder)
  local found = {}
  for _, inside in ipairs { "", "behaviours/" } do
    for _, name in ipairs(support.list(folder .. "/" .. inside)) do
      if name ~= "behaviours" and name ~= ".boceto" and name ~= ".boceto-journal" then
        found[inside .. name] = support.read(folder .. "/" .. inside .. name)
      end
    end
  end
  return found
end

---Describes a behaviour anew.
function M.describe(repo, name, description)
  local behaviour = assert(repo:get(name))
  behaviour.description = description
  return repo:save(behaviour, { warn = false })
end

return M
