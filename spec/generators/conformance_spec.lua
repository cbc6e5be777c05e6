local boceto = require "boceto"
local conformance = require "spec.support.conformance"
local support = require "spec.support"

local QUICK = { "--no-fixed", "--count", "12" }
local HARNESS = [[
local harness = require "lua.harness"
return { generate = harness.generate, plays = harness.plays, bodies = harness.bodies, recipe = %s }]]
local RECIPE = '{ seconds = 20, run = { { "lua5.4", "main.lua" } } }'

-- The lua generator, after some statements have changed its `language`.
local function variant(change, recipe)
  local script = 'local lua = require "lua"\nlocal language = lua.language\n%s\nreturn lua'
  return {
    ["generators/mine/init.lua"] = script:format(change),
    ["generators/mine/harness.lua"] = HARNESS:format(recipe or RECIPE),
  }
end

local function test(scripts, arguments, name)
  local argv = { "generator", "test", name or "mine", table.unpack(arguments or QUICK) }
  return support.boceto(argv, { env = { BOCETO_PATH = support.temp_folder(scripts) } })
end

local function expect(result, status, ...)
  local text = result.stdout .. result.stderr
  assert.equal(status, result.status, text)
  for _, pattern in ipairs { ... } do
    assert.matches(pattern, text)
  end
end

local function outline_of(result)
  return select(2, result.stdout:match("starting from [^\n]*(\n.-)\n\n?%f[%u%z]"):gsub("\n", ""))
end

local function repository(scripts)
  local folder = support.temp_folder(scripts)
  support.output { support.program, "init", folder }
  return folder
end

describe("the conformance suite passes", function()
  it("lua #plain", conformance.check "lua")
  it(
    "lua, on a handful of cases for the sanitizers",
    conformance.check("lua", { "--no-fixed" }, { count = 3 })
  )
  it("java #plain", conformance.check "java")
end)

describe("the examples' code #plain", function()
  local linters = { { "luac5.1", "-p", "*.lua" }, { "luacheck", "--no-config", "--std", "min", "*.lua" } }
  it("compiles as Lua 5.1, and passes luacheck", conformance.lint("lua", linters))

  it("is not passed when a linter complains, or has no file to read", function()
    assert.error_matches(conformance.lint("lua", { { "false", "*.lua" } }, { each = true }), "exited with 1")
    assert.error_matches(conformance.lint("lua", { { "true", "*.c" } }), "no file is")
  end)
end)

-- Most of these draw the same cases, so the sanitizers see only some of them.
describe("the conformance suite", function()
  it("finds a fault in a printer, and shrinks the behaviour", function()
    local kept = support.temp_folder() .. "/kept"
    local result = test(variant 'language.syntax["not"] = "%s"', { "--keep", kept, table.unpack(QUICK) })
    expect(
      result,
      1,
      "mine: FAILED",
      "first difference is in tick %d+ of agent %d",
      "\n  runtime ",
      "\n  generated "
    )
    assert.is_true(outline_of(result) <= 6, result.stdout)
    assert.matches(
      "\ndone\n",
      support.output({ "lua5.4", "main.lua" }, { cwd = kept, stdin = support.read(kept .. "/input.txt") })
    )
  end)

  it("shrinks a failure of the build #plain", function()
    local recipe =
      '{ build = { { "sh", "-c", "for f in *.lua; do luac5.4 -p $f || exit 3; done" } }, run = { { "lua5.4", "main.lua" } } }'
    local result = test(variant('language.syntax.abs = "abs = %s"', recipe))
    expect(result, 1, "exited with status 3", "abs%(")
    assert.is_true(outline_of(result) <= 5, result.stdout)
  end)

  it("builds only once more when the compiler names the file at fault #plain", function()
    local log = support.temp_folder() .. "/builds"
    local build = "echo >> $0; for f in *.lua; do luac5.4 -p $f || exit 3; done"
    local recipe = ('{ build = { { "sh", "-c", %q, %q } }, run = { { "true" } } }'):format(build, log)
    local result =
      test(variant('language.syntax.abs = "abs = %s"', recipe), { "--no-shrink", table.unpack(QUICK) })
    expect(result, 1, "exited with status 3", "abs%(")
    assert.equal("\n\n", support.read(log))
  end)

  it("asks nothing new of a generator of 1.0 that borrows a built-in harness #plain", function()
    local printed = support.read(support.root .. "/spec/frozen/1.0/repository/generators/printed/init.lua")
    local result = test {
      ["generators/mine/init.lua"] = printed,
      ["generators/mine/harness.lua"] = HARNESS:format(RECIPE),
    }
    expect(
      result,
      0,
      "mine: passed",
      "compared: ticks, deliver, saving\n",
      "not compared: stop, steps, integers, [^;]*log, bodies[^;]* %(the harness does not play it%); errors, "
    )
  end)

  it("never passes without the toolchain", function()
    expect(
      test(variant("", '{ needs = { "no-such-compiler" }, run = { { "lua5.4", "main.lua" } } }')),
      1,
      "NOT TESTED.*no%-such%-compiler"
    )
    expect(test(variant("", '{ optional = { "no-such-vm" }, run = { { "no-such-vm" } } }')), 1, "NOT TESTED")
  end)

  it("fails a run that ends early, or that does not end", function()
    local arguments = { "--no-fixed", "--count", "0", "--no-shrink" }
    expect(test(variant("", '{ run = { { "true" } } }'), arguments), 1, "true ended early")
    expect(
      test(variant("", '{ run = { { "sleep", "60" } }, seconds = 0.1 }'), arguments),
      1,
      "stopped after 0.1 s"
    )
  end)

  it("runs a repository's recipe only with consent, and with no shell #plain", function()
    local mark = support.temp_folder() .. "/a $HOME; b"
    local recipe = ('{ build = { { "touch", %q } }, run = { { "lua5.4", "main.lua" } } }'):format(mark)
    local argv = { "-C", repository(variant("", recipe)), "generator", "test", "mine", table.unpack(QUICK) }
    expect(support.boceto(argv), 1, "\n  touch '", "add %-%-trust")
    assert.is_false(support.exists(mark))
    argv[#argv + 1] = "--trust"
    expect(support.boceto(argv), 0, "mine: passed")
    assert.is_true(support.exists(mark))
  end)

  it("keeps a repository's scripts from a generator that is not its own #plain", function()
    local folder = repository { ["generators/lua.lua"] = 'error "reached"' }
    local env = { BOCETO_PATH = support.temp_folder(variant "") }
    expect(
      support.boceto({ "-C", folder, "generator", "test", "mine", table.unpack(QUICK) }, { env = env }),
      0,
      "passed"
    )
  end)

  it("says that nothing ran without a recipe, and names what is refused", function()
    local script = [[return { generate = function(job)
      for _, behaviour in ipairs(job.behaviours) do
        if behaviour.kind == "tree" then require("kit").refuse "trees are not supported" end
      end
      return { ["a.txt"] = %s }
    end }]]
    local result = test { ["generators/mine.lua"] = script:format '"a"' }
    expect(result, 0, "nothing was executed", "refused %d+ behaviours: trees are not supported")
    assert.not_matches("passed", result.stdout)
    expect(test { ["generators/mine.lua"] = script:format "job.behaviours.a.b" }, 1, "FAILED.*mine.lua:5:")
  end)

  it("names the fault in a recipe or an argument", function()
    expect(
      test(variant("", '{ run = { "lua5.4", "main.lua" } }')),
      1,
      "harness.lua: the recipe needs lists of commands"
    )
    expect(
      test(variant("", RECIPE .. ', plays = { "stops" }')),
      1,
      "'plays' is not a list of edges %(they are: stop,"
    )
    expect(test({}, {}, "lau"), 1, "no generator 'lau'")
    expect(test({}, { "--count", "1.5" }, "lua"), 2, "whole number")
    expect(test({}, { "--set", "size=1" }, "lua"), 1, "no option 'size'")
    expect(test({}, { "--set", "=1" }, "lua"), 2, "takes KEY=VALUE")
  end)

  it("is in the Lua API", function()
    local report = assert(boceto.test_generator("lua", { count = 2, seed = 9, fixed = false }))
    assert.same({ "passed", 3 }, { report.status, report.cases })
  end)
end)

describe("generator new #plain", function()
  it("writes a generator that passes, and overwrites nothing", function()
    local options = { cwd = repository() }
    expect(support.boceto({ "generator", "new", "mine" }, options), 0, "generators/mine/harness.lua")
    expect(
      support.boceto({ "generator", "test", "mine", "--trust", table.unpack(QUICK) }, options),
      0,
      "passed"
    )
    expect(support.boceto({ "generator", "new", "mine" }, options), 1, "already there")
    expect(support.boceto({ "generator", "new", "../up" }, options), 2, "cannot name")
  end)

  it("writes to the user's folder outside a repository", function()
    local options = { cwd = support.temp_folder(), env = { XDG_DATA_HOME = support.temp_folder() } }
    expect(support.boceto({ "generator", "new", "mine" }, options), 0)
    expect(support.boceto({ "generator", "test", "mine", table.unpack(QUICK) }, options), 0, "passed")
  end)
end)
