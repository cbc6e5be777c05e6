-- For `boceto generator test javascript`: see docs/generators.md.
local kit = require "kit"

-- No name of a designer's begins with "_", so no parameter hides _cells or _say.
local MAIN = kit.template [[
import { readFileSync } from "node:fs";
@for units: import { ${name} } from "./${name}.mjs";

const _cells = [], _results = [undefined, "running", "success", "failure"], lines = [], kinds = [];
const _say = (...words) => lines.push(words.map((word) => (Object.is(word, -0) ? "-0" : word)).join(" "));
@for units

kinds[${number}] = {
  Agent: ${name},
  events: [${join(events, '"$name"')}],
  variables: [${join(variables, '"$name"')}],
  game: {
    log: (line) => _say("log", line),
    @for asked
    ${name}(${parameters}) {
      @if kind == "sensor"
      return _cells[${cell}]${returns == "boolean" and " !== 0"};
      @else
      _say("${kind == "halt" and "halt" or "act"}", ${cell}${join(values, ", $path", "")});
        @for outputs: ${path} = _cells[${cell}]${kind == "boolean" and " !== 0"};
      return _results[ _cells[${cell}] ];
      @end
    },
    @end
  },
};
@end

const agents = [], kindOf = [];
for (const line of readFileSync("input.txt", "utf8").trim().split("\n")) {
  const [command, a, n] = line.split(" ").map(Number);
  const agent = agents[a], kind = kindOf[a];
  switch (command) {
    case 1: _cells[a] = n; break;
    case 2: kindOf[a] = kinds[n]; agents[a] = new kinds[n].Agent(kinds[n].game); break;
    case 3: agent.seed(n); break;
    case 4: agent[ kind.events[n - 1] ](); break;
    case 5: _say("status", agent.tick(n)); break;
    case 6:
      _say("variables", ...kind.variables.map((name) => agent.state[name]));
      _say("path", agent.active().join("/"));
      break;
    case 7: agent.stop(); break;
    case 8: agent.start(); break;
    case 9: agents[a] = new kind.Agent(kind.game, structuredClone(agent.state)); break;
    default: kindOf[1].Agent.deliver(agents.slice(1));
  }
}
console.log(lines.join("\n") + "\ndone");
]]

local PROJECT =
  [[{ "compilerOptions": { "module": "es2022", "lib": ["es2022"], "types": [] }, "include": ["*.d.mts"] }]]

---@type kit.Harness
return {
  recipe = {
    optional = { "tsc" },
    build = { { "tsc", "--strict", "--noEmit" } },
    run = { { "node", "main.mjs" } },
  },
  generate = function(job)
    return { ["main.mjs"] = MAIN(kit.harness(job)), ["tsconfig.json"] = PROJECT }
  end,
}
