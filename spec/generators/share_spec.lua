local boceto = require "boceto"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local KEEPERS = { "AdvancedGoalkeeper", "GoalDefender", "UnblockableGoalkeeper" }
local TRANSITION = "The ball is in our goal area" -- one of Goalkeeper's

---@param example string
local function open(example)
  return assert(boceto.open(support.copy(support.root .. "/repositories/" .. example)))
end

---@param files table<string, string>
---@param text string
---@return string[] paths of those that have the text
local function having(files, text)
  local paths = {}
  for _, path in ipairs(tables.keys(files)) do
    paths[#paths + 1] = files[path]:find(text, 1, true) and path or nil
  end
  return paths
end

describe("#plain a behaviour that several use", function()
  for target, path in pairs {
    cpp = "GoalkeeperBehaviour.hpp",
    go = "goalkeeper_behaviour.go",
    rust = "goalkeeper_behaviour.rs",
  } do
    it("is emitted once in " .. target .. ", unless that is turned off", function()
      local repo <close> = open "soccerbots"
      assert.same({ path }, having(assert(repo:generate(target, KEEPERS)), TRANSITION))
      assert.equal(3, #having(assert(repo:generate(target, KEEPERS, { share = false })), TRANSITION))
    end)
  end

  it("leaves in each user what catches the game's errors", function()
    local repo <close> = open "soccerbots"
    local script = [[local kit = require "kit"
      return kit.language(kit.extend(require "cpp", { syntax = { attempt = "try { %s } catch (...) {",
        caught = "e", no_error = "nullptr", has_error = "%s", rethrow = "throw %s" } }))]]
    support.write(repo.path .. "/generators/catching.lua", script)
    local files = assert(repo:generate("catching", KEEPERS))
    assert.equal(#KEEPERS, #having(files, "catch (...)"))
  end)

  it("stays in the file of its only user", function()
    local repo <close> = open "soccerbots"
    assert.same(
      { "goal_defender_agent.rs", "mod.rs" },
      tables.keys(assert(repo:generate("rust", { "GoalDefender" })))
    )
  end)

  it("is emitted once though one user shares a variable with it, and another does not", function()
    local repo <close> = open "ctf"
    local files = assert(repo:generate("rust", { "Team Player", "Deathmatch Tree" }))
    assert.same({ "actions_behaviour.rs" }, having(files, "game.being_shot()"))
  end)

  it("is emitted once for a behaviour that uses it twice", function()
    local repo <close> = open "soccerbots"
    local twice = boceto.machine {
      name = "Twice",
      states = { { "Early", use = "Goalkeeper" }, { "Late", use = "Goalkeeper" } },
      transitions = { { "Early", "Late", when = "elapsed() > 1000" } },
    }
    assert.same({ "goalkeeper_behaviour.rs" }, having(assert(repo:generate("rust", { twice })), TRANSITION))
  end)

  it("has a second type, named in the same style, if it is used both as a state and as a node", function()
    local repo <close> = open "soccerbots"
    local node = { kind = "use", use = "Goalkeeper" }
    local tree = boceto.tree { name = "Nodes", root = { kind = "sequence", children = { node, node } } }
    local files = assert(repo:generate("cpp", { tree, table.unpack(KEEPERS) }))
    assert.same({ "Goalkeeper2Behaviour.hpp", "GoalkeeperBehaviour.hpp" }, having(files, TRANSITION))
  end)

  it("stays in a user that tests inner transitions first", function()
    local repo <close> = open "soccerbots"
    local inner = assert(repo:get "GoalDefender")
    inner.name, inner.precedence = "Inner", "inner"
    local files = assert(repo:generate("rust", { inner, table.unpack(KEEPERS) }))
    assert.same({ "goalkeeper_behaviour.rs", "inner_agent.rs" }, having(files, TRANSITION))
  end)

  it("loads what was saved when it was not shared, and the reverse", function()
    local repo <close> = open "soccerbots"
    local files = {}
    for name, share in pairs { alone = false, shared = true } do
      for path, text in pairs(assert(repo:generate("go", KEEPERS, { share = share, package = name }))) do
        files[name .. "/" .. path] = text
      end
    end
    files["go.mod"] = "module game\n\ngo 1.19\n"
    files["main.go"] = [[
      package main
      import ("fmt"; "game/alone"; "game/shared")
      type Pitch struct{ alone.GoalDefenderGame }
      func (Pitch) GoalkeeperBlocked() bool { return true }
      func (Pitch) BlockForward(bool) alone.Status { return alone.StatusSuccess }
      func main() {
        first, second, third := alone.NewGoalDefenderAgent(Pitch{}), shared.NewGoalDefenderAgent(nil), alone.NewGoalDefenderAgent(nil)
        first.Tick(1)
        fmt.Println(second.Load(first.Save()), second.Active(), third.Load(second.Save()), third.Active())
      }]]
    local path = "[Goalkeeper GoToGoal Walk Towards Goal]"
    local output = support.output(
      { "go", "run", "-buildvcs=false", "." },
      { cwd = support.temp_folder(files), timeout = 120 }
    )
    assert.equal(("true %s true %s\n"):format(path, path), output)
  end)

  it("fails generator test if its type is wrong", function()
    local scripts = support.temp_folder {
      ["generators/mine/harness.lua"] = 'return require "go.harness"',
      ["generators/mine/init.lua"] = [[
          local kit, go = require "kit", require "go"
          return kit.language(kit.extend(go, { used = { names = go.language.used.names, syntax = { ["not"] = "%s" } } }))]],
    }
    local argv =
      { "generator", "test", "mine", "--count", "0", "--no-large", "--no-shrink", "--only", "Sentry" }
    local result = support.boceto(argv, { env = { BOCETO_PATH = scripts }, timeout = 300 })
    assert.equal(1, result.status)
    assert.matches("differs from the runtime", result.stdout .. result.stderr)
  end)
end)
