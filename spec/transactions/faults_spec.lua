local boceto = require "boceto"
local library = require "spec.transactions.library"
local support = require "spec.support"
local tables = require "boceto.host.tables"

-- Changes the game model and 47 behaviours, removes one and adds one: 50 files.
local CHANGE = [[
  local boceto = require "boceto"
  local repo = assert(boceto.open(folder))
  local changes, message = repo:transaction(function()
    assert(repo:declare { actions = { "Run" } })
    for i = 1, 47 do
      local behaviour = assert(repo:get("B" .. i))
      behaviour.description = "new"
      assert(repo:save(behaviour, { warn = false }))
    end
    assert(repo:delete("behaviour", "B48", { force = true }))
    assert(repo:save(boceto.machine { name = "New", states = { { "Go", action = "Run" } } }))
  end)
  io.write(changes and #changes or message)
]]
-- The writing that CHANGE ends with, from its record: far quicker to start hundreds of times.
local COMMIT = [[
  package.path = "bindings/?.lua;bindings/?/init.lua"
  local made, message = require("boceto.store.journal").commit(folder, dofile(folder .. "/../record.lua"))
  io.write(made and #made or message)
]]
local STRIDE = support.sanitized and 17 or 1 -- odd, since writes and syncs alternate

describe("a transaction over 50 files", function()
  local shim, folder, old, new

  local function run(script, fault, at)
    local result = support.run {
      "env",
      "LUA_CPATH=" .. support.cpath .. ";;",
      "LD_PRELOAD=" .. (os.getenv "BOCETO_PRELOAD" or "") .. " " .. shim,
      "FAULT=" .. fault,
      "FAULT_AT=" .. at,
      "lua5.4",
      "-e",
      ("local folder = %q\n%s"):format(folder, script),
    }
    result.step = result.stderr:match "fault: (%a+)"
    return result
  end

  local function reset()
    for file, bytes in pairs(library.contents(folder)) do
      if bytes ~= old[file] then
        os.remove(folder .. "/" .. file)
      end
    end
    for file, bytes in pairs(old) do
      if not support.exists(folder .. "/" .. file) then
        support.write(folder .. "/" .. file, bytes)
      end
    end
    support.output { "rm", "-rf", folder .. "/.boceto-journal" }
  end

  local function state()
    local now = library.contents(folder)
    return tables.equal(now, old) and "old" or tables.equal(now, new) and "new" or "mixed"
  end

  local function reopen()
    assert(boceto.open(folder)):close()
    assert.is_false(support.exists(folder .. "/.boceto-journal/pending"))
    return state()
  end

  ---Spoils each step in turn, and gives how many of each kind there were.
  local function each_step(script, fault, stride, check)
    local steps = {}
    for at = 1, math.huge, stride do
      reset()
      local result = run(script, fault, ("%d"):format(at))
      if not result.step then
        assert.equal("50", result.stdout, result.stderr)
        return steps
      end
      steps[result.step] = (steps[result.step] or 0) + 1
      check(result, ("%s at step %d"):format(result.step, at))
    end
  end

  local function kill_half_way()
    reset()
    assert.equal("rename", run(CHANGE, "kill", 130).step)
    assert.equal("mixed", state())
  end

  setup(function()
    shim, folder = support.temp_folder() .. "/faults.so", library.new(48)
    support.output { "cc", "-shared", "-fPIC", "spec/transactions/faults.c", "-o", shim }
    assert(boceto.open(folder)):names() -- so that the children have no cache to write
    old = library.contents(folder)
    assert.equal("50", run(CHANGE, "none", 0).stdout)
    new = library.contents(folder)
    local record = tables.map(
      require("boceto.store.journal.records").read(folder .. "/.boceto-journal/1/1"),
      function(change)
        return ("{ file = %q, before = %q, after = %q },"):format(change.file, change.before, change.after)
      end
    )
    support.write(folder .. "/../record.lua", "return {" .. table.concat(record) .. "}")
  end)

  it("is wholly old or wholly new after a kill at any step", function()
    local seen = {}
    local steps = each_step(COMMIT, "kill", STRIDE, function(result, where)
      assert.equal(128 + 9, result.status, where)
      local found = reopen()
      assert.not_equal("mixed", found, where)
      seen[found] = true
    end)
    assert.same({ old = true, new = true }, seen)
    for _, kind in ipairs { "write", "sync", "rename" } do
      assert.is_true(steps[kind] >= 50 // STRIDE, kind)
    end
  end)

  it("is wholly old or wholly new when the disk fills at any step", function()
    local steps = each_step(COMMIT, "full", STRIDE, function(result, where)
      local found = reopen()
      assert.not_equal("mixed", found, where)
      if result.stdout ~= "50" then
        assert.matches("no space left on device", result.stdout)
      end
      if not result.stdout:find "half made" then
        assert.equal(result.stdout == "50" and "new" or "old", found, where)
      end
    end)
    assert.is_true(steps.write >= 50 // STRIDE)
  end)

  it("is so too where the disk is flushed once for all the files, which is before any is replaced", function()
    local together = COMMIT:gsub("local made", 'require("boceto.host.changes").MANY = 2; %0')
    local function first(step, from)
      for at = from, math.huge do
        reset()
        if assert(run(together, "kill", at).step, step) == step then
          return at
        end
        assert.equal("old", reopen())
      end
    end
    local flush = first("flush", 52)
    assert.equal("old", reopen())
    assert.equal(flush + 1, first("rename", flush))
    for at = flush - 1, flush + 2 do
      reset()
      assert.matches("no space left on device", run(together, "full", at).stdout)
      assert.equal(at <= flush + 1 and "old" or "new", reopen())
    end
  end)

  it("takes itself back at once when one step fails", function()
    each_step(CHANGE, "once", 10 * STRIDE + 1, function(result, where)
      assert.equal(result.stdout == "50" and "new" or "old", state(), where)
    end)
  end)

  it("survives a kill during recovery, and can then be undone", function()
    for at = 1, 30, 4 * STRIDE do
      kill_half_way()
      run("require('boceto').open(folder)", "kill", at)
      assert.equal("new", reopen())
    end
    local repo <close> = assert(boceto.open(folder))
    assert.equal(50, #assert(repo:undo()))
    assert.equal("old", state())
  end)

  it("leaves alone a file that was edited after the kill", function()
    kill_half_way()
    local path = folder .. "/behaviours/B9.eco.xml"
    local edited = support.read(path):gsub("old", "mine")
    support.write(path, edited)
    assert.matches("B9.eco.xml: was edited since", support.boceto({ "-C", folder, "list" }).stderr)
    assert.same(
      tables.copy({ ["behaviours/B9.eco.xml"] = edited }, tables.copy(new)),
      library.contents(folder)
    )
  end)

  it("opens with a warning where it cannot be finished, and is finished later", function()
    kill_half_way()
    assert.matches(
      "half made",
      run("io.write(assert(require('boceto').open(folder)).recovery)", "full", 1).stdout
    )
    assert.equal("new", reopen())
  end)
end)

describe("two writers at once", function()
  it("take turns, so that neither loses a change", function()
    local folder, rounds = library.new(50), support.sanitized and 2 or 5
    local script = support.write(
      support.temp_folder() .. "/append.lua",
      [[
        for _ = 1, tonumber(arg[2]) do
          assert(repo:transaction(function()
            for behaviour in repo:each() do
              behaviour.description = behaviour.description .. arg[1]
              assert(repo:save(behaviour, { warn = false }))
            end
            assert(repo:declare { actions = { arg[1] .. #repo.model.actions } })
          end))
        end
      ]]
    )
    local both = '"$0" -C "$1" run "$2" A "$3" & "$0" -C "$1" run "$2" Z "$3" && wait $!'
    support.output { "sh", "-c", both, support.program, folder, script, rounds }
    local repo <close> = assert(boceto.open(folder))
    local history = repo:get("B1").description
    assert.same({ #"old" + 2 * rounds, 1 + 2 * rounds }, { #history, #repo.model.actions })
    for i = 2, 50 do
      assert.equal(history, repo:get("B" .. i).description)
    end
  end)
end)
