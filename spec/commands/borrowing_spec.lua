local dkjson = require "dkjson"
local support = require "spec.support"

describe("#plain a command with --in", function()
  local folder

  local function boceto(...)
    return support.boceto { "-C", folder, ... }
  end

  lazy_setup(function()
    folder = support.temp_folder() .. "/game"
    support.output { support.program, "init", folder, "--from", "empty" }
  end)

  it("is pointed to when the repository's own hits are poor", function()
    for _, command in ipairs { "search", "adapt" } do
      assert.matches(
        "closer ones: Patrolling Guard.*add %-%-in patterns",
        boceto(command, "patrol --> chase --> attack").stderr
      )
    end
    assert.equal("", boceto("search", "patrol --> chase", "--json").stderr)
  end)

  it("gives the mapping as JSON, and writes nothing without --save", function()
    local result =
      boceto("adapt", "?", "--in", "patterns", "--from", "Companion", "--map", "Attack = Bite", "--json")
    local borrowed = dkjson.decode(result.stdout).borrowed
    assert.equal(
      "Bite",
      require("boceto.reuse.borrowing.translation").dictionary(borrowed.mapping)("action", "Attack").to
    )
    assert.matches("^tests/companion/", borrowed.scenarios[1].file)
    assert.is_false(support.exists(folder .. "/behaviours"))
  end)

  it("refuses what it cannot read", function()
    for message, words in pairs {
      ["--map needs --in"] = { "--map", "A=B" },
      ["'A' is not a mapping"] = { "--in", "patterns", "--map", "A" },
      ["'A' is mapped twice"] = { "--in", "patterns", "--map", "A=B", "--map", "A=C" },
      ["no library 'nowhere'"] = { "--in", "nowhere" },
    } do
      local result = boceto("adapt", "?", table.unpack(words))
      assert.matches(message, result.stderr, 1, true)
      assert.not_equal(0, result.status)
    end
  end)
end)
