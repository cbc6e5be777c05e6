-- What a drawing keeps beside its meaning: `layout` and `notes`, and a node's `disabled`.
local boceto = require "boceto"
local support = require "spec.support"

local FILE = "spec/frozen/1.1/merged/behaviours/Sketched.eco.xml"

describe("a drawing's own fields #plain", function()
  local repo, sketched

  before_each(function()
    repo = assert(boceto.create(support.temp_folder() .. "/game", { actions = { { name = "Eat" } } }))
    sketched = assert(boceto.load(FILE))
  end)
  after_each(function()
    repo:close()
  end)

  it("are read from a file, and written to one", function()
    assert(repo:save(sketched))
    local again = assert(repo:get "Sketched")
    assert.same({ k1 = "Ask about\nthe pause" }, again.notes)
    assert.same({ any = "0,90", ["note.k1"] = "40,-60" }, again.layout)
    assert.same({ label = "0,-20", bends = "-30,40 30,40" }, again.transitions[1].layout)
    assert.is_true(again:state("Busy").tree.children[1].disabled)
    assert.is_true(again:state("Rest").actions[1].disabled)
  end)

  it("survive an edit of the outline, which shows no layout", function()
    local outline = tostring(sketched)
    assert.not_matches("40", outline)
    local edited =
      assert(repo:parse(outline:gsub("Ask about", "Settle"):gsub("200", "300"), { over = sketched }))
    assert.same({ k1 = "Settle\nthe pause" }, edited.notes)
    assert.same(sketched.layout, edited.layout)
    assert.same(sketched.transitions[1].layout, edited.transitions[1].layout)
    assert.is_true(edited:state("Busy").tree.children[1].disabled)
  end)

  it("merge by key, and only notes conflict", function()
    local ours, theirs = sketched:copy(), sketched:copy()
    ours.layout.any, theirs.layout.any, theirs.transitions[1].layout.label = "1,1", "2,2", "3,3"
    ours.notes.k1, theirs.notes.k1, theirs.notes.k2 = "Ours", "Theirs", "New"
    local merged, conflicts = assert(boceto.merge(sketched, ours, theirs))
    assert.same({ "1,1", "3,3" }, { merged.layout.any, merged.transitions[1].layout.label })
    assert.same({ k1 = "Ours", k2 = "New" }, merged.notes)
    assert.same({ 1, "notes.k1" }, { #conflicts, conflicts[1].field })
  end)

  it("differ by their notes, and not by their layout", function()
    local other = sketched:copy()
    other.layout.any, other.transitions[1].layout = "5,5", nil
    assert.same({}, boceto.diff(sketched, other))
    other.notes.k1 = "Settled"
    assert.equal(1, #boceto.diff(sketched, other))
  end)

  it("stay in a sketch that is completed from another behaviour", function()
    assert(repo:declare { sensors = { { "hungry", "boolean" } }, actions = { "Nap" } })
    assert(repo:save(assert(repo:parse "machine Day\n  Nap\n    --> Eat when hungry\n  Eat\n    --> Nap")))
    local sketch = assert(
      repo:parse "machine Mine\n  note a: Top\n  Nap\n    note b: Inner\n    --> Eat when hungry\n  Eat"
    )
    sketch.layout, sketch.transitions[1].layout = { ["note.a"] = "1,2" }, { label = "3,4" }
    local adapted = assert(repo:adapt(sketch, "Day")).behaviour
    assert.equal(2, #adapted.transitions)
    assert.same({ sketch.notes, sketch.layout }, { adapted.notes, adapted.layout })
    assert.same({ b = "Inner" }, adapted:state("Nap").notes)
    assert.same({ label = "3,4" }, adapted:transition("Nap", "Eat").layout)
  end)

  it("come along when their behaviour is inlined, and a disabled root stays so", function()
    local pause = { kind = "wait", duration = 5, disabled = true, notes = { a = "Too long" } }
    assert(repo:save { name = "Pause", root = pause, notes = { b = "Shared" } })
    assert(
      repo:save { name = "User", root = { kind = "use", name = "call", use = "Pause", notes = { c = "Why?" } } }
    )
    assert(repo:inline("User", "call"))
    local root = assert(repo:get "User").root
    assert.same({ b = "Shared", c = "Why?" }, root.notes)
    assert.same({ true, pause.notes }, { root.children[1].disabled, root.children[1].notes })
  end)
end)
