-- What helps the author of a generator: the starter, `new --like` and `explain`.
local boceto = require "boceto"
local json = require "boceto.host.json"
local support = require "spec.support"

-- The engines' targets demand bodies, and a copy takes those for its own name.
local BODIES = {}
for _, target in ipairs { "pogamut", "sbtournament", "my-pogamut", "my-sbtournament" } do
  BODIES[target] = "return true;"
end

local function repository()
  local repo = assert(boceto.create(support.temp_folder() .. "/game", {
    sensors = { { "tired", "boolean", bodies = BODIES } },
    actions = { { "Walk", bodies = BODIES }, { "Rest", bodies = BODIES } },
  }))
  assert(repo:save(boceto.machine {
    name = "Guard",
    states = { { "Patrol", action = "Walk" }, { "Sleep", action = "Rest" } },
    transitions = { { "Patrol", "Sleep", when = "tired" } },
  }))
  assert(
    repo:save(boceto.tree { name = "Round", root = { kind = "sequence", children = { "Walk", "Rest" } } })
  )
  return repo
end

---@return string text, integer status
local function generator(repo, ...)
  local result = support.boceto({ "generator", ... }, { cwd = repo.path })
  return result.stdout .. result.stderr, result.status
end

local function refuses(status, pattern, ...)
  local text, given = generator(...)
  assert.equal(status, given, text)
  assert.matches(pattern, text)
end

describe("generator new #plain", function()
  it("starts one that prints trees", function()
    local repo <close> = repository()
    generator(repo, "new", "mine")
    local Round = assert(load(select(2, next(assert(repo:generate("mine", "Round"))))))()
    local agent = Round.new {
      walk = function()
        return "success"
      end,
      rest = function()
        return "running"
      end,
    }
    assert.same({ "running", "Rest" }, { agent:tick(16), table.remove(agent:active()) })
  end)

  it("copies any built-in target, and the copy needs none of that one's files", function()
    local repo <close> = repository()
    local targets = repo:generators()
    assert.is_true(#targets >= 14)
    for _, target in ipairs(targets) do
      local name = "my-" .. target.name
      local text, status = generator(repo, "new", name, "--like", target.name)
      assert.equal(0, status, text)
      for path in text:gmatch "[^\n]+%.lua" do
        local source = support.read(path:find "^/" and path or repo.path .. "/" .. path)
        assert.is_nil(source:match('require ?%(?"' .. target.name .. '[."]'), path)
      end
      local behaviour, original = "Guard", repo:generate(target.name, "Guard")
      if not original then
        behaviour, original = "Round", assert(repo:generate(target.name, "Round"))
      end
      assert.same(original, assert(repo:generate(name, behaviour)), name)
    end
    assert.matches("passed", (generator(repo, "test", "my-lua", "--trust", "--no-fixed", "--count", "2")))
  end)

  it("writes nothing for a target that is not built in", function()
    local repo <close> = repository()
    refuses(1, "no built%-in generator 'kit' %(there are: .*lua", repo, "new", "mine", "--like", "kit")
    assert.is_nil(io.open(repo.path .. "/generators/mine"))
  end)
end)

describe("generator explain #plain", function()
  it("shows the very text that a template gets", function()
    local repo <close> = repository()
    local body =
      generator(repo, "explain", "lua", "Guard", "--field", "entries.tick.body", "--set", "catch=false")
    local module = assert(repo:generate("lua", "Guard", { catch = false }))["guard_behaviour.lua"]
    assert.matches("game:tired()", body, 1, true)
    assert.matches(body:gsub("[^\n]+", "  %0"), module, 1, true)
    assert.equal("false\n", (generator(repo, "explain", "lua", "Guard", "--field", "asked.1.body")))
  end)

  it("ends with what the kit cannot supply, even if the template is broken", function()
    local repo <close> = repository()
    local script = 'return require("kit").language { syntax = { family = "ended" }, files = error }'
    support.write(repo.path .. "/generators/bare.lua", script)
    local text = generator(repo, "explain", "bare", "Round")
    assert.matches('\nlacking:\n.*  paths: "new_list"\n', text)
    assert.is_nil(text:match "\nlacking:.*\n%S")
    local unit = assert(json.decode((generator(repo, "explain", "bare", "Round", "--json"))))
    assert.same({ "walk", "new_list" }, { unit.asked[1].name:lower(), unit.lacking.paths })
    assert.same({}, { unit.program, unit.asked[1].source })
  end)

  it("cuts long lists and bodies, unless a field is named", function()
    local repo <close> = repository()
    local text = generator(repo, "explain", "lua", "Guard")
    assert.matches("\n  … %d+ more: start, stop", text)
    assert.matches("… %d+ more lines\n", text)
    assert.is_nil(generator(repo, "explain", "lua", "Guard", "--field", "entries"):find "…")
  end)

  it("says what is wrong with a request", function()
    local repo <close> = repository()
    refuses(1, "did you mean 'slots'", repo, "explain", "lua", "Guard", "--field", "slot")
    refuses(1, "it has no parts", repo, "explain", "lua", "Guard", "--field", "name.len")
    refuses(1, "Guard", repo, "explain", "lua", "Gaurd")
    refuses(1, "has no units", repo, "explain", "dot", "Guard")
    refuses(2, "needs a behaviour", repo, "explain", "lua")
    refuses(2, "takes no behaviour", repo, "new", "mine", "Guard")
  end)
end)
