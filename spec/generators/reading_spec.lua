-- What a reader of the examples' generated code would take for machine-made.
local boceto = require "boceto"
local support = require "spec.support"

local function guard(target)
  local repo <close> = assert(boceto.open(support.copy(support.root .. "/repositories/stealth")))
  for name, text in pairs(assert(repo:generate(target, "Guard"))) do
    if name:lower():find "guard" then
      return text
    end
  end
end

describe("the generated Guard #plain", function()
  local rust, lua
  lazy_setup(function()
    rust, lua = guard "rust", guard "lua"
  end)

  it("numbers no name", function()
    assert.is_nil(rust:match "[%a_]+_%d+%f[^%w_]")
    assert.is_nil(lua:match "[%a_]+_%d+%f[^%w_]")
  end)

  it("names the keys and the addresses of what is saved", function()
    assert.matches("fact(saved, STOPPED_KEY)", rust, 1, true)
    assert.is_nil(rust:match "saved, %d%d%d")
    assert.is_nil(rust:match "saved%[%d+%]")
    assert.is_nil(rust:match "numbers%[%d+%]")
  end)

  it("keeps no working value of loading in its state", function()
    assert.not_matches("_field:", rust:match "pub struct GuardAgent %b{}")
  end)

  it("ends a range with one limit at infinity", function()
    assert.matches("value >= 1.0 and value < math.huge", lua, 1, true)
  end)

  it("has a long test's brace below it in Rust, and a line for each of many arguments", function()
    assert.matches("\n +&& [^\n{]+\n +{\n", rust)
    assert.matches("game%.walk%(\n +!self%.legs_acting,\n", rust)
    for line in rust:gmatch "[^\n]+" do
      assert.is_true(#line <= 100, line)
    end
  end)
end)
