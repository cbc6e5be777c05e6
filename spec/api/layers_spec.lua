require "boceto" -- which finds its modules
local support = require "spec.support"
local tables = require "boceto.host.tables"

-- Each may use itself and those before it.
local LAYERS = "core host behaviour solver store run search check generate reuse refactor debug live play import "
  .. "repository init tools"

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

  it("are all that commands and routes use, and only where they are public", function()
    local faults, faces =
      {}, sources("scripts/boceto", "scripts/editor", "-name", "page", "-prune", "-o", "-print")
    for _, path in ipairs(tables.keys(faces)) do
      for name in required(faces[path]) do
        local is_private = name:find "^boceto%." and not name:find "^boceto%.tools%."
        local reads_annotations = path:find "/cli/manual/" and name == "boceto.host.methods"
        faults[#faults + 1] = is_private and not reads_annotations and path .. " requires " .. name or nil
      end
      for _, field in ipairs { "held", "scope", "stored", "loaded", "index", "chart", "moments" } do
        for _, object in ipairs { "repo", "view", "run", "log", "debugger", "timeline" } do
          faults[#faults + 1] = faces[path]:find(("%%f[%%w_]%s%%.%s%%f[^%%w_]"):format(object, field))
              and path .. " reads " .. field
            or nil
        end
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
