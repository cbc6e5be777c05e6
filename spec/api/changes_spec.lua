require "boceto"
local changes = require "boceto.host.changes"
local lfs = require "lfs"
local support = require "spec.support"

describe("a change set", function()
  it("writes and removes files, keeping permissions and leaving nothing else", function()
    local folder = support.temp_folder { old = "1", same = "2", gone = "3" }
    support.output { "chmod", "640", folder .. "/old" }
    local set = changes.new(folder)
    set:write("old", "new", "1")
    set:write("same", "2")
    set:write("deep/er/file", "4", false)
    set:remove("gone", "3")
    assert.same({ folder .. "/old", folder .. "/deep/er/file", folder .. "/gone" }, set:commit())
    assert.same({ "deep", "old", "same" }, support.list(folder))
    assert.same(
      { "new", "rw-r-----" },
      { support.read(folder .. "/old"), lfs.attributes(folder .. "/old").permissions }
    )
  end)

  it("changes no file if one is not as expected, or cannot be written", function()
    for code, change in pairs {
      conflict = { "b", "x", "0" },
      exists = { "b", "x", false },
      io = { "b/c", "x" },
    } do
      local folder = support.temp_folder { a = "1", b = "2" }
      local set = changes.new(folder)
      set:write("a", "changed")
      set:write(table.unpack(change))
      assert.equal(code, select(3, set:commit()))
      assert.same({ "a", "b" }, support.list(folder))
      assert.equal("1", support.read(folder .. "/a"))
    end
  end)

  it("follows a link inside its folder, but nothing out of it", function()
    local base = support.temp_folder { ["in/real"] = "1", ["out/file"] = "2" }
    assert(lfs.link("real", base .. "/in/alias", true))
    assert(lfs.link("../out", base .. "/in/door", true))
    for name, written in pairs {
      alias = true,
      ["door/file"] = false,
      ["door/new"] = false,
      ["../out/file"] = false,
    } do
      local set = changes.new(base .. "/in")
      set:write(name, "x")
      assert.equal(written, set:commit() ~= nil)
    end
    assert.same({ "x", "2" }, { support.read(base .. "/in/real"), support.read(base .. "/out/file") })
    assert.same({ "file" }, support.list(base .. "/out"))
  end)
end)
