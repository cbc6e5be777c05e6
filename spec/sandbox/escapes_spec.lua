-- Scripts that try to get round the sandbox by way of its host.
require "boceto"
local library = require "spec.support.library"
local sandbox = require "boceto.host.sandbox"
local support = require "spec.support"

local DOUBLED = "local doubled = {} for _ = 1, 60 do doubled = { doubled, doubled } end "

local function run(budgets, source, ...)
  local box <close> = sandbox.new(budgets)
  return box:call(assert(box:load(source, "script.lua")), ...)
end

local function repository(files)
  local repo <close> = library.create { library.keeper() }
  for path, text in pairs(files) do
    support.write(repo.path .. "/" .. path, text)
  end
  return repo.path
end

-- Runs the command with a cap on processor time, so that a hang fails.
local function capped(folder, ...)
  return support.run { "sh", "-c", 'ulimit -t 20; exec "$@"', "sh", support.program, "-C", folder, ... }
end

local function generator(body)
  return { ["generators/probe.lua"] = "return { generate = function(job) " .. body .. " end }" }
end

describe("a script", function()
  it("cannot hand over a value that unfolds past its memory", function()
    local called = false
    local function lent()
      called = true
    end
    for _, ending in ipairs {
      "return doubled",
      "return { [doubled] = true }",
      "error(doubled)",
      "pcall(..., doubled)",
      "local long, list = ('x'):rep(1 << 20), {} for i = 1, 1000 do list[i] = long end return list",
    } do
      local _, message, code = run(nil, DOUBLED .. ending, lent)
      assert.matches("repeats its parts too often", message)
      assert.equal("limit", code)
    end
    assert.is_false(called)
  end)

  it("may share parts within reason, and hold cycles", function()
    local source = "local all = {} for i = 1, 60 do all[i] = { all, all[i - 1], all[i - 1] } end return all"
    assert.equal(60, #select(2, assert(run(nil, source))))
  end)

  it("runs none of its metamethods in the host", function()
    local trap = "local function spin() while true do end end "
      .. "local t = setmetatable({}, { __index = spin, __len = spin, __pairs = spin, __tostring = spin }) "
    assert.is_nil(getmetatable(select(2, assert(run(nil, trap .. "return t")))))
    assert.matches("raised a table", select(2, run(nil, trap .. "error(t)")))
  end)

  it("gets no finaliser by adding one later", function()
    local source = "local meta, ran = {}, false setmetatable({}, meta) meta.__gc = function() ran = true end "
      .. "for _ = 1, 100000 do local _ = {} end return ran"
    assert.same({ true, false }, { run(nil, source) })
  end)

  it("cannot hoard what the host gives it", function()
    local source = "local t = { 0, 0, 0, 0, 0, 0, 0, 0 } for i = 1, 8 do t[i] = (...)() end"
    local _, message = run({ memory = 4 << 20 }, source, function()
      return ("x"):rep(1 << 20)
    end)
    assert.matches("more than 4194304 bytes", message)
  end)

  it("shares one allowance of memory with the others that are open", function()
    local budgets, hoard = { memory_in_all = 12 << 20 }, "kept = ('x'):rep(5 << 20)"
    local first <close> = sandbox.new(budgets)
    assert(first:call(assert(first:load(hoard, "first.lua"))))
    assert.matches("^script.lua:1: the scripts together", select(2, run(budgets, hoard)))
    first:close()
    assert(run(budgets, hoard))
  end)

  it("cannot overflow the C stack", function()
    local chain = [[
      local make, finish, last = ...
      for _ = 1, 30000 do
        local previous = last
        last = make(function()
          local _ <close> = setmetatable({}, { __close = function() assert(finish(previous)) end })
          coroutine.yield()
          error "ended"
        end)
        ;(type(last) == "thread" and coroutine.resume or pcall)(last)
      end
      assert(finish(last))]]
    for _, source in ipairs {
      chain:gsub("%.%.%.", "coroutine.create, coroutine.close"),
      chain:gsub("%.%.%.", "coroutine.wrap, pcall"),
      "local function f() ('x'):gsub('x', f) end f()",
      "local function f() coroutine.wrap(f)() end f()",
      "assert(load(('('):rep(100000)))",
      "local _ = ('a'):rep(100000):match(('a?'):rep(100000))",
    } do
      assert.equal("script", select(3, run(nil, source)))
    end
  end)

  it("is stopped if the machine has no memory for what the host gives it #plain", function()
    local script = "require 'boceto' local box, long = require('boceto.host.sandbox').new(), ('x'):rep(40 << 20) "
      .. "local hoard = box:load('local t = {} for i = 1, 8 do t[i] = (...)() end', 'script.lua') "
      .. "print(select(2, box:call(hoard, function() return long end)))"
    local env = { LUA_CPATH = support.cpath .. ";;" }
    local said = support.output(
      { "sh", "-c", 'ulimit -v 250000; exec lua5.4 -e "$0"', script },
      { env = env }
    )
    assert.matches("out of memory", said)
  end)

  it("is stopped even if the clock's signal came blocked #plain", function()
    local script = "require 'boceto' local box = require('boceto.host.sandbox').new { seconds = 0.1 } "
      .. "print(select(3, box:call(box:load('table.move({}, 1, 1 << 60, 1)', 'script.lua'))))"
    local blocked = 'ulimit -t 10; exec env --block-signal=VTALRM lua5.4 -e "$0"'
    local env = { LUA_CPATH = support.cpath .. ";;" }
    assert.equal("limit\n", support.output({ "sh", "-c", blocked, script }, { env = env }))
  end)
end)

describe("a repository's script #plain", function()
  it("reaches no file through a link", function()
    local outside = support.temp_folder { ["private.lua"] = "return 'private'" }
    local folder = repository(generator "return { ['a.txt'] = require(job.options.name) }")
    support.write(folder .. "/.hidden/private.lua", "return 'private'")
    support.write(folder .. "/common/text.lua", "return 'shared'")
    support.output { "mkdir", folder .. "/generators/probe" }
    for name, target in pairs { out = outside, hidden = "../../.hidden", common = "../../common" } do
      support.output { "ln", "-s", target, folder .. "/generators/probe/" .. name }
    end
    for _, name in ipairs { "out.private", "hidden.private", "probe.out.private" } do
      local result = capped(folder, "generate", "probe", "Keeper", "--set", "name=" .. name)
      assert.matches("is hidden, or outside the repository", result.stderr)
    end
    assert.equal(0, capped(folder, "generate", "probe", "Keeper", "--set", "name=common.text").status)

    support.output { "ln", "-s", outside .. "/private.lua", folder .. "/generators/linked.lua" }
    local refused = capped(folder, "generate", "linked", "Keeper").stderr
    assert.matches("^%S*generators/linked.lua: is hidden, or outside the repository", refused)

    support.output { "ln", "-s", outside .. "/private.lua", folder .. "/world.lua" }
    assert.matches("outside the repository", capped(folder, "match", "--west=Keeper", "--east=Keeper").stderr)
  end)

  it("prints within a limit, and nothing that a terminal would obey", function()
    local body = [[print "\27[2J\u{9B}é" for _ = 1, 40 do print(("x"):rep(1 << 20)) end error "\27[2J"]]
    local said = capped(repository(generator(body)), "generate", "probe", "Keeper").stderr
    assert.equal([[\27[2J\194\155é]], said:match "[^\n]*")
    assert.matches("printed too much[^\n]*\n[^\n]*probe.lua:1: \\27%[2J\n$", said:sub(-1000))
    assert.is_true(#said < 17 << 20)
  end)

  for name, case in pairs {
    ["a long path"] = { generator "return { [('a/'):rep(1 << 20) .. 'a'] = '' }", "a path is longer" },
    ["a long message"] = { generator "error(('.:1'):rep(1 << 22))", "probe.lua:1: " },
    ["a doubled behaviour"] = {
      generator "local n = 'Kick' for _ = 1, 60 do n = { sequence = { n, n } } end job.plan { root = n }",
      "repeats its parts",
    },
    ["a behaviour that holds itself twice"] = {
      generator "local n = {} n.sequence = { n, n } job.plan { root = n }",
      "holds itself",
    },
  } do
    it("cannot keep the host busy with " .. name, function()
      local result = capped(repository(case[1]), "generate", "probe", "Keeper")
      assert.equal(1, result.status)
      assert.matches(case[2], result.stderr)
    end)
  end

  it("cannot keep the host busy with a property's text", function()
    local folder = repository {
      ["properties/blank.lua"] = "return { properties = { (' '):rep(1 << 20) } }",
      ["properties/open.lua"] = "return { properties = { { 'A', 'set', default = '\"' .. (','):rep(200000) } } }",
    }
    local said = capped(folder, "properties").stderr
    assert.matches("blank.lua: a property has no name", said)
    assert.matches("open.lua: the property 'A'", said)
  end)

  it("cannot keep the host busy with a world's fields", function()
    local wide = "local t = {} for _ = 1, 14 do t = { t, t, t, t, t, t, t, t } end "
    local folder = repository { ["world.lua"] = wide .. "return { new = print, description = t }" }
    assert.matches("repeats its parts", capped(folder, "match", "--west=Keeper", "--east=Keeper").stderr)
  end)

  it("cannot spoil the other rules through what Lua shares", function()
    local folder = repository {
      ["rules/a.lua"] = "getmetatable('').__index = {} require('kit').printer = nil return { library = print }",
      ["rules/b.lua"] = [[return { behaviour = function(check)
        check.report(check.plan.root, { message = ("\27seen"):upper() .. type(require("kit").printer) })
      end }]],
    }
    assert.matches("\\27SEEN[tf]", capped(folder, "check").stdout)
  end)
end)
