local conformance = require "spec.support.conformance"
local scripted = require "spec.support.scripted"
local support = require "spec.support"

local IMPORT = 'import { ArcherBehaviour } from "./ArcherBehaviour.mjs";\n'

-- ESLint is installed for the editor's page.
local MODULES = support.root .. "/scripts/editor/page/node_modules/"
local RULES = ([[module.exports = [
  require(%q).configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
];]]):format(MODULES .. "@eslint/js")

local function run(folder, script)
  return support.run({ "node", support.write(folder .. "/main.mjs", IMPORT .. script) }, { cwd = folder })
end

describe("#plain the javascript generator", function()
  it("acts as the runtime does", conformance.check "javascript")

  it(
    "passes ESLint and tsc",
    conformance.lint("javascript", {
      { "node", MODULES .. "eslint/bin/eslint.js", "--max-warnings=0", "*.mjs" },
      { "tsc", "--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022", "*.d.mts" },
    }, { files = { ["eslint.config.cjs"] = RULES } })
  )

  it("emits bodies, and a sensor's may start with a comment", function()
    local folder = scripted.archer("javascript", {
      preamble = "const root = Math.sqrt, NAMES = [], mod = 0; // as the module would name its own",
      near = "// in paces\ngame.distance < 2 // or so",
      aim = 'out.angle = root(speed);\nif (first) return "running";',
      halt = "console.log(`halts at ${speed}`);",
    })
    local result = run(
      folder,
      [[const game = { distance: 1 }, archer = new ArcherBehaviour(game);
      console.log(archer.tick(1), archer.tick(1), archer.tick(1), archer.state.angle);
      game.distance = 3;
      console.log(archer.tick(1));]]
    )
    assert.equal("running success running 3\nhalts at 9\nfailure\n", result.stdout .. result.stderr)
  end)

  it("skips a halt that the game lacks, and throws on a result that is no status", function()
    local result = run(
      scripted.archer("javascript", {}),
      [[const archer = new ArcherBehaviour({ near: () => true, aim: () => "running" });
      archer.tick(1);
      archer.stop();
      archer.start();
      archer.game.aim = async () => {};
      archer.tick(1);]]
    )
    assert.matches("TypeError: an action returned [object Promise]", result.stderr, 1, true)
  end)

  it("declares types that catch a game's mistakes", function()
    local folder = scripted.archer("javascript", {})
    support.write(folder .. "/main.mts", IMPORT .. [[
      const archer = new ArcherBehaviour({ near: () => true, aim(first, speed, out) { out.angle = speed; } });
      archer.state.angel = 1;
      new ArcherBehaviour({ near: () => true });
      new ArcherBehaviour({ near: () => true, aim: () => "done" });]])
    local argv = { "tsc", "--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022", "main.mts" }
    local lines = {}
    for line in support.run(argv, { cwd = folder }).stdout:gmatch "%.mts%((%d+)" do
      lines[#lines + 1] = tonumber(line)
    end
    assert.same({ 3, 4, 5 }, lines)
  end)
end)
