local support = require "spec.support"

package.path = "generators/?.lua;generators/?/init.lua;" .. package.path

describe("#plain the kit's reference", function()
  local page = support.read "docs/kit.md"

  it("is what scripts/dev/reference writes", function()
    assert.equal(dofile "scripts/dev/kit_page.lua", page)
  end)

  it("has a row for every pattern, and a meaning in every row", function()
    for _, row in ipairs(require("kit.patterns").rows) do
      assert.matches(("\n| `%s` | %s | "):format(row[1], row[2]), page, 1, true)
    end
    assert.is_nil(page:gsub("### Families.-\n###", ""):match "[^\n]*| +|\n")
  end)

  it("has every field that `generator explain` shows", function()
    local missing = {}
    local function check(title, item)
      local section = assert(page:match("\n## " .. title .. "\n(.-)\n## "))
      for field in pairs(item) do
        missing[#missing + 1] = not section:find("\n| `" .. field .. "`", 1, true) and field or nil
      end
    end
    local arguments = { "generator", "explain", "lua", "Capture", "--json" }
    local unit =
      require("boceto.tools.json").decode(support.boceto(arguments, { cwd = "repositories/ctf" }).stdout)
    check("A unit", unit)
    check("A method", unit.entries[1])
    check("A declaration", unit.slots[1])
    check("A declaration", unit.constants[1])
    check("An enum", unit.enums[1])
    check("A table", unit.tables[1])
    check("A layout", unit.layout)
    assert.same({}, missing)
  end)
end)
