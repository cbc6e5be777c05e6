local boceto = require "boceto"
local support = require "spec.support"

local random = math.random

local function pick(list)
  return list[random(#list)]
end

local function rarely(value)
  return random(12) == 1 and value or nil
end

local COMMON =
  { "hot", "hot and far", "hot and not far", "far or level > 1", "level == 1", "level ~= 0 and far" }
local RARE =
  { "elapsed() > 20", "succeeded()", "ping", "level * 2 > 3", ("hot and far or "):rep(20) .. "level > 1" }

-- Mostly what a shortcut can run, with a little of everything that it cannot.
local function random_level(level, depth)
  level.states, level.transitions, level.history = {}, {}, rarely(pick { "shallow", "deep" })
  local count = random(2, 3)
  for i = 1, count do
    local state = { "S" .. i, entry = rarely { "B" }, exit = rarely { "A" } }
    if depth < 3 and random(3) == 1 then
      random_level(state, depth + 1)
    elseif i > 1 and rarely(true) then
      state.final = pick { "success", "failure" }
    else
      state.actions = rarely(pick { {}, { "A", "B" }, { "Ask" } }) or { pick { "A", "A", "B" } }
    end
    level.states[i] = state
    for _ = 1, state.final and 0 or random(2) do
      local to = not rarely(true) and "S" .. random(count) or nil
      local when = rarely(pick(RARE)) or pick(COMMON)
      table.insert(level.transitions, { from = "S" .. i, to = to, when = when, actions = rarely { "A" } })
    end
  end
  return level
end

describe("a crowd with readings", function()
  it("runs random machines just as its agents would one by one", function()
    local repo <close> = assert(boceto.create(support.temp_folder() .. "/game", {
      sensors = {
        { "level", "number" },
        { "hot", "boolean" },
        { "far", "boolean" },
        { "ping", "boolean", event = true },
      },
      actions = { "A", "B", { "Ask", condition = true } },
    }))
    local game = support.temp_folder() .. "/game"
    support.output {
      "cc",
      "-Icore/include",
      "spec/runtime/shortcuts.c",
      support.build .. "/lib/libboceto_runtime.a",
      "-o",
      game,
      support.sanitized and "-fsanitize=address,undefined" or nil,
    }
    local halts = 0
    for seed = 1, 80 do
      math.randomseed(seed)
      local machine = boceto.machine(random_level({ name = "Random" }, 1))
      local result = support.run({ game }, { stdin = assert(repo:compile(machine)).bytes })
      assert.equal(0, result.status, ("seed %d: %s%s"):format(seed, result.stdout, machine))
      halts = halts + tonumber(result.stdout:match "^%d+ (%d+)")
    end
    assert.is_true(halts > 1000)
  end)
end)
