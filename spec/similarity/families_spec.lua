local boceto = require "boceto"
local families = require "spec.support.families"

describe("a generated library", function()
  it("gives the same case whatever its size and the order of asking", function()
    local small, large = families.library(50, 3), families.library(5000, 3)
    large:flat(4000)
    assert.same(small:flat(42), large:flat(42))
    assert.not_same(small:flat(42), families.library(50, 4):flat(42))
  end)

  it("is the same on disk as in memory", function()
    local library = families.library(60, 2)
    local repo <close> = library:repository()
    assert.equal(60, #repo:names())
    for i = 1, library.size, 3 do
      assert.equal(0, boceto.distance(library:flat(i), assert(repo:get(library:name(i)))))
    end
  end)

  it("gives connected fragments of three to five states, with a label in ten blank", function()
    local blank, states = 0, 0
    for _, query in ipairs(families.library(2000):queries(500)) do
      local sketch, reached = query.sketch, { true }
      assert.is_true(#sketch.nodes >= 3 and #sketch.nodes <= 5)
      for _ in ipairs(sketch.nodes) do
        for _, edge in ipairs(sketch.edges) do
          local either = reached[edge.from] or reached[edge.to]
          reached[edge.from], reached[edge.to] = either, either
        end
      end
      for i, node in ipairs(sketch.nodes) do
        assert.is_true(reached[i])
        blank, states = blank + (#node.actions == 0 and 1 or 0), states + 1
      end
    end
    assert.near(0.1 + 0.8 * 0.03, blank / states, 0.03) -- some states are empty to begin with
  end)
end)
