local conformance = require "spec.support.conformance"
local support = require "spec.support"

local PAGE = support.read "docs/tutorial-generator.md"

local function game_with_perl(change)
  local folder, scripts = support.temp_folder() .. "/game", {}
  support.output { support.program, "init", folder }
  for path, text in PAGE:gmatch "```lua\n%-%- (generators/[%w/]+%.lua)[^\n]*\n(.-)```" do
    scripts[path] = (scripts[path] or "") .. text
    support.write(folder .. "/" .. path, (scripts[path]:gsub("switch = false,", "%0" .. (change or ""))))
  end
  return folder
end

describe("#plain the tutorial's generator", function()
  it("acts as the runtime does", function()
    conformance.check("perl", { "--trust" }, { cwd = game_with_perl(), count = 30 })()
  end)

  it("writes the package that the page says", function()
    local folder = game_with_perl()
    assert.equal(0, support.boceto({ "generate", "perl", "Striker" }, { cwd = folder }).status)
    support.output { "perl", "-c", folder .. "/generated/BehaviourStriker.pm" }
  end)

  it("fails with the fault that the page plants, as the page shows", function()
    local folder = game_with_perl((PAGE:match "add `(.-)` to `syntax`":gsub("%%", "%%%%")))
    local result = support.boceto(
      { "generator", "test", "perl", "--trust", "--no-fixed", "--count", "20" },
      { cwd = folder }
    )
    assert.equal(1, result.status)
    assert.equal(PAGE:match "```\n(perl: FAILED.-)```", result.stdout)
  end)
end)
