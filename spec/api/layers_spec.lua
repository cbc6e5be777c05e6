require "boceto" -- which finds its modules
local support = require "spec.support"
local tables = require "boceto.host.tables"

-- Each may use itself and those before it.
local LAYERS = "core host behaviour solver store run search check generate reuse refactor debug play import "
  .. "repository init"

local function sources(...)
  local found = {}
  for path in support.output({ "find", ... }):gmatch "([^\n]*%.lua)\n" do
    found[path] = support.read(path):gsub("%-%-[^\n]*", "")
  end
  assert.is_true(#tables.keys(found) > 5)
  return found
end

local function required(source)
  return source:gmatch 'require%s*%(?%s*"([%w_.]+)"[^\\]' -- not in the text of a chunk
end

describe("the layers #plain", function()
  local library = sources "bindings/boceto"

  it("each use only those above them", function()
    local rank, faults = {}, {}
    for layer in LAYERS:gmatch "%S+" do
      rank[layer] = #tables.keys(rank)
    end
    for _, path in ipairs(tables.keys(library)) do
      local own = assert(rank[path:match "^bindings/boceto/(%w+)"], path)
      for name in required(library[path]) do
        local layer = name == "boceto" and "init" or name:match "^boceto%.(%w+)"
        local is_above = layer and rank[layer] > own or name:find "^cli%f[^%w]" or name:find "^editor%."
        faults[#faults + 1] = is_above and path .. " requires " .. name or nil
      end
    end
    assert.same({}, faults)
  end)

  it("require no module for what loading it does", function()
    for path, source in pairs(library) do
      assert.is_nil(source:match "\nrequire[^\n]*", path)
    end
  end)

  it("give a repository each method that a module has for it, and change none as they load", function()
    local repo <close> = assert(require("boceto").create(support.temp_folder() .. "/game"))
    local defined, listed = {}, {}
    for path, source in pairs(library) do
      for name in source:gmatch "\nfunction Repository:([%w_]+)" do
        assert.matches("\nlocal Repository = {}\n", source, 1, true, path)
        defined[name] = true
      end
    end
    for name in pairs(getmetatable(repo).__methods) do
      listed[name] = true
    end
    assert.same(defined, listed)
  end)
end)
