-- docs/reference.md is the list of what is public, so it is checked against the running API.
local boceto = require "boceto"
local support = require "spec.support"

local page = support.read "docs/reference.md"

-- Methods that only Boceto's own modules call.
local INTERNAL =
  { debugger = "advance conditions evaluations", log = "advance evaluations", replay = "write" }
INTERNAL.recording, INTERNAL.track = "feed kinds_in_use learn player restart", "advance evaluations"

---One object of each class that has methods, under the name that its headings give it.
local function objects()
  local folder = support.temp_folder { ["log.jsonl"] = "" }
  local repo = assert(boceto.open(support.copy "repositories/soccerbots"))
  local program = assert(repo:compile "KickBall")
  local host = { sensors = {}, actions = {} }
  for _, name in ipairs(program.sensors) do
    host.sensors[name] = false
  end
  for _, name in ipairs(program.actions) do
    host.actions[name] = function() end
  end
  local match = assert(repo:start_match { west = "KickBall", east = "KickBall" })
  local heading = { scene = match:scene(), players = match.players, west = "W", east = "E" }
  local link <close> = assert(repo:listen())
  local recording = assert(repo:open_recording "spec/frozen/1.1/saved/Elite.bocl")
  return {
    agent = assert(program:agent(host)),
    behaviour = assert(repo:get "KickBall"),
    connection = assert(boceto.connect { file = folder .. "/run.bocl" }),
    crowd = assert(program:crowd(1, host)),
    debugger = assert(repo:debugger "KickBall"),
    link = link,
    linked = assert(repo:plan "KickBall"),
    log = assert(repo:open_log("KickBall", folder .. "/log.jsonl")),
    match = match,
    program = program,
    recording = recording,
    replay = assert(boceto.replay(folder .. "/match.html", heading)),
    repo = repo,
    rows = assert(repo:states()),
    tracer = assert(repo:tracer "KickBall"),
    track = assert(recording:follow()),
  }
end

describe("the reference #plain", function()
  it("lists just the functions and methods that there are", function()
    local running, listed = {}, {}
    for name, value in pairs(boceto) do
      running["boceto." .. name] = type(value) == "function" or nil
    end
    for holder, object in pairs(objects()) do
      local methods, owner =
        debug.getmetatable(object).__methods or debug.getmetatable(object).__index, holder
      while type(methods) == "table" do
        for name in pairs(methods) do
          local hidden = name:find "^__" or (INTERNAL[holder] or ""):find("%f[%w]" .. name .. "%f[%W]")
          running[owner .. ":" .. name] = not hidden or nil
        end
        methods, owner = (getmetatable(methods) or {}).__index, holder == "recording" and holder or "timeline"
      end
    end
    for name in page:gmatch "\n### `([%w_]+[.:][%w_]+)%(" do
      listed[name] = true
    end
    assert.same(running, listed)
  end)

  it("describes each of them", function()
    local bare = {}
    for name in page:gmatch "\n### `([%w_]+[.:][%l_]+)[^\n]*\n\n[#-]" do
      bare[#bare + 1] = name
    end
    assert.same({}, bare)
  end)

  it("has a page of the tools, which lists and describes each", function()
    local tools, manual = support.read "docs/tools.md", require("cli.manual").read()
    assert.matches(require("cli.manual.pages").markdown(manual, true), tools, 1, true)
    local bare = {}
    for name in (tools .. "\n#"):gmatch "\n### `(%l+%.[%w_]+)[^\n]*\n\n[#-]" do
      bare[#bare + 1] = not name:find "^boceto%." and name or nil
    end
    assert.same({}, bare)
  end)

  it("defines every type that it mentions, and has none that is internal", function()
    for name in page:gmatch "%f[%w_]boceto%.%u%w*" do
      assert(page:find("# `" .. name .. "`\n", 1, true), name)
    end
    for _, internal in ipairs { "core%.", "kit%.", "Index", "boceto%.Chart", "boceto%.Moment", "internal:" } do
      assert.not_matches(internal, page)
    end
  end)
end)
