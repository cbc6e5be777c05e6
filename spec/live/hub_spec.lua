-- Twins and Lua's hub, in this process. love_game_spec.lua plays them over a socket.
local boceto = require "boceto"
local drawn = require "spec.live.drawn"
local random = require "boceto.behaviour.random"
local support = require "spec.support"
local tables = require "boceto.host.tables"
local wire = require "boceto.live.wire"

local SEEDS, TICKS = tonumber(os.getenv "BOCETO_SEEDS") or 6, 20
local FEATURES = { "functions", "constants", "events", "regions", "precedence", "settle", "markers" }
local TOKEN = ("0123456789abcdef"):rep(2)

---@return table Class, table Link, string folder
local function build(repo, name, options)
  local files = assert(repo:generate("lua", { name }, tables.copy(options or {}, { link = true })))
  local folder = support.temp_folder(files)
  for path in pairs(files) do
    if path:find "_behaviour%.lua$" then
      return dofile(folder .. "/" .. path), dofile(folder .. "/boceto_link.lua"), folder
    end
  end
  error "no class"
end

-- An agent that takes random inputs, and notes its actions.
local function scripted(Class, calls)
  local answers = {}
  local agent = Class.new(setmetatable({}, {
    __index = function(_, name)
      return function()
        local answer = answers[name:gsub("_", "")]
        calls[#calls + 1] = (type(answer) == "string" or answer == nil) and name or nil
        return answer
      end
    end,
  }))
  return agent,
    function(tick)
      answers = {}
      for _, given in ipairs { tick.sensors, tick.results } do
        for name, value in pairs(given) do
          answers[name:lower():gsub("%W", "")] = value
        end
      end
      for _, event in ipairs(tick.events) do
        (agent["send_" .. event] or type)(agent)
      end
      calls[#calls + 1] = agent:tick(tick.elapsed) or "stopped"
      Class.deliver { agent }
    end
end

describe("a twin #plain", function()
  it("acts as its plain class does, and tapes ticks that replay", function()
    for seed = 1, SEEDS do
      local repo <close>, name = drawn(seed, FEATURES)
      local Class, Link, folder = build(repo, name, { catch = seed % 5 > 0 })
      local link, expected, calls = Link.new { file = folder .. "/run.bocl" }, {}, {}
      local plain, tick_plain = scripted(Class, expected)
      local agent, tick_linked = scripted(Class, calls)
      link:add(agent, "one")
      for i, tick in ipairs(random.inputs(seed, TICKS)) do
        if i == 4 then
          link:watch(agent)
        elseif i == TICKS - 3 then
          link:close()
        end
        tick_plain(tick)
        tick_linked(tick)
        link:poll()
        assert.same({ expected, plain:leaves() }, { calls, agent:leaves() }, "seed " .. seed)
        assert.same(tables.keys(plain.state), tables.keys(agent.state))
      end
      local recording <close> = assert(repo:open_recording(folder .. "/run.bocl"))
      local track, overflows = assert(recording:follow "one"), nil
      assert.equal(TICKS - 7, track:length())
      for tick = 1, track:length() do
        local view = assert(track:view(tick))
        local is_full = (view.fault or ""):find "queue is full"
        assert(not view.diverged and (is_full or not view.fault), ("seed %d, tick %d"):format(seed, tick))
        overflows = overflows or is_full
      end
      for i, line in ipairs(overflows and {} or assert(track:scenario { to = track:length() }).ticks) do
        for key in pairs(i > 1 and line.input["$state"] or {}) do -- only delivering happens between ticks
          assert(key:find "box$" or key == "team", ("seed %d, line %d: %s"):format(seed, i, key))
        end
      end
    end
  end)
end)

local function yard()
  local repo = assert(boceto.create(support.temp_folder(), {
    sensors = { { "noise", "number" } },
    actions = { "Look", { "Count", bodies = { lua = "count = count + 1\ngame.count = count" } } },
    events = { "bell" },
    preambles = { lua = "local count = 0" },
  }))
  assert(repo:save(boceto.machine {
    name = "Guard",
    variables = { { "mood", "number" } },
    constants = { { "hearing", value = 10, min = 0, max = 20 }, { "speed", value = 1 } },
    states = { { "Stand", action = "Count" }, { "Search", action = "Look" } },
    transitions = {
      { "Stand", "Search", when = "noise > hearing + mood * speed" },
      { "Search", "Stand", when = "bell" },
    },
  }))
  return repo
end

-- A guard whose link goes to a hand-played Boceto.
local function meet(repo, welcome)
  local Class, Link, folder = build(repo, "Guard")
  local peer =
    { inbox = wire.MAGIC .. wire.record("welcome", { 1, welcome or TOKEN:sub(17), "" }), folder = folder }
  local reader, line, game = wire.reader(), {}, { level = 0, look = type }
  function game.noise()
    return game.level
  end
  function line.send(bytes)
    reader:feed(peer.is_deaf and "" or bytes)
    return peer.is_deaf and 0 or #bytes
  end
  function line.receive()
    local bytes = peer.inbox
    peer.inbox = ""
    return bytes
  end
  function line.close()
    peer.is_closed = true
  end
  local function transport()
    return line
  end
  peer.link, peer.game = Link.new { address = "1 " .. TOKEN, transport = transport }, game
  peer.agent = peer.link:add(Class.new(game))

  ---@return table<integer, number[]> records the last of each type
  function peer.poll()
    local records = {}
    peer.link:poll()
    for type, payload in reader.next, reader do
      records[type] = wire.numbers(payload)
    end
    return records
  end

  ---@return string refusal
  function peer.ask(command, ...)
    peer.inbox = peer.inbox .. wire.record(command, { 1, ... })
    return (wire.text(assert(peer.poll()[wire.TYPES.done]), 2))
  end
  return peer
end

describe("Lua's hub #plain", function()
  local repo ---@type boceto.Repository
  before_each(function()
    repo = yard()
  end)
  after_each(function()
    repo:close()
  end)

  it("tells and obeys nothing without the right welcome", function()
    local peer = meet(repo, ("f"):rep(16))
    peer.inbox = peer.inbox .. wire.record("set", { 1, 1, 1, 1, 5 })
    assert.is_nil(peer.poll()[wire.TYPES.agents])
    assert.same({ true, 0 }, { peer.is_closed, peer.agent.state.mood })
  end)

  it("refuses a bad command whole", function()
    local peer = meet(repo)
    assert.equal("", peer.ask("watch", 1, 1))
    local before = tables.deep_copy(peer.agent.state)
    for _, command in ipairs {
      { "watch", 2, 1 },
      { "set", 1, 2, 1, 5 },
      { "set", 1, 1, 1, 5, 2, 5 },
      { "set", 1, 1, 1, 5, 1 },
      { "set", 1, 1, 0 / 0, 5 },
      { "send", 1, 1, 2 },
      { "send", 1, 1 },
      { "tune", 1, 2, 3, 1, 21 },
      { "tune", 1, 1.5, 3 },
      { "break", 1, 1, 1, 0, 0, 2, 1 },
      { "break", 1, 1, 1, 99, 0, 0 },
      { "break", 1, 1, 1, 0, 0, -4 },
      { "run", 0.5 },
      { "run" },
      { "swap", 1, 0 },
      { "reload", 2 },
    } do
      assert.not_equal("", peer.ask(table.unpack(command)), table.concat(command, " "))
      assert.same(before, peer.agent.state)
    end
    assert.equal("", peer.ask("set", 1, 1, 1, -0.25))
    assert.equal(-0.25, peer.agent.state.mood)
  end)

  it("pauses when a test comes to hold, and never for one that is malformed", function()
    local peer = meet(repo)
    peer.ask("watch", 1, 1)
    local function pauses(test)
      assert.equal("", peer.ask("break", 1, 1))
      assert.equal("", peer.ask("break", 1, 1, 7, 0, 0, #test, table.unpack(test)))
      peer.agent:tick(16)
      return peer.poll()[wire.TYPES.paused] ~= nil
    end
    local unary, binary =
      { 0, -6.25, 6.25, 6, 2.5 }, { 8.25, 4.25, 12.5, 3.125, 0.25, 2, 6.25, 0, 0, 0, 1, 1 }
    for i, value in ipairs(unary) do
      assert.is_true(pauses { 1, 6.25, 3 + i, 1, value, 18 }, i)
    end
    for i, value in ipairs(binary) do
      assert.is_true(pauses { 1, 6.25, 1, 2, 8 + i, 1, value, 18 }, i)
    end
    assert.is_true(pauses { 1, 1, 22, 2, 1, 0 })
    peer.agent:tick(16)
    assert.is_nil(peer.poll()[wire.TYPES.paused])
    local malformed =
      { { 9 }, { 1, 1, 1 }, { 2, 1e9 }, { 3, 2 }, { 1, 1, 22, 1 }, { 1, 1, 22, -2 }, { 1, 1, 23, 0 }, {} }
    for i = 1, 66 do
      malformed[#malformed][i] = 1
    end
    for _, test in ipairs(tables.append(malformed, { { 1, 0, 21, 2, 1, 1 }, { 3, 1 } })) do
      assert.is_false(pauses(test), table.concat(test, " "))
    end
  end)

  it("lets a followed agent's bodies keep their preamble's data", function()
    local peer = meet(repo)
    local state = peer.agent.state
    for _, wanted in ipairs { 0, 1, 0 } do
      assert.equal("", peer.ask("watch", 1, wanted))
      peer.agent:tick(16)
    end
    assert.same({ 3, true }, { peer.game.count, peer.agent.state == state })
  end)

  it("drops ticks that find no room, and then sends a key", function()
    local peer = meet(repo)
    peer.ask("watch", 1, 1)
    for _ = 1, 5000 do
      peer.agent:tick(16)
    end
    peer.poll()
    peer.agent:tick(16)
    assert.equal(5000, peer.poll()[wire.TYPES.key][3])

    peer.is_deaf, peer.link.backlog = true, 1 << 21
    peer.agent:tick(16)
    peer.poll()
    peer.is_deaf = false
    peer.agent:tick(16)
    assert.equal(5002, peer.poll()[wire.TYPES.key][3])
  end)

  it("reloads with the constants that the game set, and plays on if a file is broken", function()
    local peer = meet(repo)
    local agent, Old, path = peer.agent, getmetatable(peer.agent), peer.folder .. "/guard_behaviour.lua"
    support.write(path, "not Lua")
    assert.matches("guard_behaviour", peer.ask("reload", 1))
    assert.equal(Old, getmetatable(agent))

    local guard = assert(repo:get "Guard")
    guard.constants[2].value = 2
    table.remove(guard.transitions)
    assert(repo:save(guard))
    for name, text in pairs(assert(repo:generate("lua", "Guard", { link = true }))) do
      support.write(peer.folder .. "/" .. name, text)
    end
    agent.state.hearing, agent.state.speed, peer.game.level = 3, 9, 4
    agent:tick(16)
    assert.equal("", peer.ask("reload", 1))
    assert.same({ 3, 2, { "Search" } }, { agent.state.hearing, agent.state.speed, agent:active() })
    assert.is_false(agent:send_bell())
    assert.equal(2, peer.link:add(Old.new(peer.game)).state.speed)
  end)
end)
