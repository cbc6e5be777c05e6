require "boceto"
local sandbox = require "boceto.host.sandbox"
local support = require "spec.support"

local SMALL = { instructions = 200000, memory = 4 << 20, seconds = 0.3 }

local function run(source, ...)
  local box <close> = sandbox.new(SMALL)
  return box:call(assert(box:load(source, "script.lua")), ...)
end

local function with_scripts(files, scripts)
  local folder, list = support.temp_folder(files), {}
  for name, path in pairs(scripts) do
    list[#list + 1] = { name = name, path = folder .. "/" .. path, shadows = {} }
  end
  return sandbox.new { scripts = list }, folder
end

describe("the sandbox", function()
  it("counts the small blocks that a script has freed, but only past twice its memory", function()
    local source = [[
      for size = 50, ..., 8 do
        local held = {}
        for i = 1, (1 << 20) // size do held[i] = ("x"):rep(size) end
      end]]
    local function churn(largest)
      local box <close> = sandbox.new { memory = 8 << 20, grace = 1 << 30 }
      return box:call(assert(box:load(source, "script.lua")), largest)
    end
    assert(churn(100))
    assert.matches("^script.lua:%d: .*memory", select(2, churn(900)))
  end)

  it("names what it does not offer, with the line", function()
    for _, name in ipairs { "io", "os", "debug", "package", "dofile", "loadfile" } do
      local _, message = run("\nreturn " .. name .. ".open")
      assert.same({ true, "nil" }, { run("return type(" .. name .. ")") })
      assert.matches("^script.lua:2: '" .. name .. "' is not available", message)
    end
    assert.matches("^script.lua:1: no module 'lfs'", select(2, run "require 'lfs'"))
    assert.matches("^script.lua:1: no module 'lpeg'", select(2, run "require 'lpeg'"))
    assert.matches("^script.lua:1: require takes", select(2, run "require '../x'"))
    assert.matches("^script.lua:1: __gc", select(2, run "setmetatable({}, { __gc = print })"))
  end)

  it("takes back its own function as itself, and another sandbox's as a stranger", function()
    local box <close> = sandbox.new(SMALL)
    local other <close> = sandbox.new(SMALL)
    local source = "local function mark(t) t.marked = true end\n"
      .. "return mark, function(f) local t = {}; f(t); return f == mark, t.marked end"
    local _, mark, try = box:call(assert(box:load(source, "script.lua")))
    local _, stranger = other:call(assert(other:load(source, "script.lua")))
    assert.same({ true, true, true }, { box:call(try, mark) })
    assert.same({ true, false }, { box:call(try, stranger) })
  end)

  it("loads text and no binary chunk", function()
    assert.same({ true, 3 }, { run "return load 'return 1 + 2'()" })
    assert.matches("binary chunk", select(3, run("return load(..., 'x', 'b')", string.dump(load ""))))
  end)

  for name, case in pairs {
    ["a loop"] = { "while true do end", "instructions" },
    ["a loop under pcall"] = { "while true do pcall(function() while true do end end) end", "instructions" },
    ["a loop in a message handler"] = { "xpcall(error, function() while true do end end)", "instructions" },
    ["a loop in a coroutine"] = {
      "coroutine.resume(coroutine.create(function() while true do end end))",
      "instructions",
    },
    ["a loop in __close"] = {
      "local _ <close> = setmetatable({}, { __close = function() while true do end end }) error()",
      "instructions",
    },
    ["a string that doubles"] = { "local s = 'x' while true do s = s .. s end", "memory" },
    ["a long repetition"] = { "pcall(string.rep, 'x', 1 << 30)", "memory" },
    ["a long repetition of nothing"] = { "local _ = (''):rep(1 << 62)", "0.3 s" },
    ["a loop in a closing coroutine"] = {
      "local c = coroutine.create(function() local _ <close> = setmetatable({}, "
        .. "{ __close = function() while true do end end }) coroutine.yield() end) "
        .. "coroutine.resume(c) coroutine.close(c)",
      "instructions",
    },
    ["a loop in a chunk's reader"] = { "load(function() while true do end end)", "instructions" },
    ["a long concatenation"] = {
      "table.concat(setmetatable({}, { __index = type }), '', 1, 1 << 60)",
      "memory",
    },
    ["a sort with no end"] = {
      "table.sort(setmetatable({}, { __len = function() return 1 << 30 end, "
        .. "__index = rawlen, __newindex = rawequal }))",
      "0.3 s",
    },
    ["a long move"] = { "table.move({}, 1, 1 << 60, 1)", "0.3 s" },
    ["a pattern that backtracks"] = { "local _ = ('a'):rep(60):find(('a*'):rep(20) .. 'b')", "0.3 s" },
  } do
    it("stops " .. name, function()
      local ok, message, code = run("\n" .. case[1])
      assert.is_nil(ok)
      assert.equal("limit", code)
      assert.matches("^script.lua:2: .*" .. case[2], message)
    end)
  end

  it("stops a loop that spends its time in the host's functions", function()
    local calls = 0
    local function slow()
      calls = calls + 1
      local start = os.clock()
      while os.clock() < start + 0.2 do
        local _ = ("x"):rep(1000):find "x*y"
      end
    end
    assert.matches("0.3 s", (select(2, run("for _ = 1, 20 do (...)() end", slow))))
    assert.is_true(calls < 20)
  end)

  it("gives each call a fresh budget, and none after one has run out", function()
    local box <close> = sandbox.new(SMALL)
    local count = assert(box:load("for _ = 1, ... do end", "script.lua"))
    for _ = 1, 5 do
      assert(box:call(count, 100000))
    end
    assert.equal("limit", select(3, box:call(count, 1000000)))
    assert.equal("limit", select(3, box:call(count, 1)))
  end)

  it("shares neither data nor metatables with its host", function()
    local data = { list = { 1 } }
    assert(run("(...).list[1] = 2; getmetatable('').__index.upper = nil", data))
    assert.same({ list = { 1 } }, data)
    assert.same({ true, "A" }, { run "return ('a'):upper()" })
  end)

  it("copies graphs of any depth with their shape", function()
    local first = { 1.5, "a\0b", false, [{}] = 1 }
    local last = first
    for _ = 1, 10000 do
      last.next = {}
      last = last.next
    end
    last.next = first
    local _, copy = assert(run("return ...", first))
    local length, at = 1, copy.next
    while at ~= copy do
      length, at = length + 1, at.next
    end
    assert.same({ 10001, 1.5, "a\0b", false }, { length, table.unpack(copy) })
  end)

  it("carries calls and errors both ways", function()
    local function twice(fn)
      return fn() + fn()
    end
    local source =
      "local twice = ... return coroutine.wrap(function() return twice(function() return 2 end) end)()"
    assert.same({ true, 4 }, { run(source, twice) })
    assert.same({ true, false, "no" }, { run("return pcall(..., 'no', 0)", error) })
    assert.equal("limit", select(3, run("pcall(..., function() while true do end end)", pcall)))
  end)

  it("refuses use after closing, and closing while it runs", function()
    local box = sandbox.new()
    local call = assert(box:load("(...)()", "script.lua"))
    local _, message = box:call(call, function()
      box:close()
    end)
    assert.matches("while it runs", message)
    box:close()
    box:close()
    assert.matches("closed", select(2, box:call(call)))
  end)

  it("requires the kit, other scripts and a script's own files", function()
    local box <close> = with_scripts({
      ["a/init.lua"] = "\u{FEFF}return { require 'part', require 'b', require 'b.part', type(require 'kit') }",
      ["a/part.lua"] = "return 'own'",
      ["b.lua"] = "return 'b'",
      ["b/part.lua"] = "return 'part of b'",
    }, { a = "a/init.lua", b = "b.lua" })
    assert.same({ "own", "b", "part of b", "table" }, box:require "a")
  end)

  it("gives the whole file name and the line of any error", function()
    local name = ("long"):rep(20) .. ".lua"
    for _, source in ipairs {
      "\nlocal x = = 1",
      "\nlocal _ = nil + 1",
      "\nassert(false, 'no')",
      "\nerror {}",
      "\nlocal _ = require('kit').literals.ascii(nil)",
    } do
      local box <close>, folder = with_scripts({ [name] = source }, { a = name })
      local place = folder .. "/" .. name .. ":2: "
      assert.equal(place, select(2, box:require "a"):sub(1, #place))
    end
  end)
end)
