local boceto = require "boceto"
local library = require "spec.support.library"
local support = require "spec.support"

local repo = library.create {
  library.keeper(),
  boceto.machine {
    name = "Match",
    states = { { use = "Keeper", entry = "Kick" }, { id = 7 } },
    transitions = { { "#8", "#7", when = "score >= 1.5" } },
  },
}

local function trace(name, inputs, ...)
  local folder = support.temp_folder { ["in.jsonl"] = inputs }
  return support.boceto({ "-C", repo.path, "trace", name, "--inputs", "in.jsonl", ... }, { cwd = folder }),
    folder
end

local INPUTS = '{}\n{"canKick": true}\n{}\n{"score": 1.5}\n{}\n'
local TICKS = [=[
{"tick": 1, "actions": ["Kick", "Cover Goal"], "active": ["Keeper", "Cover"], "leaves": [["Keeper", "Cover"]]}
{"tick": 2, "actions": ["Cover Goal"], "active": ["Keeper", "Clear"], "leaves": [["Keeper", "Clear"]]}
{"tick": 3, "actions": ["Kick"], "active": ["Keeper", "Clear"], "leaves": [["Keeper", "Clear"]]}
{"tick": 4, "actions": ["Kick"], "active": ["#7"], "leaves": [["#7"]]}
{"tick": 5, "actions": [], "active": ["#7"], "leaves": [["#7"]]}
]=]

describe("boceto trace", function()
  it("prints a line a tick, with start-up first and sensors that keep their values", function()
    assert.same({ stdout = TICKS, stderr = "", status = 0 }, (trace("Match", INPUTS, "--json")))
  end)

  it("reads standard input, and prints a table", function()
    local result = support.boceto(
      { "-C", repo.path, "trace", "Match", "--inputs", "-" },
      { stdin = INPUTS .. "?" }
    )
    assert.matches(
      "^tick +ran +then in\n +1 +Kick, Cover Goal +Keeper > Cover\n.* 5 +%- +#7\n$",
      result.stdout
    )
    assert.matches("^standard input:6: not JSON", result.stderr)
  end)

  it("reads a file as Windows or a person saves it", function()
    local inputs = "\u{FEFF}" .. INPUTS:gsub("\n", " \r\n\r\n\t") .. "\r\n"
    assert.equal(TICKS, trace("Match", inputs, "--json").stdout)
    assert.equal(TICKS, trace("Match", INPUTS:sub(1, -2), "--json").stdout)
  end)

  it("stops at a bad line, with its number, after the ticks before it", function()
    for line, text in pairs {
      ['{"cankick": true}'] = "no sensor 'cankick' (did you mean 'canKick'?)",
      ['{"canKick": 2}'] = "'canKick' is a boolean, not '2'",
      ['{"score": true}'] = "'score' is a number, not 'true'",
      ['{"score": "1,5"}'] = "decimal point",
      ['{"score": 1,5}'] = "decimal point",
      ['{"score": [1]}'] = "not a list or an object",
      ['{"score": null}'] = "'score' is null (leave it out to keep its value)",
      ['{"$results": null}'] = "'$results' is null",
      ['{"$results": {"Kick": null}}'] = "'Kick' is null",
      ['{"$results": {"Kick": "done"}}'] = "'Kick' cannot return 'done'",
      ['{"$dt": -1}'] = "'$dt' is '-1'",
      ['{"$time": 1}'] = "no key '$time'",
      ['{"score": 1'] = "not JSON",
      ["{} {}"] = "more follows the object",
      ["[{}]"] = "not an object",
      ["null"] = "not an object",
      ['{"se\xF1al": 1}'] = "not UTF-8",
      ["{\0}\0"] = "not UTF-8",
      ["<<<<<<< HEAD"] = "conflict",
      [('{"a":'):rep(200000)] = "nested too deeply",
      [("1"):rep(2 << 20)] = "longer than",
    } do
      local result = trace("Match", "{}\n\n" .. line .. "\n{}\n", "--json")
      assert.matches(text, result.stderr, 1, true)
      assert.matches("^in.jsonl:3: [^\n]*%)\n$", result.stderr)
      assert.same({ TICKS:match ".-\n", 1 }, { result.stdout, result.status })
    end
  end)

  it("says why an empty file prints nothing", function()
    local result = trace("Match", "\n", "--json")
    assert.same({ "", 0 }, { result.stdout, result.status })
    assert.matches("^in.jsonl: no inputs", result.stderr)
  end)

  it("tells bad input from wrong usage", function()
    local function run(...)
      local result = support.boceto { "-C", repo.path, "trace", ... }
      return result.status .. " " .. result.stderr
    end
    assert.matches("^1 .*did you mean 'Keeper'", run("Keepr", "--inputs", "-"))
    assert.matches("^1 absent.jsonl: cannot read", run("Keeper", "--inputs", "absent.jsonl"))
    assert.matches("^1 .*cannot read", run("Keeper", "--inputs", repo.path))
    assert.matches("^2 .*inputs", run "Keeper")
    assert.matches("^2 ", run("Keeper", "--inputs", "-", "--seed", "x"))
  end)

  it("logs what happened, but never over its inputs", function()
    local _, folder = trace("Keeper", '{"canKick": true}', "--log", "log")
    local happenings = {}
    for line in io.lines(folder .. "/log") do
      happenings[#happenings + 1] = require("dkjson").decode(line).what
    end
    assert.same({ "enter", "transition", "halt", "exit", "enter" }, happenings)

    local result, other = trace("Keeper", INPUTS, "--log", "./in.jsonl")
    assert.same({ 2, INPUTS }, { result.status, support.read(other .. "/in.jsonl") })
  end)
end)

describe("repo:trace", function()
  it("returns the ticks, or says which input is wrong", function()
    assert.same(
      { { tick = 1, actions = { "Cover Goal" }, active = { "Clear" }, leaves = { { "Clear" } } } },
      repo:trace("Keeper", { { canKick = true } })
    )
    assert.same(
      { nil, "input 2: no sensor 'scor' (did you mean 'score'?)", "unknown" },
      { repo:trace("Keeper", { {}, { scor = 1 } }) }
    )
  end)

  it("scripts the time step and the results of actions", function()
    local timed = boceto.machine {
      states = { "Wait", { "Shoot", action = "Kick" }, "Done" },
      transitions = { { "Wait", "Shoot", when = "elapsed() >= 120" }, { "Shoot", "Done", when = "failed()" } },
    }
    local states = {}
    for i, tick in
      ipairs(
        assert(repo:trace(timed, { {}, { ["$dt"] = 60 }, {}, {}, { ["$results"] = { Kick = "failure" } } }))
      )
    do
      states[i] = tick.active[1]
    end
    assert.same({ "Wait", "Wait", "Shoot", "Shoot", "Done" }, states)
  end)

  it("keeps nothing of an input that it refuses", function()
    local tracer = assert(repo:tracer "Keeper")
    assert.is_nil(tracer:step { canKick = true, score = "high" })
    assert.same(
      { tick = 1, actions = { "Cover Goal" }, active = { "Cover" }, leaves = { { "Cover" } } },
      tracer:step {}
    )
  end)
end)
