-- What `generator test` reports as compared, it must be able to fail.
local compare = require "boceto.generate.conformance.compare"
local support = require "spec.support"

local GENERATOR = [[
local lua = require "lua"
local files = lua.language.files
function lua.language.files(...)
  local path, text = next(files(...))
  return { [path] = %q .. text:gsub(%q, %q) .. %q }
end
return lua]]
local HARNESS = [[
local harness = require "lua.harness"
harness.recipe = { run = { { "lua5.4", "main.lua" } } }
%s
return harness]]

---Tests the lua generator, with a fault in each module.
---@param fault { case: string, agent: string?, game: string?, text: string[]?, harness: string? }
---@param ... string more arguments
local function test(fault, ...)
  local ending = [[
end)()
%s
local new = Agent.new
function Agent.new(given, ...)
  local game = setmetatable({}, { __index = given })
  %s
  return new(game, ...)
end
return Agent]]
  local from, to = table.unpack(fault.text or { "^", "" })
  ending = ending:format(fault.agent or "", fault.game or "")
  local scripts = support.temp_folder {
    ["generators/mine/init.lua"] = GENERATOR:format("local Agent = (function()\n", from, to, ending),
    ["generators/mine/harness.lua"] = HARNESS:format(fault.harness or ""),
  }
  local argv =
    { "generator", "test", "mine", "--count", "1", "--no-large", "--no-shrink", "--only", fault.case, ... }
  local result = support.boceto(argv, { env = { BOCETO_PATH = scripts } })
  return result.status, result.stdout .. result.stderr
end

-- Each is made from outside the module where it can be, so that it does not depend on how that is printed.
local FAULTS = {
  { "halts", case = "One leaf", game = "function game:halt_walk() end" },
  { "seeds", case = "Chance", agent = "function Agent:seed() end" },
  { "events", case = "Partner", agent = "function Agent:send_alarm() return true end" },
  { "delivery", case = "Partner", agent = "function Agent.deliver() end" },
  { "restoring", case = "Partner", game = "do return new(game) end" },
  { "stopping", case = "Partner", agent = "function Agent:stop() end" },
  {
    "a tick after stop",
    case = "Partner",
    agent = "local tick = Agent.tick function Agent:tick(dt) return tick(self, dt) or 'running' end",
  },
  {
    "a bad time step",
    case = "Partner",
    agent = "local tick = Agent.tick function Agent:tick(dt) return tick(self, dt and dt > 0 and dt < 99 and dt or 0) end",
  },
  {
    "errors",
    case = "Partner",
    agent = "local tick = Agent.tick function Agent:tick(dt) local ok, status = pcall(tick, self, dt) return ok and status end",
  },
  { "a call from an action", case = "Partner", text = { "busy = true", "busy = false" } },
  {
    "loading into an edit",
    case = "Tree1",
    agent = "local has_ticked, tick = false, Agent.tick function Agent:tick(dt) has_ticked = true return tick(self, dt) end",
    game = "if not has_ticked then return new(game) end",
  },
  { "log", case = "Partner", game = 'function game:log(line) given:log((line:gsub("exit", "halt"))) end' },
  { "bodies", case = "Bodies", text = { "game:walk%(false%)", "" } },
  { "symbols", case = "Postures", game = "function game:posture() return given:posture() // 2 end" },
  { "become", case = "Tuned", agent = "function Agent:become_retuned() end" },
  {
    "tuning",
    case = "Tuned",
    agent = "function Agent:set_speed(speed) self.state.speed = speed return true end",
  },
  { "trail", case = "Spinner", agent = "function Agent:trail() return {} end" },
  {
    "saves",
    case = "Partner",
    agent = "local load = Agent.load function Agent:load(numbers) load(self, numbers) return true end",
  },
  { "integers", case = "Integers", text = { " %* 1%.0", "" } },
  { "infinities", case = "Infinities", game = "function game:x() return given:x() + 0.0 end" },
  {
    "leaves",
    case = "Rivals inner",
    agent = "local all = Agent.leaves function Agent:leaves() return { all(self)[1] } end",
  },
  {
    "queries",
    case = "Values 1",
    game = "function game:values_1_query(a, b, ...) return given:values_1_query(a, a, ...) end",
  },
}

describe("the conformance suite #plain", function()
  for _, fault in ipairs(FAULTS) do
    it("sees a fault in " .. fault[1], function()
      local status, text = test(fault)
      assert.equal(1, status, text)
      assert.matches("differs from the runtime", text)
      assert.matches(("starting from '%s'"):format(fault.case), text, 1, true)
    end)
  end

  it("says what it has compared, and why not the rest", function()
    local status, text =
      test({ case = "Postures", harness = "harness.plays = { 'symbols', 'bodies' }" }, "--set", "catch=false")
    assert.equal(0, status, text)
    assert.matches("\n  compared: ticks, deliver, saving, symbols\n", text)
    assert.matches(
      "not compared: bodies %(no case had it%); stop, [^;]* log, [^;]*does not play it%); errors, calls",
      text
    )
  end)

  it("takes a line of the log that is spelt another way", function()
    local status, text =
      test { case = "Partner", game = 'function game:log(line) given:log((line:gsub(",", ", "))) end' }
    assert.equal(0, status, text)
    assert.matches("\n  compared: [^\n]*log", text)
  end)

  it("does not pass a log that it cannot compare", function()
    local status, text = test({ case = "Partner", harness = "harness.plays = {}" }, "--set", "log=true")
    assert.equal(1, status)
    assert.matches("does not play 'log'", text, 1, true)
  end)

  it("names a case that is not there, and a body that a harness lacks", function()
    assert.matches("no case 'Bodie' (did you mean 'Bodies'?)", select(2, test { case = "Bodie" }), 1, true)
    assert.matches(
      "'bodies' has no 'mark'",
      select(2, test { case = "Bodies", harness = "harness.bodies.mark = nil" })
    )
  end)
end)

describe("the status of a tick that does nothing #plain", function()
  it("may be printed as any number may", function()
    for _, expected in ipairs { { "status", "none" }, { "refused" } } do
      local tapes = { { plays = {}, expected = { expected } } }
      assert.is_nil(compare(tapes, "status x0000000000000000\ndone"))
      assert.is_nil(compare(tapes, "status 0.0\ndone"))
      assert.is_not_nil(compare(tapes, "status x000000000000f03f\ndone"))
    end
  end)
end)
