require "boceto"

local annotations = require "cli.manual.annotations"
local pages = require "cli.manual.pages"

describe("the manual", function()
  it("reads types with spaces, several results and continued remarks", function()
    local class, method = table.unpack(annotations.read [[
---A thing.
---@class my.Thing: my.Base
---@field each? fun(a: integer, b: string): table<string, any>?, string? hears all
---@field package secret integer
local Thing = {}

---Does it.
---@param options? { k?: integer, j: "a b" } how
---and why
---@return true? ok, string? message if not
function Thing:go(options) end
]])
    assert.same(
      { "class", "my.Thing", "my.Base", "A thing." },
      { class.kind, class.name, class.type, class.text }
    )
    local each = "fun(a: integer, b: string): table<string, any>?, string?"
    assert.same({ { name = "each", optional = true, type = each, text = "hears all" } }, class.fields)
    assert.equal("thing:go(options?)", pages.heading(method))
    assert.same(
      { '{ k?: integer, j: "a b" }', "how and why" },
      { method.params[1].type, method.params[1].text }
    )
    assert.same(
      { { type = "true?", name = "ok", text = "" }, { type = "string?", name = "message", text = "if not" } },
      method.returns
    )
  end)
end)
