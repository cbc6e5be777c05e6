-- What uses a name at any depth, what would break without it, and what nothing uses.
local boceto = require "boceto"
local Dice = require "boceto.host.random_numbers"
local dkjson = require "dkjson"
local library = require "spec.queries.library"
local models = require "boceto.behaviour.game_model"
local random = require "boceto.behaviour.random"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local SEEDS = tonumber(os.getenv "BOCETO_SEEDS") or 3

local function write(repo, file, text)
  support.output { "mkdir", "-p", (repo.path .. "/" .. file):match "^(.*)/" }
  support.write(repo.path .. "/" .. file, text)
end

local function refer(repo, name, used)
  local tree = boceto.tree { name = name, root = { use = used } }
  assert(repo:save(tree, { warn = false, force = true, replace = true }))
end

local function told(rows)
  return tables.map(assert(rows), function(row)
    return ("%s %s%s"):format(row.kind, row.name, row.way and (" %d %s"):format(row.depth, row.way) or "")
  end)
end

describe("questions about the whole", function()
  local repo
  before_each(function()
    repo = library()
    refer(repo, "Top", "Guard")
    refer(repo, "Listed", "Nested")
    assert(repo:declare {
      sensors = {
        { "wind", "number", bodies = { c = "wind_now()" } },
        { "rain", "number", bodies = { c = "rain" } },
      },
      actuators = { "step", "jump", "hum" },
      actions = { { "Walk", bodies = { c = "step(wind_now()); jumper();" } } },
      preambles = { c = "void hum(void);" },
      messages = { { "Hello" } },
      properties = { { "Speed", min = 0, max = 5 } },
    })
    write(repo, "tests/top.jsonl", '{"$behaviour": "Top"}\n{"$results": {"Idle": "success"}}\n')
    write(repo, "teams/Us.txt", "Top\nGuard\n")
    write(repo, "generate.jsonl", '{"target": "lua", "behaviours": ["Listed"]}\n')
  end)

  it("find each user once, by its shortest way", function()
    assert.same({
      "behaviour Fight 1 alarm",
      "behaviour Guard 2 Fight -> alarm",
      "behaviour Top 3 Guard -> Fight -> alarm",
      "scenario tests/top.jsonl 4 Top -> Guard -> Fight -> alarm",
      "line-up teams/Us.txt 3 Guard -> Fight -> alarm",
    }, told(repo:users("sensor", "alarm")))
    local lineup = repo:users("Fight"):where({ kind = "line-up" })[1]
    assert.same({ "Guard", repo.path .. "/teams/Us.txt", 2 }, { lineup.via, lineup.file, lineup.line })
    for kind, name in pairs {
      message = "Order",
      ["team-variable"] = "goal",
      variable = "spare",
      property = "Bravery",
    } do
      assert.equal(1, repo:users(kind, name):count { name = "Top" }, kind)
    end
  end)

  it("find a behaviour that uses its namesake of another kind", function()
    assert(repo:save(boceto.tree { name = "Aim", root = "Aim" }, { warn = false }))
    assert.same({ "behaviour Aim 1 Aim", "behaviour Fight 1 Aim" }, told(repo:users("Aim"):top(2)))
  end)

  it("follow bodies", function()
    local users = told(repo:users "step")
    assert.same({ "action Walk 1 step", "behaviour Guard 2 Walk -> step" }, { users[1], users[2] })
    assert.equal("generation lua 4 Listed -> Nested -> Walk -> step", users[#users])
    assert.same({ "preamble c 1 hum" }, told(repo:users "hum"))
    assert.same({}, told(repo:users "jump"))
  end)

  it("get through a cycle and a long chain", function()
    assert(repo:transaction(function()
      for i = 1, 12 do
        refer(repo, "C" .. i, "C" .. i - 1)
      end
    end, { force = true }))
    write(
      repo,
      "behaviours/C1.eco.xml",
      (support.read(repo.path .. "/behaviours/C1.eco.xml"):gsub("C0", "C12"))
    )
    local users = repo:users "C1"
    assert.same({ 11, 11 }, { #users, users[11].depth })
    assert.equal("C11 -> C10 -> C9 -> C8 -> C7 -> C6 -> C5 -> C4 -> … -> C1", users[11].way)
    assert.same({}, told(repo:impact("behaviour", "C1")))
  end)

  it("list what nothing uses, all of which can be deleted", function()
    refer(repo, "Inner", "Nested")
    refer(repo, "Outer", "Inner")
    local unused = assert(repo:unused())
    assert.same(
      { "behaviour Outer", "sensor spare", "sensor rain", "actuator jump", "message Hello", "property Speed" },
      told(unused)
    )
    for _, row in ipairs(unused) do
      assert(repo:delete(row.kind, row.name))
    end
    assert.same({ "behaviour Inner" }, told(repo:unused()))
    assert.same({}, told(repo:unused "sensor"))
  end)

  it("count a generation as broken by what it needs, but not by what is taken off it", function()
    assert.same({}, told(repo:impact("behaviour", "Listed")))
    assert.same(
      { "behaviour Listed 1 Nested", "generation lua 2 Listed -> Nested" },
      told(repo:impact("behaviour", "Nested"))
    )
    assert.same({}, told(repo:impact("behaviour", { "Nested", "Listed" })))
  end)

  it("refuse a name that is not there", function()
    assert.matches("did you mean 'Fight'", select(2, repo:users "Fihgt"))
    assert.equal("unknown", select(3, repo:impact("behaviour", "Fihgt")))
    assert.equal("unknown", select(3, repo:impact("sensor", { "seen", "Fight" })))
  end)

  it("are commands, which tell of the files that they could not read", function()
    write(repo, "generate.jsonl", "{")
    local function run(...)
      return support.boceto { "-C", repo.path, ... }
    end
    assert.same({ "Guard", 1 }, {
      dkjson.decode(run("users", "Fight", "--json").stdout)[1].name,
      dkjson.decode(run("impact", "behaviour", "Fight", "--json").stdout)[1].depth,
    })
    local result = run("unused", "behaviour", "--csv")
    assert.matches(
      '^"kind","name","file","line"\n"behaviour","Listed","[^"]*Listed.eco.xml",\n$',
      result.stdout
    )
    assert.matches("generate.jsonl:1: .*may use some of these", result.stderr)
    assert.equal(2, run("unused", "--csv", "--json").status)
  end)
end)

describe("what would break", function()
  local function fill(repo, dice)
    for i = 1, 3 do
      local behaviour, used = random.behaviour(dice:integer(1, 9999), { name = "B" .. i, depth = 1 })
      for _, each in ipairs { behaviour, table.unpack(used) } do
        assert(repo:save(each, { warn = false }))
      end
    end
    for i, extra in ipairs { "Hide", "Walk", "Hide", { kind = "foreign", type = "X" }, { use = "Missing" } } do
      local root = { sequence = { { use = dice:pick(repo:names()) }, extra } }
      assert(repo:save(boceto.tree { name = "Host" .. i, root = root }, { warn = false }))
    end
  end

  local function add_files(repo, dice)
    local names = repo:names()
    local inputs = {
      {},
      { x = 1 },
      { alarm = true },
      { ["$results"] = { Hide = "failure" } },
      { ["$outputs"] = { Aim = { target = 1 } } },
    }
    for i = 1, 8 do
      local name, tick = dice:pick(names), tables.copy(dice:pick(inputs))
      local trace = repo:trace(name, { tick }) or { { status = "running" } }
      tick["$expect"] = { status = trace[1].status }
      write(
        repo,
        ("tests/%d.jsonl"):format(i),
        ('{"$behaviour": "%s"}\n%s\n'):format(name, dkjson.encode(tick))
      )
    end
    for i = 1, 3 do
      write(repo, ("teams/%d.txt"):format(i), ("%s\n%s\n"):format(dice:pick(names), dice:pick(names)))
    end
  end

  ---Found by linking, testing and compiling, and not from any memo.
  local function sound(repo)
    local found = {}
    for _, name in ipairs(repo:names()) do
      found[name] = repo:plan(name, "comparing") and true
    end
    for _, result in ipairs(assert(repo:test()).scenarios) do
      found[result.file:match "tests/.*"] = result.passed or nil
    end
    for i = 1, 3 do
      local file, plays = ("teams/%d.txt"):format(i), true
      for name in io.lines(repo.path .. "/" .. file) do
        plays = plays and repo:compile(name) and true
      end
      found[file] = plays
    end
    return found
  end

  for seed = 1, SEEDS do
    it("is what a forced delete breaks, from seed " .. seed, function()
      local dice = Dice.new(seed)
      local repo <close> = assert(boceto.create(support.temp_folder() .. "/game", random.model()))
      assert(repo:transaction(function()
        fill(repo, dice)
      end, { force = true }))
      add_files(repo, dice)
      local before, kinds = sound(repo), {}
      for _, kind in ipairs {
        "behaviour",
        "behaviour",
        "behaviour",
        "sensor",
        "sensor",
        "action",
        "action",
        "message",
        "team-variable",
      } do
        local all = kind == "behaviour" and repo:names()
          or boceto.rows(repo.model[models.KINDS[kind].list]):values "name"
        local names, broken = { dice:pick(all), dice:chance(30) and dice:pick(all) or nil }, {}
        assert(repo:transaction(function()
          assert(repo:delete(kind, names, { force = true }))
          local after = sound(repo)
          for _, name in ipairs(tables.keys(before)) do
            broken[#broken + 1] = not (after[name] or tables.position(names, name)) and name or nil
          end
        end, { force = true, dry_run = true }))
        local impact = assert(repo:impact(kind, names))
        assert.same(broken, impact:sort("name"):values "name", kind .. " " .. table.concat(names, ", "))
        tables.copy(tables.by_name(impact), kinds)
      end
      assert.is_not_nil(next(kinds))
    end)
  end
end)
