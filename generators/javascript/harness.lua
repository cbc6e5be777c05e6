-- For `boceto generator test javascript`: see docs/generator-tests.md.
local kit = require "kit"

local MAIN = kit.template [[
import { readFileSync } from "node:fs";
@for units: import { ${name} } from "./${name}.mjs";

const RESULTS = [undefined, "running", "success", "failure"];
const cells = new Array(${cells}).fill(0), agents = [], plays = [], pieces = [];
let kept, numbers;

function heed(cell) {
  ${heed}
}
@for spaced units
function create${name}(player) {
  const game = {
    log(line) {
      ${note}
    },
    @for asked
    ${name}(${parameters}) {
      ${body}
    },
    @end
  };
  agents[player] = new ${name}(game);
  return (command, n) => {
    const agent = agents[player];
    ${play}
  };
}
@end

function obey(command, a, n) {
  ${obey}
}

for (const line of readFileSync("input.txt", "utf8").trim().split("\n")) {
  try {
    obey(...line.split(" ").map(Number));
  } catch (error) {
    pieces.push("\nraised ", error);
  }
}
console.log(pieces.join("") + "\ndone");
]]

local PROJECT =
  [[{ "compilerOptions": { "module": "es2022", "lib": ["es2022"], "types": [] }, "include": ["*.d.mts"] }]]

return kit.harness.program {
  recipe = {
    optional = { "tsc" },
    build = { { "tsc", "--strict", "--noEmit" } },
    run = { { "node", "main.mjs" } },
  },
  language = require("javascript").language,
  syntax = {
    print_number = function(value)
      return ('pieces.push(" ", Object.is(%s, -0) ? "-0" : %s)'):format(value, value)
    end,
    print_text = "pieces.push(%s)",
    print_boolean = 'pieces.push(" ", %s)',
    print_status = 'pieces.push(" ", %s ?? "none")',
    result = "RESULTS[%s]",
    create = "plays[%s] = create%s(player)",
    play = "plays[%s](%s, %s)",
    team = "agents[0].constructor.deliver(agents)",
    keep = "kept = JSON.stringify(agent.state)",
    restore = "agents[player] = new agent.constructor(game, JSON.parse(kept))",
    no_step = "",
    throw = "throw %s",
    despite = "try { %s; } catch {}",
  },
  bodies = {
    doubled = "2 * game.x()",
    add = 'out.total += amount;\nreturn first ? "running" : "success";',
    halt_add = "game.walk(false);",
    mark = "out.total = amount;",
  },
  files = function(frame)
    return { ["main.mjs"] = MAIN(frame), ["tsconfig.json"] = PROJECT }
  end,
}
