local boceto = require "boceto"
local cast = require "spec.runtime.cast"
local support = require "spec.support"

local RUNTIME = support.build .. "/lib/libboceto_runtime.a"

-- All of the runtime is linked, and no library but those that `cc` always adds.
local function build(source, ...)
  local program = support.temp_folder() .. "/game"
  local argv =
    { "cc", "-std=c11", "-Wall", "-Wextra", "-Werror", "-Icore/include", source, "-o", program, ... }
  table.move({ "-Wl,--whole-archive", RUNTIME, "-Wl,--no-whole-archive" }, 1, 3, #argv + 1, argv)
  argv[#argv + 1] = support.sanitized and "-fsanitize=address,undefined" or nil
  support.output(argv)
  return program
end

local folder = support.temp_folder() .. "/game"
support.output { support.program, "init", folder }

local function compile(...)
  return support.boceto({ "compile", ... }, { cwd = folder })
end

describe("boceto compile", function()
  local bytes = assert(assert(boceto.open(folder)):compile "Striker").bytes

  it("writes to generated/, or to the file or folder given", function()
    for path, arguments in pairs {
      ["generated/Striker.boc"] = {},
      ["out/new/s.bin"] = { "-o", "out/new/s.bin" },
      ["assets/Striker.boc"] = { "-o", "assets/" },
      ["Striker.boc"] = { "-o", "." },
    } do
      local result = compile("Striker", table.unpack(arguments))
      assert.equal(path .. "\n", result.stdout:sub(-#path - 1))
      assert.equal(bytes, support.read(folder .. "/" .. path))
    end
  end)

  it("tells what the game must give", function()
    local json = compile("Striker", "--json").stdout
    assert.matches(
      '"sensors":%s*%["canKick"%],%s*"events":%s*%[%],%s*"actions":%s*%["Chase Ball",%s*"Kick"%]',
      json
    )
  end)

  it("keeps a name from leading out of the folder", function()
    assert(assert(boceto.open(folder)):save(boceto.machine { name = "../Up", states = { "A" } }))
    assert.matches("generated/_%._Up%.boc\n$", compile("../Up").stdout)
  end)

  it("writes nothing for a behaviour that cannot run", function()
    assert(
      assert(boceto.open(folder)):save(boceto.machine { name = "Half", states = { { "A", use = "Gone" } } })
    )
    local result = compile("Half", "-o", "half.boc")
    assert.same({ 1, false }, { result.status, support.exists(folder .. "/half.boc") })
    assert.matches("Half.eco.xml:%d+: no behaviour 'Gone'", result.stderr)
  end)
end)

describe("the C example", function()
  local example = build "docs/example.c"

  it("is under 60 lines, and plays a compiled behaviour with libc alone", function()
    assert.is_true(select(2, support.read("docs/example.c"):gsub("\n", "")) < 60)
    compile("Striker", "-o", "example.boc")
    assert.equal(
      "0 chases\n1 chases\n0 kicks\n1 chases\n0 kicks\n1 chases\n0 chases\n1 kicks\n",
      support.output { example, folder .. "/example.boc" }
    )
  end)

  it("reports a file that is no compiled behaviour", function()
    local result = support.run { example, "docs/example.c" }
    assert.same(
      { 1, "docs/example.c: these bytes are not a compiled behaviour\n" },
      { result.status, result.stderr }
    )
  end)
end)

describe("a program in C", function()
  it("tells its name, the size of an agent, and the texts of its symbols", function()
    local program = assert(assert(boceto.open(folder)):compile(boceto.machine {
      name = "Moody",
      variables = { { "mood", type = "symbol", default = "calm" } },
      states = { "Idle" },
    }))
    assert.equal(
      ("Moody %d [calm] [] [none]\n"):format(program.agent_size),
      support.output({ build "spec/runtime/program.c" }, { stdin = program.bytes })
    )
  end)
end)

describe("a time step in C", function()
  it("is refused if it is NaN, negative or infinite, so that timers go on", function()
    local waiter = boceto.tree { name = "Waiter", root = { kind = "wait", duration = 100 } }
    local program = assert(assert(boceto.open(folder)):compile(waiter))
    assert.equal("100012", support.output({ build "spec/runtime/steps.c" }, { stdin = program.bytes }))
  end)
end)

describe("crowds on separate threads", function()
  it("share a program, and do what they would in turn", function()
    local game, busy = build("spec/runtime/threads.c", "-pthread"), 0
    for seed = 1, 6 do
      local output = support.output({ game }, { stdin = cast.compile(cast.behaviour(seed)).bytes })
      local in_turn, threaded = output:match "^(.-)\n(.-)\n$"
      assert.equal(in_turn, threaded)
      busy = busy + (in_turn == "0 1 2 3" and 0 or 1)
    end
    assert.is_true(busy > 3)
  end)
end)
