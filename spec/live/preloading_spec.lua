-- A generator that is loaded ahead of a save.
local generators = require "boceto.generate.generators"
local live = require "spec.support.live"
local sandbox = require "boceto.host.sandbox"
local support = require "spec.support"

describe("a preloaded generator #plain", function()
  it("serves one job, with the same files", function()
    local repo <close> = live.repository()
    local expected = assert(repo:generate("love", "Guard", { link = true }))
    generators.preload("love", repo)
    local new = spy.on(sandbox, "new")
    finally(function()
      new:revert()
    end)
    for made = 0, 1 do
      assert.same(expected, repo:generate("love", "Guard", { link = true }))
      assert.equal(made, #new.calls)
    end
  end)

  it("gives way to a user's own, as that is now", function()
    local repo <close> = live.repository()
    for _, text in ipairs { "first", "second" } do
      generators.preload("love", repo)
      local source = ("return { generate = function() return { a = %q } end }"):format(text)
      support.write(repo.path .. "/generators/love.lua", source)
      assert.same({ a = text }, repo:generate("love", "Guard"))
    end
  end)
end)
