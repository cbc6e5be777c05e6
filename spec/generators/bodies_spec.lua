-- How the kit reads bodies in a language whose words are not C's.
local support = require "spec.support"

package.path = ("%s/generators/?.lua;%s/generators/?/init.lua;%s"):format(
  support.root,
  support.root,
  package.path
)
local bodies = require "kit.bodies"

local function pascal(tail, ignores_case)
  return {
    ignores_case = ignores_case,
    names = { default = "pascal" },
    syntax = { ["return"] = "Exit(%s);", tail = tail, ["if"] = "if %s then begin", ["end"] = "end;" },
  }
end

describe("a body #plain", function()
  local EXITS, ASSIGNS, ANY_CASE = pascal "Exit(%s);", pascal "Result := %s;", pascal("Result := %s;", true)

  it("reads `first` as the language spells a parameter", function()
    assert.is_true((bodies.traits("if First then Go;", EXITS)))
    assert.is_true((bodies.traits("Fresh := Ready and First;", EXITS)))
    assert.is_false((bodies.traits("Go(List.First);", EXITS)))
    assert.is_true(bodies.misnames("if first then Go;", EXITS, "first", "First"))
    assert.is_false(bodies.misnames("if first then Go;", ANY_CASE, "first", "First"))
    assert.is_true((bodies.traits("if FIRST then Go;", ANY_CASE)))
  end)

  it("gives a value by the language's own word", function()
    assert.same({ false, true }, { bodies.traits("Exit(Running);", EXITS) })
    assert.same({ false, true }, { bodies.traits("result := running;", ANY_CASE) })
    assert.same({ false, false }, { bodies.traits("Game.Result := Running;", ASSIGNS) })
    assert.equal("Exit(X);", bodies.sensor("Exit(X);", ASSIGNS, "Result := %s;"))
    assert.equal("Result := X;", bodies.sensor("Result := X;", ASSIGNS, "Result := %s;"))
  end)

  it("gives no status on the paths where it names none", function()
    assert.equal(
      "if Done then Exit(None);\nExit(Running);",
      bodies.with_result("if Done then Exit;\nExit(Running);", EXITS, "None")
    )
    assert.equal(
      "Result := None;\nif Far then Result := Running;",
      bodies.with_result("if Far then Result := Running;", ASSIGNS, "None")
    )
    assert.matches("\nend;\nExit%(None%);$", bodies.with_result("while Far do Exit(Running);", EXITS, "None"))
  end)
end)
