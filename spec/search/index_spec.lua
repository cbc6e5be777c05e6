local boceto = require "boceto"
local core = require "boceto.core"
local files = require "boceto.host.files"
local lfs = require "lfs"
local library = require "spec.support.library"
local progress = require "scripts.boceto.cli.progress"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local SKETCH = "Cover Goal --> Kick : canKick"

---Each hit as "name=distance", then each problem's code; and how many files had to be read.
local function look(repo)
  local words, codes, read = {}, {}, 0
  local hits = assert(repo:search {
    sketch = SKETCH,
    on_problem = function(problem)
      codes[#codes + 1] = " !" .. problem.code
    end,
    on_progress = function(task, _, total)
      read = task == "indexing" and total or read
    end,
  })
  for i, hit in ipairs(hits) do
    words[i] = ("%s=%g"):format(hit.name, hit.distance)
  end
  table.sort(words)
  return table.concat(words, " ") .. table.concat(codes), read
end

local function look_anew(folder)
  local repo <close> = assert(boceto.open(folder))
  return look(repo)
end

local function user(name, used)
  return boceto.machine { name = name, states = { { "Inner", use = used } } }
end

describe("the index", function()
  local repo, folder, index

  local function file(name)
    return ("%s/behaviours/%s.eco.xml"):format(folder, name)
  end

  before_each(function()
    repo = library.create { library.keeper "A", library.keeper "B" }
    folder, index = repo.path, repo.path .. "/.boceto/index"
    assert.equal("A=0 B=0", (look(repo)))
    look(repo) -- from the second search on, the folder is watched
  end)

  after_each(function()
    repo:close()
  end)

  ---Both a new run, which has only the stored index, and the open repository must see it.
  local function expect(outcome)
    assert.equal(outcome, (look_anew(folder)))
    assert.equal(outcome, (look(repo)))
  end

  it("reads nothing that is unchanged, and only the file that changed", function()
    assert.same({ "A=0 B=0", 0 }, { look_anew(folder) })
    library.edit(file "B", '"Kick"', '"Cover Goal"')
    assert.same({ "A=0 B=1", 1 }, { look_anew(folder) })
    assert.same({ "A=0 B=1", 0 }, { look_anew(folder) })
    assert.same({ "A=0 B=1", 1 }, { look(repo) })
  end)

  it("follows edits that keep a file's size and time, however quickly they come", function()
    local bytes = support.read(file "B")
    for round = 1, 20 do
      local name = string.char(("B"):byte() + round)
      support.write(file "B", (bytes:gsub('nombre="B"', ('nombre="%s"'):format(name))))
      lfs.touch(file "B", 1e9, 1e9)
      expect(("A=0 %s=0"):format(name))
    end
  end)

  it("compares the bytes of a file that was read within a tick of its last change", function()
    local bytes = support.read(index)
    library.edit(file "B", '"Kick"', '"Cover Goal"')
    lfs.touch(file "B", 1e9, 1e9)

    -- A fine clock cannot be made to repeat, so the index is given the file's new stamp instead.
    local function look_with_same_stamp(settled)
      local inode, size, seconds, nanoseconds = files.stamp(file "B"):match "(%d+) (%d+) (%d+)%.(%d+)"
      local stamp = ("i8i8i8i8"):pack(inode, size, 1e18, seconds * 1000000000 + nanoseconds)
      local _, at = bytes:find("B.eco.xml\0", 1, true)
      local body = bytes:sub(1, at)
        .. stamp
        .. bytes:sub(at + 33, at + 48)
        .. settled
        .. bytes:sub(at + 50, -9)
      local hash = 0xcbf29ce484222325
      for i = 1, #body do
        hash = (hash ~ body:byte(i)) * 0x100000001b3
      end
      support.write(index, body .. ("<i8"):pack(hash))
      return (look_anew(folder))
    end
    assert.equal("A=0 B=0", look_with_same_stamp "\1")
    assert.equal("A=0 B=1", look_with_same_stamp "\0")
  end)

  it("follows files that are renamed, swapped, copied and deleted", function()
    os.rename(file "A", file "Other")
    expect "A=0 B=0"
    os.rename(file "B", file "A")
    expect "A=0 B=0"
    assert.equal("B", repo:get("B").name)
    support.write(file "Copy", support.read(file "A"))
    expect "A=0 !duplicate"
    os.remove(file "A")
    expect "A=0 B=0"
    os.remove(file "Other")
    expect "B=0"
    assert.same({ "B" }, repo:names())
  end)

  it("follows a folder that is deleted and made again", function()
    local bytes = support.read(file "A")
    support.output { "rm", "-r", folder .. "/behaviours" }
    support.write(file "A", bytes)
    expect "A=0"
    library.edit(file "A", '"Kick"', '"Cover Goal"')
    expect "A=1"
  end)

  it("follows a linked file that is edited elsewhere", function()
    local elsewhere = support.temp_folder() .. "/B.xml"
    support.write(elsewhere, support.read(file "B"))
    os.remove(file "B")
    assert(lfs.link(elsewhere, file "B", true))
    expect "A=0 B=0"
    library.edit(elsewhere, '"Kick"', '"Cover Goal"')
    expect "A=0 B=1"
  end)

  it("follows what a behaviour refers to, at any depth", function()
    assert(repo:save(user("Far", "Near")))
    expect "A=0 B=0 !unknown"
    assert(repo:save(user("Near", "B")))
    expect "A=0 B=0 Far=0 Near=0"
    library.edit(file "B", '"Kick"', '"Cover Goal"')
    expect "A=0 B=1 Far=1 Near=1"
    os.remove(file "B")
    expect "A=0 !unknown !unknown"
  end)

  it("follows the game model, but reads nothing again for a change to its code", function()
    library.edit(file "B", '"Kick"', '"Shoot"')
    expect "A=0 !unknown"
    assert(repo:declare { actions = { "Shoot" } })
    expect "A=0 B=1"
    assert(repo:declare { actions = { { "Shoot", bodies = { sbtournament = "shoot();" } } } })
    assert.same({ "A=0 B=1", 0 }, { look_anew(folder) })
    library.edit(folder .. "/game.gm.xml", '"Shoot"', '"Fire"')
    assert.equal("A=0 !unknown", (look_anew(folder)))
  end)

  it("follows the words of a behaviour", function()
    local function found(text)
      return tables.map(repo:search { text = text }, function(hit)
        return hit.name
      end)
    end
    assert.same({ "A", "B" }, found "ball")
    library.edit(file "A", "the ball", "the pitch")
    assert.same({ { "B" }, { "A" } }, { found "ball", found "pitch" })
    os.remove(file "A")
    assert.same({}, found "pitch")
  end)

  it("reports a broken file on every search until it is mended", function()
    local bytes = support.read(file "B")
    support.write(file "B", "<oops")
    support.write(file "Empty", "")
    lfs.mkdir(file "Folder")
    for _ = 1, 2 do
      expect "A=0 !syntax !syntax !io"
    end
    support.write(file "B", bytes)
    expect "A=0 B=0 !syntax !io"
  end)

  it("is made again, without a word, when it is damaged or of another version", function()
    local bytes = support.read(index)
    local other <close> = assert(core.ledger(core.version, bytes))
    local damaged = { "", "junk", bytes:sub(1, -2), bytes .. "x", other:save "0.0.1" }
    for at = 1, #bytes, 17 do
      damaged[#damaged + 1] = bytes:sub(1, at - 1) .. string.char(bytes:byte(at) ~ 4) .. bytes:sub(at + 1)
    end
    for _, wrong in ipairs(damaged) do
      support.write(index, wrong)
      assert.same({ "A=0 B=0", 2 }, { look_anew(folder) })
    end
    assert.equal(0, select(2, look_anew(folder)))
  end)

  it("believes nothing of an index that came with a copy of the repository", function()
    local copy = support.temp_folder() .. "/copy"
    support.output { "cp", "-a", folder, copy }
    assert.same({ "A=0 B=0", 2 }, { look_anew(copy) })
  end)

  it("writes through no link in .boceto, and searches where it cannot write", function()
    local outside = support.temp_folder { kept = "as it was" }
    os.remove(index)
    assert(lfs.link(outside .. "/kept", index, true))
    assert(lfs.link(outside .. "/new", index .. ".tmp", true))
    assert.equal("A=0 B=0", (look_anew(folder)))

    support.output { "rm", "-r", folder .. "/.boceto" }
    assert(lfs.link(outside, folder .. "/.boceto", true))
    assert.equal("A=0 B=0", (look_anew(folder)))
    assert(repo:search { properties = { states = 2 } })
    assert.same({ { "kept" }, "as it was" }, { support.list(outside), support.read(outside .. "/kept") })

    os.remove(folder .. "/.boceto")
    support.write(folder .. "/.boceto", "") -- unlike permissions, this stops the superuser too
    assert.same({ "A=0 B=0", 2 }, { look_anew(folder) })
  end)

  it("stops when told to, and carries on from there", function()
    local bytes = support.read(file "A")
    for i = 1, 100 do
      support.write(file(i), (bytes:gsub('nombre="A"', ('nombre="N%d"'):format(i))))
    end
    assert.error_matches(function()
      repo:search {
        sketch = SKETCH,
        on_progress = function(_, done)
          assert(done < 64, "enough")
        end,
      }
    end, "enough")
    assert.equal(36, select(2, look(repo)))
    assert.equal(102, #repo:names())
  end)

  it("refuses the use of its repository while it reads", function()
    library.edit(file "B", '"Kick"', '"Cover Goal"')
    repo.on_progress = function()
      repo:names()
    end
    assert.error_matches(function()
      repo:names()
    end, "while it is being indexed")
    repo.on_progress = nil
    expect "A=0 B=1"
  end)
end)

describe("progress on a terminal", function()
  it("shows only once work is long, and leaves nothing behind", function()
    local now, written = 0, {}
    local report = progress.new({
      write = function(_, text)
        written[#written + 1] = text
      end,
    }, function()
      return now
    end)
    for done, time in ipairs { 0, 0.2, 0.5, 0.55, 0.7 } do
      now = time
      report("indexing", done, 5)
    end
    assert.equal("\27[Kindexing: 3 of 5\r\27[K", table.concat(written))
  end)
end)
