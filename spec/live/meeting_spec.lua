-- The listener's door, and what it does about a game that is played here by hand.
local boceto = require "boceto"
local files = require "boceto.host.files"
local peers = require "spec.live.peer"
local support = require "spec.support"
local tables = require "boceto.host.tables"
local uv = require "luv"
local wire = require "boceto.live.wire"

local function hello(half, version, name)
  return wire.MAGIC
    .. wire.record("hello", { version or 1, half or peers.TOKEN:sub(1, 16), name or "Game", "hand" })
end

describe("the listener #plain", function()
  local repo, link, clients

  local function wait(holds)
    return assert(link:wait(holds, 30000))
  end

  ---Connects, and keeps the `records` that come back.
  local function dial(bytes)
    local client, reader = { tcp = assert(uv.new_tcp()), records = {} }, wire.reader()
    client.tcp:connect("127.0.0.1", link.port, function(fault)
      client.connected = assert(not fault, fault)
      client.tcp:write(bytes)
      client.tcp:read_start(function(_, more)
        tables.append(client.records, peers.records(more or "", reader))
        client.ended = not more
      end)
    end)
    table.insert(clients, client)
    wait(function()
      return client.connected
    end)
    return client
  end

  local function await_end(client)
    wait(function()
      return client.ended
    end)
    return table.concat(
      tables.map(link:poll(), function(news)
        return news.what .. ": " .. news.text
      end),
      "\n"
    )
  end

  local function await_record(client, count)
    return wait(function()
      return client.records[count]
    end)
  end

  before_each(function()
    repo, clients = assert(boceto.create(support.temp_folder() .. "/game")), {}
    link = assert(repo:listen { token = peers.TOKEN })
  end)

  after_each(function()
    for _, client in ipairs(clients) do
      if not client.tcp:is_closing() then
        client.tcp:close()
      end
    end
    link:close()
    repo:close()
  end)

  it("binds the loopback address, tells only its user where, and is alone on its repository", function()
    local path = repo.path .. "/.boceto/link"
    assert.equal("127.0.0.1", link.server.meeting.server:getsockname().ip)
    assert.equal("exists", select(3, repo:listen()))
    assert.same({ link.address .. "\n", tonumber("600", 8) }, { support.read(path), files.permissions(path) })
    local other <close> = assert(boceto.create(support.temp_folder() .. "/other"))
    assert.matches("cannot listen on port %d+", select(2, other:listen { port = link.port }))
    assert.matches("32 hex digits", select(2, other:listen { token = "secret" }))
    assert.matches("no port 70000", select(2, other:listen { port = 70000 }))
    assert.equal("exists", select(3, other:listen { record = other.path .. "/other.gm.xml" }))
    local tokens = {}
    for _ = 1, 2 do
      local next_one <close> = assert(other:listen())
      tokens[next_one.address:match("^%d+ (" .. ("%x"):rep(32) .. ")$")] = true
    end
    assert.equal(2, #tables.keys(tokens))
    link:close()
    assert.is_false(support.exists(path))
  end)

  it("refuses a wrong greeting, gives away nothing of the token, and says each reason once", function()
    for _, case in ipairs {
      { hello(("0"):rep(16)), "its token is wrong" },
      { hello "" },
      { hello(peers.TOKEN) },
      { hello(nil, 2), "another version" },
      { "GET / HTTP/1.1\r\n\r\n", "did not begin as a game does" },
      { wire.MAGIC .. "\1\0\0\1" .. ("x"):rep(1024) },
    } do
      local client = dial(case[1])
      assert.matches(case[2] and "^refused: [^\n]*" .. case[2] or "^$", await_end(client))
      assert.same({ "welcome", "" }, { client.records[1].type, (wire.text(client.records[1], 2)) })
    end
    assert.is_nil(link.game)
  end)

  it("lets no silent connection keep a game out, and takes one game at a time", function()
    local silent = tables.map({ 1, 2, 3, 4 }, function()
      return dial "BO"
    end)
    assert.equal(peers.TOKEN:sub(17), (wire.text(await_record(dial(hello()), 1), 2)))
    await_end(silent[1])
    assert.matches("another game is connected", await_end(dial(hello())))
    assert.matches("did not begin", await_end(silent[4]))
    assert.equal("Game", link.game.name)
  end)

  it("cuts off a game that sends nonsense, and takes the next", function()
    for reason, bytes in pairs {
      ["larger than 4 MiB"] = hello() .. "\5\255\255\255",
      ["damaged 'hello'"] = hello(nil, nil, "\27[2J"),
      ["hello twice"] = hello() .. hello():sub(5),
      ["damaged 'tick'"] = hello() .. wire.record("tick", { 1, 16 }),
      ["may not send 'source'"] = hello() .. wire.record("source", { 1, "a", "b" }),
      ["a command that it was not given"] = hello() .. wire.record("done", { 9, "" }),
    } do
      assert.matches("left: [^\n]* was cut off: [^\n]*" .. reason, await_end(dial(bytes)))
      assert.is_nil(link.game)
    end
  end)

  it("shows a refusal as plain text, and outlives a game that is silent or vanishes", function()
    local client = dial(hello())
    await_record(client, 1)
    assert.equal("timeout", select(3, link:pause()))
    client.tcp:write(wire.record("done", { 1, "" }))
    link.server.options.idle = function()
      local command = table.remove(client.records, 3)
      client.tcp:write(command and wire.record("done", { command[1], "no\27[2J\255" }) or "")
    end
    assert.same({ nil, "the game refused: no [2J?", "refused" }, { link:pause() })
    link.server.options.idle = nil
    client.tcp:close()
    for _ = 1, 3 do -- the second would raise SIGPIPE
      link.server.session.line:send "more"
    end
    assert.equal("closed", select(3, link:resume()))
  end)

  it("says once why it cannot bring a behaviour up to date", function()
    assert(repo:save(boceto.machine { name = "Built", states = { "Stand" } }))
    local kinds = wire.record("kind", { 1, "Built", 7, 2, 0 })
      .. wire.record("kind", { 2, "../Gone", 7, 1, 1 })
    local agents = wire.record("agents", { 1, 1, "a", 2, 2, "b" })
    local client = dial(hello() .. kinds .. agents)
    await_record(client, 1)
    assert.equal("conflict", select(3, link:follow "a"))
    client.tcp:write(agents)
    client.tcp:shutdown()
    local news = await_end(client)
    assert.matches(
      "saved 'Built' while it runs %(build it again%)\nfault: [^\n]*no behaviour '../Gone'",
      news
    )
    assert.equal(2, select(2, news:gsub("fault:", "")))
  end)

  ---Connects a game with an agent of each behaviour as it is saved.
  local function dial_running(renewal, names)
    local bytes, agents = hello(), {}
    for id, name in ipairs(names) do
      bytes = bytes .. wire.record("kind", { id, name, assert(repo:compile(name)).stamp, 2, renewal })
      tables.append(agents, { id, id, name })
    end
    local client = dial(bytes .. wire.record("agents", agents))
    wait(function()
      return link:agents()[1]
    end)
    return client
  end

  local function await_news(text)
    wait(function()
      for _, news in ipairs(link.server.news) do
        if news.text:find(text, 1, true) then
          return true
        end
      end
    end)
  end

  for renewal, command in ipairs { "swap", "reload" } do
    it(("asks for no %s while the game would pass other values than are declared"):format(command), function()
      local function declare(fields, type, direction)
        assert(repo:declare {
          events = { { "bang", fields = fields } },
          sensors = { { "spot", type } },
          actions = { { "Aim", parameters = { { name = "at", type = "number", direction = direction } } } },
        })
      end
      local function save(...)
        local states = { "One", { "Two", actions = { { action = "Aim", args = { at = "n" } } } }, ... }
        local machine = boceto.machine { name = "A", variables = { "n" }, states = states }
        assert(machine:add_transition { "One", "Two", when = "bang and spot.x > 0" })
        assert(repo:save(machine, { replace = true }))
      end
      declare({ "loud", "far" }, "vec2", "in")
      save()
      local client = dial_running(renewal, { "A" })
      declare({ "far", "loud" }, "vec2", "in")
      save "Three"
      await_news "the event 'bang' was (loud: number, far: number), and is now (far: number, loud: number)"
      declare({ "loud", "far" }, "vec3", "in")
      await_news "the sensor 'spot' was (): vec2, and is now (): vec3"
      declare({ "loud", "far" }, "vec2", "inout")
      await_news "the action 'Aim' was (at: number), and is now (inout at: number)"
      assert.equal(0, link.server.session.pending)
      declare({ "loud", "far" }, "vec2", "in")
      assert.equal(command, await_record(client, 2).type)
    end)
  end

  it("asks for no reload that would turn the agents of a variant into its base", function()
    assert(repo:save(boceto.machine { name = "A", states = { "One" } }))
    assert(repo:save(boceto.variant { name = "Chief", of = "A" }))
    local client = dial_running(2, { "A", "Chief" })
    assert(repo:rename("behaviour", "Chief", "Head"))
    assert(repo:save(boceto.machine { name = "A", states = { "One", "Two" } }, { replace = true }))
    await_news "the game keeps the 'A' that it has: agents of 'Chief' would be left"
    assert.equal(0, link.server.session.pending)
    assert(repo:rename("behaviour", "Head", "Chief"))
    assert.equal("reload", await_record(client, 2).type)
  end)

  it("says that a tuning has reached no agent", function()
    local machine =
      boceto.machine { name = "B", constants = { { "pace", value = 1 } }, states = { "One", "Two" } }
    assert(machine:add_transition { "One", "Two", when = "pace > 1" })
    assert(repo:save(boceto.machine { name = "A", states = { "One" } }))
    assert(repo:save(machine))
    dial_running(2, { "A" })
    assert(link:tune("B", "pace", 2))
    await_news "no agent of the game runs 'B'"
  end)

  it("generates what has the link before it asks for a reload, and asks once", function()
    support.write(
      repo.path .. "/generators/names.lua",
      [[return { options = { link = { type = "boolean", default = false } }, generate = function(job)
        local files = {}
        for _, behaviour in ipairs(job.behaviours) do
          files[behaviour.name] = behaviour.states[1].name
        end
        return files
      end }]]
    )
    local function save(name, state)
      assert(repo:save(boceto.machine { name = name, states = { state } }, { replace = true }))
      return assert(repo:compile(name)).stamp
    end
    local function generated()
      return tables.map({ "linked/A", "linked/B", "plain/A" }, function(name)
        return support.read(repo.path .. "/" .. name)
      end)
    end
    local function kind(id, stamp)
      return wire.record("kind", { id, "A", stamp, 2, 2 }) .. wire.record("agents", { 1, id, "a" })
    end
    local old = save("A", "Old")
    save("B", "Old")
    for folder, has_link in pairs { linked = true, plain = false } do
      local request = { target = "names", behaviours = { "A", "B" }, options = { link = has_link } }
      assert(repo:regenerate(tables.copy(request, { folder = repo.path .. "/" .. folder })))
    end
    local client = dial(hello() .. kind(1, old))
    wait(function()
      return link:agents()[1]
    end)
    save("B", "New")
    local new = save("A", "New")
    assert.same({ 1, 1, type = "reload" }, await_record(client, 2))
    assert.same({ "New", "Old", "Old" }, generated())
    client.tcp:write(kind(2, new) .. wire.record("done", { 1, "" }))
    wait(function()
      return not link:agents()[1].stale and generated()[2] == "New"
    end)
    assert.same({ "New", "New", "Old" }, generated())
    assert.same({}, assert(repo:regenerate { folder = repo.path .. "/linked", check = true }).changed)

    save("A", "Newer")
    assert.same({ 2, 2, type = "reload" }, await_record(client, 3))
    os.remove(repo.path .. "/linked/B") -- B has not changed, so it is not generated again
    link.server.renewing:finish()
    assert.is_nil(files.mode(repo.path .. "/linked/B"))
    client.tcp:write(kind(3, new) .. wire.record("done", { 2, "" }))
    client.tcp:shutdown()
    assert.matches("fault: the game keeps the 'A' that it has: its files are not those", await_end(client))
    assert.equal(3, #client.records)
  end)
end)
