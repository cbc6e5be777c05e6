local boceto = require "boceto"
local conformance = require "spec.support.conformance"
local scripted = require "spec.support.scripted"
local support = require "spec.support"

local MODULE = "module game\n\ngo 1.19\n"

---@param folder string
---@param statements string those of `main`
---@return string
local function run(folder, statements)
  local heading = 'package main\nimport ("fmt"; . "game")\n'
  support.write(folder .. "/go.mod", MODULE)
  local main = support.temp_folder { ["main.go"] = ("%sfunc main() {\n%s\n}\n"):format(heading, statements) }
  return support.output({ "go", "run", main .. "/main.go" }, { cwd = folder, timeout = 120 })
end

describe("#plain the go generator", function()
  -- The compiler is much quicker when it seldom collects its garbage.
  it("acts as the runtime does", conformance.check("go", nil, { count = 10, env = { GOGC = "400" } }))

  it(
    "passes go vet, and is as gofmt leaves it",
    conformance.lint("go", {
      { "go", "vet", "./..." },
      { "sh", "-c", 'changes=$(gofmt -d .) && echo "$changes" && [ -z "$changes" ]' },
    }, { files = { ["go.mod"] = MODULE } })
  )

  it("gives bodies the preamble, their imports, their inputs and their outputs", function()
    local folder = scripted.archer("go", {
      preamble = 'import "time"\n\ntype Clock interface{ Seconds() float64 }\n\nconst Second = time.Second',
      near = "game.Seconds() < 2 // or so",
      aim = "out.Angle = math.Sqrt(speed)\nif first {\n\treturn StatusRunning\n}",
      halt = 'fmt.Println("halts at", speed)',
    }, { base = "Clock" })
    local output = run(
      folder,
      [[archer := NewArcherAgent(Second)
      fmt.Println(archer.Tick(1), archer.Tick(1), archer.Tick(1))
      archer.Stop()
      defer func() { fmt.Println(archer.Angle, recover()) }()
      archer.Tick(-1)]]
    )
    assert.matches("^1 2 1\nhalts at 9\n3 give the milliseconds", output)
  end)

  it("works out literals as doubles, and keeps a variable apart from a method", function()
    local sets = { { set = "tick", value = "0.1 + 0.2" }, { set = "b", value = "1 / (0 * -1)" } }
    local variables = { { "tick", default = 0 }, { "b", default = 0 } }
    local tree =
      boceto.tree { name = "Sum", variables = variables, root = { kind = "sequence", children = sets } }
    local folder = assert(scripted.generate("go", {}, tree))
    local output = run(folder, "sum := NewSumAgent(nil)\nsum.Tick(1)\nfmt.Println(sum.Tick_2, sum.B)")
    assert.equal("0.30000000000000004 -Inf\n", output)
  end)

  it("refuses a package's name that Go would", function()
    local repo <close> = assert(boceto.open(support.copy(support.root .. "/repositories/stealth")))
    local _, message = repo:generate("go", "Guard", { package = "my agents" })
    assert.matches("'my agents' cannot be the name of a Go package", message, 1, true)
  end)
end)
