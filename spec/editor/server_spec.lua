local editor = require "spec.support.editor"
local support = require "spec.support"

-- A search that lasts until the spec lets it end.
local SLOW = [[
local system = require "boceto.host.system"
local M = { slow = { search = true, count = true, crash = true, draw = true, endless = true, inherited = "other" }, stoppable = { endless = true } }
function M.search(repo)
  io.open(repo.path .. "/started", "w"):close()
  while not io.open(repo.path .. "/finish") do system.sleep(10) end
  return assert(repo:search { sketch = "Chase Ball" })[1].name
end
M.endless = M.search
function M.count(repo, _, session)
  session.calls = (session.calls or 0) + 1
  return { session.calls, repo.name }
end
function M.inherited()
  local lfs, kinds = require "lfs", { socket = 0, ["named pipe"] = 0 }
  for name in lfs.dir "/dev/fd" do
    local kind = (tonumber(name) or 0) > 2 and lfs.attributes("/dev/fd/" .. name, "mode")
    kinds[kind or ""] = kinds[kind] and kinds[kind] + 1
  end
  return kinds
end
function M.draw() return ("%x"):format(math.random(0)) end
function M.crash() os.exit(3) end
function M.raise() error("broken", 0) end
return M]]

describe("boceto edit", function()
  local program, folder

  setup(function()
    program = editor.install { ["page/index.html"] = "<p>page", ["routes/slow.lua"] = SLOW, ["out.js"] = "" }
  end)

  before_each(function()
    folder = support.temp_folder() .. "/game"
    support.output { program, "init", folder }
  end)

  local function await_search()
    support.output(
      { "sh", "-c", "until [ -e started ]; do sleep 0.02; done" },
      { cwd = folder, timeout = 20 }
    )
  end

  it("prints its address first, with a new token each time, and serves the page", function()
    local one <close> = editor.start(program, folder)
    local two <close> = editor.start(program, folder, "Striker")
    assert.equal("Striker", two:call("library.list").initial)
    assert.equal(32, #one.token)
    assert.not_equal(one.token, two.token)
    assert.same({ 200, "<p>page" }, { one:request("/?token=" .. one.token, { token = false }) })
  end)

  it("gives a worker neither its sockets nor the pipes of other workers", function()
    local alone <close> = editor.start(program, folder)
    local busy <close> = editor.start(program, folder)
    assert(busy:call "slow.count")
    assert(busy:call "library.list")
    local first, last = assert(alone:call "slow.inherited"), assert(busy:call "slow.inherited")
    assert.same({ 0, first["named pipe"] }, { last.socket, last["named pipe"] })
  end)

  it("has a new worker draw other ids than the one that it replaces", function()
    local server <close> = editor.start(program, folder)
    local first = assert(server:call "slow.draw")
    assert.is_nil((server:call "slow.crash"))
    assert.not_equal(first, assert(server:call "slow.draw"))
  end)

  it("says what stops it from starting", function()
    local server <close> = editor.start(program, folder)
    for _, case in ipairs {
      { editor.install {}, "--port=0", 1, "page was not built %(install Node and npm" },
      { program, "--port=" .. server.port, 1, "address already in use %(choose another" },
      { program, "--port=65536", 2, "from 0 to 65535" },
      { program, "Stricker", 1, "did you mean 'Striker'" },
    } do
      local result = support.run({ case[1], "edit", case[2], "--no-open" }, { cwd = folder, timeout = 20 })
      assert.same({ case[3], "" }, { result.status, result.stdout })
      assert.matches(case[4], result.stderr)
    end
  end)

  it("refuses a request without the token, or from another site", function()
    local server <close> = editor.start(program, folder)
    local function delete(options)
      options.body = '{"name": "Striker"}'
      return (server:request("/api/library.delete", options))
    end
    for _, token in ipairs { false, "", server.token:sub(1, -2), server.token .. "0", ("0"):rep(32) } do
      assert.equal(401, delete { token = token })
    end
    for _, header in ipairs {
      "Host: example.invalid:" .. server.port,
      "Host: 127.0.0.1.example.invalid:" .. server.port,
      "Host: 127.0.0.1",
      "Origin: http://example.invalid",
      "Origin: http://127.0.0.1:1",
      "Origin: null",
    } do
      assert.equal(403, delete { headers = { header } })
      assert.equal(403, (server:request("/", { headers = { header } })))
    end
    assert.equal(404, (server:request "/api/library.delete"))
    assert.same({ "Striker.eco.xml" }, support.list(folder .. "/behaviours"))
    assert.equal(200, delete { headers = { "Origin: http://127.0.0.1:" .. server.port } })
    assert.same({}, support.list(folder .. "/behaviours"))
  end)

  it("serves no file but the page's, and runs no script but a route", function()
    local server <close> = editor.start(program, folder)
    for _, path in ipairs { "/../out.js", "/%2e%2e%2fout.js", "/out.js", "/game.gm.xml", "//index.html" } do
      assert.equal(404, (server:request(path)))
      assert.equal(401, (server:request(path, { token = false })))
    end
    for _, route in ipairs { "../json.encode", "json.encode", "library.anywhere", "library", "library.no" } do
      assert.equal("unknown", select(3, server:call(route)))
    end
  end)

  it("refuses a body that is too large or malformed, and goes on", function()
    local server <close> = editor.start(program, folder)
    local function post(body, headers)
      return (server:request("/api/library.list", { body = body, headers = headers }))
    end
    local large = (" "):rep(16 << 20) .. "{}"
    assert.equal(413, post(large))
    assert.equal(413, post(large, { "Transfer-Encoding: chunked" }))
    for _, body in ipairs { "{", "3", "{} {}", "\0\255", ("["):rep(300000) } do
      assert.equal(400, post(body))
    end
    assert.same({ nil, "broken", "internal" }, { server:call "slow.raise" })
    assert.equal(200, post((" "):rep(200000) .. "{}"))
  end)

  it("hears out a body that is too large, since a browser reads no answer until it has sent all", function()
    local server <close> = editor.start(program, folder)
    local client = [[exec 3<>/dev/tcp/127.0.0.1/$0
      printf '%s\r\n' 'POST /api/library.list HTTP/1.1' "Host: 127.0.0.1:$0" "Authorization: Bearer $1" \
        'Content-Length: 40000000' '' >&3
      timeout 60 head -c 40000000 /dev/zero >&3 && head -1 <&3]]
    assert.matches("^HTTP/1.1 413", support.output { "bash", "-c", client, server.port, server.token })
  end)

  it("saves during a slow search", function()
    local server <close> = editor.start(program, folder)
    local search = server:send("/api/slow.search", { body = "{}" })
    await_search()
    local queued = server:send("/api/slow.count", { body = "{}" })
    local opened = assert(server:call("behaviours.get", { name = "Striker" }))
    opened.behaviour.description = "Saved meanwhile"
    assert(server:call("behaviours.save", opened))
    assert.matches("Saved meanwhile", support.read(folder .. "/behaviours/Striker.eco.xml"))
    support.write(folder .. "/finish", "")
    assert.same({ 200, '"Striker"' }, { search() })
    assert.same({ 200, '[1, "game"]' }, { queued() })
  end)

  it("skips a request that was abandoned while it waited", function()
    local server <close> = editor.start(program, folder)
    local search = server:send("/api/slow.search", { body = "{}" })
    await_search()
    assert.equal(0, (server:request("/api/slow.count", { body = "{}", patience = 0.3 })))
    support.write(folder .. "/finish", "")
    assert.equal(200, (search()))
    assert.same({ 1, "game" }, server:call "slow.count")
  end)

  it("stops an abandoned search for the next request", function()
    local server <close> = editor.start(program, folder)
    assert.equal(0, (server:request("/api/slow.endless", { body = "{}", patience = 0.5 })))
    assert.same({ 1, "game" }, server:call "slow.count")
  end)

  it("keeps a worker, has it follow the repository, and replaces one that ends", function()
    local server <close> = editor.start(program, folder)
    assert.same({ 1, "game" }, server:call "slow.count")
    assert(server:call("library.create", { name = "other" }))
    assert.same({ 2, "other" }, server:call "slow.count")
    assert.matches("worker process was ended", (select(2, server:call "slow.crash")))
    assert.same({ 1, "other" }, server:call "slow.count")
  end)
end)

describe("the HTTP binding", function()
  it("checks its arguments, and closes with a request waiting", function()
    local result = support.lua {
      "-e",
      [[
      local http = require "boceto_http"
      assert(not pcall(http.listen, -1, 0))
      local server, port = assert(http.listen(0, 10))
      local client = io.popen("curl -s --noproxy '*' -m 20 -d hello http://127.0.0.1:" .. port .. "/a%20b?c")
      local request
      repeat server:wait {}; request = server:take() until request
      assert(not pcall(server.wait, server, { 1 }))
      assert(not pcall(server.answer, server, request.id + 1, 200, {}, ""))
      server:close()
      server:close()
      client:close()
      print(request.method, request.path, request.body, select(2, pcall(server.take, server)):match "closed server")]],
    }
    assert.same({ stdout = "POST\t/a b\thello\tclosed server\n", stderr = "", status = 0 }, result)
  end)
end)
