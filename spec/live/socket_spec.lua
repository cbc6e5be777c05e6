-- How a game finds Boceto over TCP, loses it, and finds it again.
local boceto = require "boceto"
local peers = require "spec.live.peer"
local support = require "spec.support"
local uv = require "luv"
local wire = require "boceto.live.wire"

local Server = {}
Server.__index = Server

---Listens on a free port, and keeps the `records` that one game sends.
local function serve(welcome)
  local self = setmetatable({ tcp = assert(uv.new_tcp()), records = {} }, Server)
  assert(self.tcp:bind("127.0.0.1", 0))
  assert(self.tcp:listen(1, function()
    local reader = wire.reader()
    self.game = assert(uv.new_tcp())
    assert(self.tcp:accept(self.game))
    self.game:write(welcome or peers.WELCOME)
    self.game:read_start(function(_, bytes)
      local records = peers.records(bytes or "", reader)
      table.move(records, 1, #records, #self.records + 1, self.records)
      self.left = not bytes
    end)
  end))
  self.address = ("%d %s"):format(self.tcp:getsockname().port, peers.TOKEN)
  return self
end

function Server:__close()
  for _, handle in ipairs { self.tcp, self.game } do
    handle:close()
  end
  uv.run "nowait"
end

local function wait(holds, link)
  local deadline = os.time() + 30
  while not holds() do
    assert(os.time() < deadline, "waited in vain")
    uv.run "nowait"
    if link then
      link:poll()
    else
      uv.sleep(1)
    end
  end
end

local function wait_for(count, server, link)
  wait(function()
    return #server.records >= count
  end, link)
  return peers.types(server.records)
end

describe("a game's socket", function()
  local folder = support.temp_folder() .. "/game"
  local repo = assert(boceto.create(folder, {}))
  local function compile(count)
    local states = {}
    for i = 1, count do
      states[i] = "State " .. i
    end
    return assert(repo:compile(boceto.machine { name = "Idler", states = states }))
  end
  local function announce(server)
    support.write(folder .. "/.boceto/link", server.address .. "\n")
  end

  it("finds a listener that starts later, is unpaused when that goes, and finds the next", function()
    local link <close> = assert(boceto.connect { repository = folder })
    local crowd = assert(compile(1):crowd(2))
    assert(link:add(crowd))
    assert.same({ true, false }, { link:poll(), link:is_open() })
    for _ = 1, 2 do
      do
        local server <close> =
          serve(peers.WELCOME .. wire.record("watch", { 1, 2, 1 }) .. wire.record("run", { 2, 0 }))
        announce(server)
        assert.equal("hello kind agents key done paused done", wait_for(7, server, link))
        assert.same({ false, true }, { link:poll(), link:is_open() })
      end
      wait(function()
        return link:poll()
      end)
      assert.is_false(link:is_open())
      crowd:tick(16)
    end
  end)

  it("gives up a listener that never answers for a new one, and hangs up on a wrong welcome", function()
    local link <close> = assert(boceto.connect { repository = folder })
    local silent <close>, stranger =
      serve "", serve("BOCL" .. wire.record("welcome", { 1, ("0"):rep(16), "" }))
    local _ <close> = stranger
    announce(silent)
    assert.equal("hello", wait_for(1, silent, link))
    announce(stranger)
    wait(function()
      return silent.left and stranger.left
    end, link)
    assert.is_false(link:is_open())
  end)

  it("carries records that are larger than its buffers", function()
    local large = compile(3000).bytes
    local server <close> = serve(peers.WELCOME .. wire.record("swap", { 1, 1, large }))
    local link <close> = assert(boceto.connect { address = server.address })
    assert(#large > 40000 and link:add(assert(compile(1):crowd(3000))))
    assert.equal("hello kind agents kind agents done", wait_for(6, server, link))
    assert.same({ 1, 0, type = "done" }, server.records[6])
  end)

  it("of a C game looks in the environment, or else in the folders above its own", function()
    local stealth <close> = assert(boceto.open(support.copy "repositories/stealth"))
    for _, name in ipairs { "Guard", "Elite", "Civilian", "Boss" } do
      support.write(("%s/bin/deep/%s.boc"):format(folder, name), assert(stealth:compile(name)).bytes)
    end
    local game = support.c_program "spec/live/games/game.c"
    for _, by_variable in ipairs { false, true } do
      local in_file <close> = serve(peers.WELCOME .. wire.record("watch", { 1, 100, 1 }))
      local in_variable <close> = serve(peers.WELCOME .. wire.record("watch", { 1, 1, 1 }))
      announce(in_file)
      local stdin, status = assert(uv.new_pipe()), nil
      local process = assert(uv.spawn(game, {
        cwd = folder .. "/bin/deep",
        env = { "BOCETO_LINK=" .. (by_variable and in_variable.address or "") },
        stdio = { stdin, nil, 2 },
      }, function(code, signal)
        status = code + signal
      end))
      local types = wait_for(10, by_variable and in_variable or in_file)
      stdin:close()
      wait(function()
        return status
      end)
      process:close()
      assert.matches("^hello kind kind kind kind agents key done tick tick", types)
      assert.equal(0, status)
    end
  end)
end)
