-- For `boceto generator test javascript`: see docs/generators.md.
local kit = require "kit"

-- No name of a designer's begins with "_", so no parameter hides _cells or _say.
local MAIN = kit.template [[
import { readFileSync } from "node:fs";
@for units: import { ${name} } from "./${name}.mjs";

const _cells = [], _results = [undefined, "running", "success", "failure"], lines = [], kinds = [];
const _say = (...words) => lines.push(words.map((word) => (Object.is(word, -0) ? "-0" : word)).join(" "));
const held = [], troubles = [], steps = [undefined, NaN, -10, Infinity], specials = [Infinity, -Infinity, NaN, -0];
let current;

function _heed(cell) {
  if (troubles[cell] === 1) throw cell;
  try {
    if (troubles[cell] === 5) kindOf[1].Agent.deliver(agents.slice(1));
    else if (troubles[cell]) current[ ["tick", "stop", "start"][troubles[cell] - 2] ](10);
  } catch {}
}
@for units

kinds[${number}] = {
  Agent: ${name},
  events: [
    @for events: () => ${tells and '_say("sent", '}current.${name}(${join(lanes, "held[$number]$test")})${tells and ")"},
  ],
  assign(state, n) {
    @for settable: if (n === ${index}) state.${name} = held[1]${test};
  },
  lost: "${lost}",
  variables: [${join(variables, '"$name"')}],
  game: {
    log: (line) => _say("log", line),
    @for asked
    ${name}(${parameters}) {
      @if kind == "sensor"
      _heed(${cell});
      return _cells[${cell}]${join(values, " + $path", "")}${returns == "boolean" and " !== 0"};
      @else
      _say("${kind == "halt" and "halt" or "act"}", ${cell}${join(values, ", $path", "")});
        @for outputs: ${path} = _cells[${cell}]${kind == "boolean" and " !== 0"};
      _heed(${cell});
      return _results[ _cells[${cell}] ];
      @end
    },
    @end
  },
};
@end

const agents = [], kindOf = [];
const saved = (agent) => ${plays.infinities and "JSON.parse(JSON.stringify(agent.state))" or "structuredClone(agent.state)"};
function obey(command, a, n) {
  const agent = (current = agents[a]), kind = kindOf[a];
  switch (command) {
    case 1: _cells[a] = n; break;
    case 2: kindOf[a] = kinds[n]; agents[a] = new kinds[n].Agent(kinds[n].game); break;
    case 3: agent.seed(n); break;
    case 4: kind.events[n - 1](); break;
    case 5: _say("status", agent.tick(n) ?? "none"); break;
    case 6:
      _say("variables", ...kind.variables.map((name) => agent.state[name]));
      if (kind.lost) _say("lost", agent[kind.lost]());
      _say("path", agent.active().join("/"));
      @if plays.leaves: for (const leaf of agent.leaves()) _say("leaf", leaf.join("/"));
      break;
    case 7: agent.stop(); break;
    case 8: agent.start(); break;
    case 9: agents[a] = new kind.Agent(kind.game, saved(agent)); break;
    case 10: kindOf[1].Agent.deliver(agents.slice(1)); break;
    case 11: _say("status", agent.tick(steps[n - 1]) ?? "none"); break;
    case 12: troubles[a] = n; break;
    case 13: _cells[a] = specials[n - 1]; break;
    case 14: agent.state[ kind.variables[0] ] = n; break;
    case 15: kindOf[a] = kinds[n]; agents[a] = new kinds[n].Agent(kinds[n].game, saved(agent)); break;
    case 16: held[a] = n; break;
    case 17: held[a] = held[a] * 65536 + n; break;
    case 18: held[a] /= n; break;
    case 19: _cells[a] = held[n]; break;
    case 20: kind.assign(agent.state, n); break;
  }
}

for (const line of readFileSync("input.txt", "utf8").trim().split("\n")) {
  try {
    obey(...line.split(" ").map(Number));
  } catch (error) {
    _say("raised", error);
  }
}
console.log(lines.join("\n") + "\ndone");
]]

local PROJECT =
  [[{ "compilerOptions": { "module": "es2022", "lib": ["es2022"], "types": [] }, "include": ["*.d.mts"] }]]

---@type kit.Harness
return {
  plays = kit.edges,
  recipe = {
    optional = { "tsc" },
    build = { { "tsc", "--strict", "--noEmit" } },
    run = { { "node", "main.mjs" } },
  },
  generate = function(job)
    return { ["main.mjs"] = MAIN(kit.harness(job)), ["tsconfig.json"] = PROJECT }
  end,
}
