-- Goes past the limits of docs/limits.md, with a cap on the command's processor time and memory.
local boceto = require "boceto"
local shapes = require "spec.support.shapes"
local support = require "spec.support"
local xbt = require "spec.import.xbt"

local CAPS = "ulimit -t 10 -v 400000"

local scratch = support.temp_folder { tick = "{}\n" }

---Runs a command, given as the shell's words.
local function capped(folder, words)
  local caps = support.sanitized and "ulimit -t 60" or CAPS
  local script = ('%s; exec "$0" -C "$1" %s'):format(caps, words)
  return support.run({ "bash", "-c", script, support.program, folder }, { cwd = scratch })
end

local function says(result, status, text)
  local output = result.stdout .. result.stderr
  assert.equal(status, result.status, output:sub(1, 500))
  assert.truthy(output:find(text, 1, true), output:sub(1, 500))
  assert.falsy(output:find "traceback")
end

local function refuses(folder, words, text)
  says(capped(folder, words), 1, text)
end

---Makes a file of any size that takes no room.
local function sparse(path, size)
  support.output { "truncate", "--size", size, path }
  return support.quote(path)
end

local PARTS = "has more than 60000 states, nodes and steps once its references are expanded"
local DEPTH = "has more than 200 levels of states and nodes once its references are expanded"

describe("a behaviour past a limit", function()
  local LINKING = {
    "show B1",
    "check B1",
    "search --like B1",
    "compare B1 Small",
    "trace B1 --inputs tick",
    "compile B1",
    "generate lua B1",
    "copy behaviour B1 Copy",
  }
  local MOST_TERMS = ("1+"):rep(900) .. "1 > score"
  local cases = {
    { "entities", "entities are never loaded or expanded", shapes.entities },
    { "deep elements", "nested more than", shapes.nested_states, 10000 },
    { "deep states", "200 levels", shapes.nested_states, 201 },
    { "deep nodes", "200 levels", shapes.nested_nodes, 201 },
    { "a long condition", "longer than 16384 bytes", shapes.condition, ("near or "):rep(3000) .. "near" },
    { "many terms", "more than 2000 terms", shapes.condition, ("1+"):rep(2000) .. "1 > 0" },
    { "deep brackets", "nested more than 100 deep", shapes.condition, ("("):rep(5000) .. "near" },
    { "many terms in all", "more than 1000000 transitions", shapes.from_any, 600, MOST_TERMS },
  }
  for i, case in ipairs(cases) do
    it("is refused for " .. case[1] .. ", and passed over", function()
      local folder = shapes.repository(case[3](table.unpack(case, 4)))
      refuses(folder, LINKING[i], case[2])
      local listed = capped(folder, "list")
      says(listed, 0, case[2])
      assert.matches("^Small +machine%s+User +machine%s*$", listed.stdout)
    end)
  end

  it("is refused by every command that would expand it #plain", function()
    local folder = shapes.repository(shapes.machines(30, 2))
    for _, words in ipairs { "inline B1 S1", table.unpack(LINKING) } do
      refuses(folder, words, PARTS)
    end
    refuses(folder, "compile B1", "/B1.eco.xml:3: 'B1' " .. PARTS)
    says(capped(folder, "stats --no-report"), 0, "behaviours")
    says(capped(folder, "diff B1 B2"), 0, "B3")
  end)

  it("leaves the rest of the library working", function()
    local folder = shapes.repository(shapes.trees(30, 2))
    says(capped(folder, "list --json"), 0, "/B1.eco.xml:2: 'B1' " .. PARTS)
    local found = capped(folder, "search 'Walk --> Run : near' -k 1 --json")
    says(found, 0, "/B1.eco.xml:2: 'B1' " .. PARTS) -- now from the index
    assert.matches("Small", found.stdout)
    says(capped(folder, "rename behaviour Small Tiny --json"), 0, "User")

    support.write(folder .. "/behaviours/B2.eco.xml", shapes.trees(2, 1).B2)
    assert.matches("^B1 ", capped(folder, "list").stdout)
  end)

  it("is refused at the head of 5,000 references #plain", function()
    local folder = shapes.repository(shapes.trees(5000, 1))
    refuses(folder, "trace B1 --inputs tick", "'B1' " .. DEPTH)
    local listed = capped(folder, "list")
    says(listed, 0, "'B4900' " .. DEPTH)
    assert.matches("^B4901 ", listed.stdout)
  end)

  it("is linked again once a file that it uses is mended", function()
    local folder = shapes.repository(shapes.trees(102, 1))
    local repo <close> = assert(require("boceto").open(folder))
    assert.equal("limit", select(3, repo:plan "B1"))
    support.write(folder .. "/behaviours/B2.eco.xml", shapes.trees(2, 1).B2)
    assert(repo:plan "B1")
  end)

  it("is one finding of check", function()
    local folder = shapes.repository(shapes.nested_nodes(201))
    refuses(folder, "check --json", '"behaviour": "B1"')
  end)
end)

describe("a file that itself has too many parts", function()
  local core = require "boceto.core"

  for shape, case in pairs {
    states = { within = 29999, past = 30000, line = 30002 },
    nodes = { within = 59998, past = 60000, line = 30001 },
  } do
    it("is refused where linking would, and not one of its " .. shape .. " sooner #plain", function()
      local past = shapes[shape](case.past).B1
      local cut = past:gsub("</nodos>.*", ""):gsub("</bo:priority>.*", "") -- the rest is never reached
      local _, message, code = core.read_behaviour(cut, "B1")
      assert.same({ ("B1:%d: 'B1' %s (split it up)"):format(case.line, PARTS), "limit" }, { message, code })
      assert(core.plan(shapes[shape](case.within).B1))
    end)
  end

  it("is refused for its terms too, and not one of them sooner #plain", function()
    local sum = ("1+"):rep(498) .. "1 =="
    local function with_sums(files)
      return (files.B1:gsub("score ==", sum))
    end
    for past, line in pairs { [shapes.transitions(1001)] = 1007, [shapes.nodes(2004)] = 1003 } do
      local _, message, code = core.read_behaviour(with_sums(past), "B1")
      assert.matches(("^B1:%d: 'B1' has more than 1000000 transitions"):format(line), message)
      assert.equal("limit", code)
    end
    assert(core.read_behaviour(with_sums(shapes.transitions(1000)), "B1"))
  end)

  it("has the code limit by each way in", function()
    local folder = shapes.repository(shapes.nodes(60000))
    local repo <close> = assert(boceto.open(folder))
    for _, failed in ipairs {
      { boceto.load(folder .. "/behaviours/B1.eco.xml") },
      { repo:get "B1" },
      { repo:check "B1" },
      { repo:generate("lua", "B1") },
    } do
      assert.equal("limit", failed[3])
      assert.equal(("%s/behaviours/B1.eco.xml:30001: 'B1' %s (split it up)"):format(folder, PARTS), failed[2])
    end
    assert.same({ "Small", "User" }, repo:names())
  end)
end)

describe("a behaviour too large to flatten #plain", function()
  for text, files in pairs {
    ["more than 1000 states"] = shapes.states(1001),
    ["more than 10000 transitions"] = shapes.exits(101),
    ["more than 256 transitions join"] = shapes.transitions(257),
  } do
    it("runs, but is not compared: " .. text, function()
      local folder = shapes.repository(files)
      refuses(folder, "compare B1 Small", text)
      says(capped(folder, "trace B1 --inputs tick"), 0, "Run")
    end)
  end
end)

describe("past its limit, #plain", function()
  local folder = shapes.repository {}

  it("a file is refused without being read whole", function()
    local large, huge = shapes.repository {}, sparse(scratch .. "/huge", "4G")
    sparse(large .. "/behaviours/B1.eco.xml", "4G")
    says(capped(large, "list"), 0, "B1.eco.xml: the file is larger than 64 MiB")
    refuses(folder, "test " .. huge, "larger than 64 MiB")
    sparse(large .. "/game.gm.xml", "4G")
    refuses(large, "list", "game.gm.xml: the file is larger than 64 MiB")
    refuses(folder, "search " .. huge, "larger than 64 MiB")
    refuses(folder, "import " .. huge, "larger than 16 MiB")
    refuses(folder, "trace Small --inputs " .. huge, ":1: the line is longer than 1048576 bytes")
  end)

  it("a file of tiny items is refused before they fill the memory", function()
    for _, item in ipairs { "<a/>", "<!---->" } do
      support.write(scratch .. "/tiny.eco.xml", "<root>" .. item:rep(4000000) .. "</root>")
      refuses(folder, "show tiny.eco.xml", "more than 1000000 elements, attributes and comments")
    end
  end)

  it("a query is refused", function()
    support.write(scratch .. "/long", ("Walk --> Run\n"):rep(90000))
    refuses(folder, "search long", "longer than 1048576 bytes")
    refuses(folder, "search " .. support.quote(("sequence("):rep(5000)), "more than 100 nodes deep")
    refuses(folder, 'search --text "$(seq -f w%g 1001)"', "more than 1000 different words")
  end)

  it("a script is stopped", function()
    local script = "return { description = '', generate = function() %s end }"
    support.write(folder .. "/generators/spin.lua", script:format "while true do end")
    support.write(folder .. "/generators/grow.lua", script:format "return ('x'):rep(600 << 20)")
    refuses(folder, "generate spin Small", "more than 300000000 instructions")
    refuses(folder, "generate grow Small", "more than 536870912 bytes")
  end)

  local deep = ('<Node id="N" type="Inverter"><Children>'):rep(300) .. ("</Children></Node>"):rep(300)
  for what, case in pairs {
    ["doubling subtrees"] = { PARTS, shapes.subtrees(30, 2) },
    ["doubling lookups"] = { PARTS, shapes.lookups(30, 2) },
    ["a chain of subtrees"] = { DEPTH, shapes.subtrees(300, 1) },
    ["a chain of lookups"] = { DEPTH, shapes.lookups(300, 1) },
    ["a deep JBT tree"] = { "200", { ["deep.xbt"] = xbt.tree("T", deep) } },
    ["entities"] = { "never loaded or expanded", { ["t.xml"] = shapes.with_entities "<root>&e9;</root>" } },
  } do
    it("an import of " .. what .. " adds nothing", function()
      refuses(folder, "import " .. support.quote(support.temp_folder(case[2])) .. "/*", case[1])
      assert.same({ "Small.eco.xml", "User.eco.xml" }, support.list(folder .. "/behaviours"))
    end)
  end
end)

describe("below the limits, #plain", function()
  it("a level of 6,000 states takes no search for each transition", function()
    says(capped(shapes.repository(shapes.states(6000)), "show B1"), 0, "--> S6000 when near")
  end)
end)

describe("a tree of thousands of named pieces #plain", function()
  it("is indexed in little memory", function()
    local folder, pieces = support.temp_folder() .. "/game", {}
    for i = 1, 3000 do
      pieces[i] = { name = "Piece " .. i, sequence = { "Kick", "Kick", "Kick" } }
    end
    local repo <close> = assert(boceto.create(folder, { actions = { "Kick" } }))
    assert(repo:save(boceto.tree { name = "Wide", root = { selector = pieces } }))
    os.remove(folder .. "/.boceto/index")
    says(capped(folder, "list"), 0, "Wide")
  end)
end)
