-- Runs the example of each page in docs/targets. A block that opens with ```LANGUAGE title="PATH" is a
-- file. In a ```console block, a line after "$ " is a command, and the others are what it prints.
-- The commands run in a folder that holds those files and the repository that guard.lua makes.
local support = require "spec.support"

local PAGES = support.root .. "/docs/targets/"

local function example_of(page)
  local files, commands, printed = {}, {}, {}
  for heading, text in page:gmatch "\n```(%w[^\n]*)\n(.-\n)```" do
    local path = heading:match 'title="(.-)"'
    if path then
      files[path] = text
    end
    for line in (heading == "console" and text or ""):gmatch "[^\n]*\n" do
      table.insert(line:find "^%$ " and commands or printed, (line:gsub("^%$ ", "")))
    end
  end
  return files, table.concat(commands), table.concat(printed)
end

describe("the example of", function()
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
