local dkjson = require "dkjson"
local installed = require "spec.support.installed"
local support = require "spec.support"

describe("#plain a game that adds Boceto's folder", function()
  local function build_with(...)
    return installed.build_games {
      "-DCHECKOUT=" .. support.root,
      "-DCMAKE_DISABLE_FIND_PACKAGE_Lua=ON",
      "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
      ...,
    }
  end

  local function command_for(build, file)
    for _, entry in ipairs(dkjson.decode(support.read(build .. "/compile_commands.json"))) do
      if entry.file:sub(-#file) == file then
        return entry.command
      end
    end
  end

  it("gets the core with no Lua, and keeps its own flags and settings", function()
    local build = build_with "-DLIBRARIES=core;shared"
    installed.reads_a_behaviour(build .. "/tool_core")
    installed.reads_a_behaviour(build .. "/tool_shared")
    assert.matches('^%S+ +%-I%S[^\n]-/core/include%"? +%-o ', command_for(build, "/tool.c"))
    local cache = support.read(build .. "/CMakeCache.txt")
    assert.matches("\nCMAKE_BUILD_TYPE:STRING=\n", cache)
    assert.not_matches("\nBOCETO_", cache)
    assert.not_matches("\nCMAKE_PROJECT_VERSION", cache)

    support.output { "cmake", "--install", build, "--prefix", build .. "/installed" }
    assert.is_false(support.exists(build .. "/installed"))
  end)

  it("gets the runtime with no libxml2, and with exact arithmetic whatever its flags", function()
    local build = build_with("-DCMAKE_DISABLE_FIND_PACKAGE_LibXml2=ON", "-DCMAKE_C_FLAGS=-ffast-math")
    installed.plays_striker(build .. "/game")
    assert.matches(
      "%-ffast%-math .*%-fno%-fast%-math %-ffp%-contract=off",
      command_for(build, "/runtime/tick.c")
    )
  end)
end)
