-- Runs the example of each page in docs/targets.
-- The commands run in a folder that holds those files and the repository that guard.lua makes.
local example_of = require "spec.support.example"
local support = require "spec.support"

local PAGES = support.root .. "/docs/targets/"

describe("#plain the example of", function()
  for _, name in ipairs(support.list(PAGES)) do
    local files, commands, printed = example_of(name:find "%.md$" and support.read(PAGES .. name) or "")
    if commands ~= "" then
      it(name .. " prints what the page says", function()
        local options = { cwd = support.temp_folder(files) }
        options.env = { PATH = support.build .. "/bin:" .. os.getenv "PATH" }
        support.output({ support.program, "run", PAGES .. "guard.lua" }, options)
        assert.equal(printed, support.output({ "bash", "-e", "-o", "pipefail", "-c", commands }, options))
      end)
    end
  end
end)
