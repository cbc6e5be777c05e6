-- Cases of regions and timers that the random ones seldom reach, on the runtime and in generated Lua.
local boceto = require "boceto"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local repo
setup(function()
  repo = assert(
    boceto.create(support.temp_folder(), { name = "Game", events = { "ring" }, actions = { "Walk", "Aim" } })
  )
end)
teardown(function()
  repo:close()
end)

-- Each engine makes an agent, perhaps from another, whose actions run for ever and write to `lines`.
local ENGINES = {}

function ENGINES.runtime(behaviour, note, former)
  local actions = {}
  for _, name in ipairs { "Walk", "Aim" } do
    actions[name] = function(_, _, first)
      return note(name, first)
    end
  end
  local agent = assert(assert(repo:compile(behaviour)):agent { actions = actions })
  assert(not former or agent:restore(former:save()))
  return agent
end

function ENGINES.generated(behaviour, note, former)
  local game = {}
  for _, name in ipairs { "Walk", "Aim" } do
    game[name:lower()] = function(_, first)
      return note(name, first)
    end
  end
  local _, text = next(assert(repo:generate("lua", { behaviour })))
  return assert(load(text))().new(game, former and former.state)
end

local function body(regions)
  return boceto.machine {
    name = "Body",
    regions = regions,
    states = {
      { "Legs", states = { "Stand", { "Go", action = "Walk" } }, transitions = { { "Stand", "Go" } } },
      { "Arms", tree = { sequence = { "Aim" } } },
    },
    transitions = { { "Legs", "Arms", on = "ring" } },
  }
end

local function leaves_of(agent)
  return tables.map(agent:leaves(), function(path)
    return table.concat(path, "/")
  end)
end

for _, name in ipairs { "runtime", "generated" } do
  describe("an agent of the " .. name .. " engine", function()
    local calls
    local function new(behaviour, former)
      calls = {}
      return ENGINES[name](behaviour, function(action, first)
        calls[#calls + 1] = first and action .. " starts" or action
        return "running"
      end, former)
    end

    it(
      "keeps the first of regions that become an ordinary level, and starts the others' trees afresh",
      function()
        local before = new(body(true))
        before:tick(10)
        before:tick(10)
        local after = new(body(), before)
        assert.same({ "Legs/Go" }, leaves_of(after))
        assert.is_true(after.send_ring and after:send_ring() or after:send "ring")
        after:tick(10)
        after:tick(10)
        assert.same({ "Walk", "Aim starts" }, calls)
      end
    )

    it("keeps its place in a level that becomes regions, and enters the others", function()
      local before = new(body())
      before:tick(10)
      before:tick(10)
      local after = new(body(true), before)
      assert.same({ "Legs/Go", "Arms" }, leaves_of(after))
      after:tick(10)
      assert.same({ "Walk", "Aim starts" }, calls)
    end)

    it("cancels a timer from a node of a tree", function()
      for cancels, expected in pairs { [true] = {}, [false] = { "Walk starts" } } do
        local steps =
          { { send = "ring", delay = 10 }, cancels and { cancel = "ring" } or { result = "success" } }
        tables.append(steps, { { wait = 10 }, { "Walk", guard = "ring" } })
        local agent = new(boceto.tree { name = "Timer", root = { sequence = steps } })
        agent:tick(10)
        agent:tick(10)
        assert.same(expected, calls)
      end
    end)
  end)
end
