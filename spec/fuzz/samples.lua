---Sound inputs for each fuzz target, made from the example repositories and from random behaviours.
local boceto = require "boceto"
local cast = require "spec.runtime.cast"
local core = require "boceto.core"
local random = require "boceto.behaviour.random"
local repository = require "boceto.store.repository"
local support = require "spec.support"
local talker = require "spec.runtime.talker"
local text = require "boceto.behaviour.text"
local wire = require "boceto.live.wire"

local KINDS = { "machine", "tree", "hybrid", "plain" }

---A small behaviour, and those that it uses. All have one name, so that each is an edit of the others.
local function drawn(seed)
  return random.behaviour(seed, { kind = KINDS[seed % 4 + 1], depth = seed // 4 % 3 + 1, name = "B" })
end

local function holding(behaviour, library)
  local repo = assert(boceto.create(support.temp_folder() .. "/game", random.model()))
  for _, used in ipairs(library) do
    assert(repo:save(used))
  end
  assert(repo:save(behaviour))
  return repo
end

local function compiled(seed)
  local repo <close> = holding(drawn(seed))
  return assert(repo:compile "B")
end

local function example(seed)
  local folder = "repositories/" .. (seed % 2 == 0 and "ctf" or "soccerbots") .. "/behaviours/"
  local names = support.list(folder)
  return support.read(folder .. names[seed // 2 % #names + 1])
end

-- stylua: ignore
local CONDITIONS = {
  "p and not q or x >= 2.5 and 1 > y",
  "abs(x - y) ^ 2 <= max(1, -n, `a b` % 3) / min(x * 1e-3, .5)",
  "s == 'it''s' or h ~= h or s <> \"a\" or p = TRUE",
  "not (alarm or waiting(Order)) and x ≠ 0 and y ≤ 1",
  "elapsed() > 200 and (succeeded() or failed())",
}

local SKETCHES = {
  "Walk --> ? : p, x > 1; ?a -> Run#2 --> `Look Around` : min(x, y) < 2 or alarm",
  "```mermaid\nstateDiagram-v2\n  [*] --> Hide %% first\n  Hide \u{2192} Patrol : q\r\n  Hide : rest\n```",
  "priority([p] Walk, reactive sequence(q, Patrol, ?), invert(wait()))",
  "[x > 1, r] parallel(\n  retry(`Look Around`); ?(Run, [?]), %% any\n  limit(send()))",
}

---For each target, a function from a seed to an input.
local M = {}

---In turn: two examples, two game models, two random behaviours, and one with all that it needs to run.
function M.behaviour(seed)
  local round, model = seed // 4, assert(core.write_model(random.model()))
  local behaviour, library = drawn(round)
  local files = { model }
  if seed % 4 == 0 then
    files = { example(round), example(round + 2) }
  elseif seed % 4 == 1 then
    files[round % 2 + 1] = support.read "scripts/boceto/commands/init/game.gm.xml"
    files[2 - round % 2] = model
  elseif seed % 4 == 2 then
    files = { assert(core.write_behaviour((drawn(round + 12)))), assert(core.write_behaviour(behaviour)) }
  else
    for i = 1, math.min(#library, 2) do
      files[i + 1] = assert(core.write_behaviour(library[i]))
    end
    files[#files + 1] = assert(core.write_behaviour(behaviour))
  end
  return table.concat(files, "\f")
end

function M.condition(seed)
  return CONDITIONS[seed % #CONDITIONS + 1]
end

---One in three is a game model.
function M.outline(seed)
  return (text.print(seed % 3 == 0 and random.model() or drawn(seed)))
end

function M.sketch(seed)
  return SKETCHES[seed % #SKETCHES + 1]
end

function M.program(seed)
  return (seed % 5 == 4 and talker.rich() or compiled(seed)).bytes
end

---One in three is compact, one portable, and one of another program.
function M.snapshot(seed)
  local program = compiled(seed)
  local game = cast.game(program)
  for _, input in ipairs(random.inputs(seed, 5)) do
    game:tick(input)
  end
  local into = seed % 3 == 2 and compiled(seed + 12) or program
  return into.bytes .. game.crowd[1]:save { compact = seed % 3 == 0 }
end

---A program, a welcome, and a command of each type.
function M.commands(seed)
  local bytes = M.program(seed)
  local pieces = { bytes, wire.MAGIC, wire.record("welcome", { 1, ("0"):rep(16), "" }) }
  for serial, command in ipairs {
    { "watch", 1, 1 },
    { "break", 1, 1, 1, 2, 0, 0, 2, 0, 0, 10, 2, 0, 1, 500, 16, 22, 3, 2, 1, 20 },
    { "run", seed % 4 - 1 },
    { "break", 1, 1, 1, 0, 0, 3, 3, 1, 4 },
    { "set", 1, 1, 1, 0.5 },
    { "send", 1, 1, 1, 300 },
    { "tune", 1, 1, 2 },
    { "swap", 1, seed % 2 == 0 and bytes or compiled(seed + 12).bytes },
    { "reload", 1 },
    { "list" },
    { "watch", 1, 0 },
  } do
    pieces[#pieces + 1] = wire.record(command[1], { serial, table.unpack(command, 2) })
  end
  return table.concat(pieces)
end

---What a game sends of one agent of the stealth repository.
function M.listener(seed)
  local repo <close> = assert(boceto.open(support.copy "repositories/stealth"))
  local program = assert(repo:compile(({ "Guard", "Boss", "Civilian" })[seed % 3 + 1]))
  local host, path, frame = { sensors = {}, actions = {} }, repo.path .. "/run.bocl", seed
  for _, sensor in ipairs(repo.model.sensors) do
    host.sensors[sensor.name] = not sensor.event
        and function()
          return ({ vec2 = { frame, 2 }, boolean = frame % 4 > 0 })[sensor.type]
            or sensor.type ~= "boolean" and frame
        end
      or nil
  end
  for _, name in ipairs(program.actions) do
    host.actions[name] = function() end
  end
  local crowd <close>, link = assert(program:crowd(2, host)), assert(boceto.connect { file = path })
  assert(link:add(crowd) and link:watch(crowd[2]))
  while frame < seed + 6 and link:poll() do
    crowd:tick(400)
    frame = frame + 1
  end
  assert(link:close())
  return support.read(path) .. wire.record("paused", { 0, 0 })
end

---In turn a ledger, its graphs and its words.
function M.index(seed)
  local repo <close> = holding(drawn(seed))
  for i = 1, seed % 5 do
    assert(repo:save((random.behaviour(seed + i, { kind = "plain", depth = 1 }))))
  end
  local ledger <close> = assert(core.ledger "fuzz")
  local cases, texts = assert(core.cases()), assert(core.texts())
  local _, places = ledger:refresh(repo.path .. "/behaviours", repository.checked_model(repo), function() end)
  for place = 1, places do
    assert(ledger:copy_graph(place, 1, cases, 2 * place))
    assert(ledger:copy_words(place, 1, texts, 2 * place))
  end
  return ({ ledger:save "fuzz", cases:save(), texts:save() })[seed % 3 + 1]
end

return M
