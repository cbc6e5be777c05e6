local boceto = require "boceto"
local Dice = require "boceto.host.random_numbers"
local cast = require "spec.runtime.cast"
local random = require "boceto.behaviour.random"
local talker = require "spec.runtime.talker"

local SEEDS, MUTANTS = tonumber(os.getenv "BOCETO_SEEDS") or 12, 150

local function replace(bytes, at, byte)
  return bytes:sub(1, at - 1) .. string.char(byte) .. bytes:sub(at + 1)
end

---Puts the right checksum, FNV-1a, on the end.
local function seal(bytes)
  local hash, body = 0xcbf29ce484222325, bytes:sub(1, -9)
  for i = 1, #body do
    hash = (hash ~ body:byte(i)) * 0x100000001b3
  end
  return body .. string.pack("<i8", hash)
end

local function mutant(bytes, dice)
  for _ = 1, dice:integer(1, 2) do
    bytes = replace(bytes, dice:integer(6, #bytes - 8), dice:integer(0, dice:pick { 2, 4, 24, 255 }))
  end
  return seal(bytes)
end

local inputs = random.inputs(1, 6)

local function played(seed)
  local program = cast.compile(cast.behaviour(seed))
  local game = cast.game(program, 2)
  for _, input in ipairs(inputs) do
    game:tick(input)
  end
  return game, program
end

-- A mutant may give a sensor or a parameter another type, which the game's callbacks then refuse.
local function tolerate(call, ...)
  local ok, fault = pcall(call, ...)
  assert(ok or fault:find "must" or fault:find "cannot be", fault)
end

local function exercise(game, program)
  game.crowd:observe(function() end)
  for _, input in ipairs(inputs) do
    tolerate(game.tick, game, input)
    game.crowd[1]:active()
  end
  tolerate(game.crowd.swap, game.crowd, program)
  tolerate(game.tick, game, inputs[1])
  tolerate(game.crowd[1].reset, game.crowd[1])
end

describe("damaged bytes", function()
  local game, program = played(2)
  local agent = game.crowd[1]
  local function restore(bytes)
    return agent:restore(bytes)
  end

  for noun, case in pairs {
    ["compiled behaviour"] = { program.bytes, boceto.program, agent:save() },
    snapshot = { agent:save(), restore, program.bytes },
  } do
    local bytes, read, other = table.unpack(case)

    it(("of a %s are refused wherever they are cut or changed, and change nothing"):format(noun), function()
      local before = agent:save()
      for at = 1, #bytes do
        for _, damaged in ipairs { bytes:sub(1, at - 1), replace(bytes, at, bytes:byte(at) ~ 1 << at % 8) } do
          assert(select(3, read(damaged)) == "damaged", at)
        end
      end
      assert.equal("damaged", select(3, read(seal(bytes .. "\0"))))
      assert.equal(before, agent:save())
    end)

    it(("are told from another kind of file, and from a newer %s"):format(noun), function()
      assert.same({ nil, "these bytes are not a " .. noun, "damaged" }, { read(other) })
      assert.matches("format version 99.*upgrade", select(2, read(seal(replace(bytes, 5, 99)))))
    end)
  end
end)

-- These have their force in the sanitizer build.
describe("changed bytes with a right checksum", function()
  it("give a refusal, or a program that is safe to run and to swap", function()
    local accepted = 0
    for seed = 1, SEEDS do
      local dice, program = Dice.new(seed), cast.compile(cast.behaviour(seed))
      for _ = 1, MUTANTS do
        local loaded, _, code = boceto.program(mutant(program.bytes, dice))
        assert(loaded or code == "damaged", code)
        local game = loaded and cast.game(loaded, 2)
        if game and game.crowd then
          accepted = accepted + 1
          exercise(game, program)
        end
      end
    end
    assert.is_true(accepted > SEEDS and accepted < SEEDS * MUTANTS)
  end)

  it("give a refusal that changes nothing, or an agent that is safe to run", function()
    local accepted = 0
    for seed = 1, SEEDS do
      local dice, game, program = Dice.new(seed), played(seed)
      local agent = game.crowd[1]
      local snapshot = agent:save { compact = true }
      for _ = 1, MUTANTS do
        assert(agent:restore(snapshot))
        if agent:restore(mutant(snapshot, dice)) then
          accepted = accepted + 1
          exercise(game, program)
        else
          assert(agent:save { compact = true } == snapshot, "a refusal changed the agent")
        end
      end
    end
    assert.is_true(accepted > SEEDS and accepted < SEEDS * MUTANTS)
  end)
end)

describe("a snapshot in which a marker recalls itself", function()
  it("is safe to run", function()
    local agent = talker.agent {
      states = { { "Start", marker = "initial", initial = true }, { "Back", marker = "shallow" }, "A" },
      transitions = { { "Start", "Back" }, { "Back", "A" } },
    }
    local snapshot = agent:save { compact = true }
    assert(agent:restore(seal(replace(snapshot, #snapshot - 8, 2)))) -- the last cell is Back's
    assert.same({ "running", {} }, { agent:tick(10), agent:active() })
  end)
end)

describe("changed bytes of a chart with queues, vectors and queries", function()
  local program = talker.rich()

  ---Gives whatever the program asks for, by whatever name.
  local function crowd_of(loaded)
    local host = { sensors = {}, actions = {} }
    for _, name in ipairs(loaded.sensors) do
      host.sensors[name] = ({ here = { 1, 2 }, way = { 3, 4 }, sees = true })[name] or 1
    end
    for _, name in ipairs(loaded.actions) do
      host.actions[name] = function() end
    end
    return loaded:crowd(2, host)
  end

  local function play(crowd, events)
    for _, event in ipairs(events) do
      crowd[1]:send(event)
      tolerate(crowd.tick, crowd, 10)
      boceto.deliver(crowd)
      crowd[1]:leaves()
      crowd[1]:trail()
    end
  end

  it("give a refusal, or a program that is safe to run and to swap", function()
    local dice, accepted = Dice.new(1), 0
    for _ = 1, SEEDS * MUTANTS do
      local loaded, _, code = boceto.program(mutant(program.bytes, dice))
      assert(loaded or code == "damaged", code)
      local crowd = loaded and select(2, pcall(crowd_of, loaded))
      if type(crowd) == "table" then
        accepted = accepted + 1
        play(crowd, program.events)
        tolerate(crowd.swap, crowd, program)
        play(crowd, { "noise" })
      end
    end
    assert.is_true(accepted > SEEDS and accepted < SEEDS * MUTANTS)
  end)

  it("give a refusal, or an agent that is safe to run", function()
    local dice, accepted, crowd = Dice.new(1), 0, crowd_of(program)
    play(crowd, { "noise", "alarm", "bell" })
    crowd[1]:send "hit"
    local snapshot = crowd[1]:save { compact = true }
    for _ = 1, SEEDS * MUTANTS do
      if crowd[1]:restore(mutant(snapshot, dice)) then
        accepted = accepted + 1
        play(crowd, program.events)
        assert(crowd:swap(program))
      end
    end
    assert.is_true(accepted > SEEDS and accepted < SEEDS * MUTANTS)
  end)
end)
