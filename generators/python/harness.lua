-- For `boceto generator test python`: see docs/generators.md.
local kit = require "kit"

-- No name of a designer's begins with "_", so no parameter hides _cells or _say.
local MAIN = kit.template [=[
import dataclasses
import json
import sys

_cells, _say, kinds = {}, print, {}
_results = {1: "running", 2: "success", 3: "failure"}
sys.stdout.reconfigure(encoding="utf-8")
@for units

import ${name}

class Game(${name}.Game):
    def log(self, line):
        _say("log", line)
    @for asked
    def ${name}(self${join(inputs, ", $name", "")}):
        @if kind == "sensor"
        return _cells[${cell}]${returns == "boolean" and " != 0"}
        @else
        _say("${kind == "halt" and "halt" or "act"}", ${cell}${join(values, ", $path", "")})
        @for outputs: ${path} = _cells[${cell}]${kind == "boolean" and " != 0"}
        return _results.get(_cells.get(${cell}))
        @end
    @end

kinds[${number}] = ${name}, Game(), [${join(events, '"$name"')}], [${join(variables, '"$name"')}]
@end

agents, kind_of = {}, {}
for line in sys.stdin:
    command, a, n = map(int, line.split())
    if command == 1:
        _cells[a] = float(n)
        continue
    if command == 2:
        kind_of[a] = kinds[n]
    module, game, events, variables = kind_of[1 if command == 10 else a]
    agent = agents.get(a)
    match command:
        case 2: agents[a] = module.Agent(game)
        case 3: agent.seed(n)
        case 4: getattr(agent, events[n - 1])()
        case 5: print("status", agent.tick(n))
        case 6:
            print("variables", *(getattr(agent.state, name) for name in variables))
            print("path", "/".join(agent.active()))
        case 7: agent.stop()
        case 8: agent.start()
        case 9:
            saved = json.dumps(dataclasses.asdict(agent.state))
            agents[a] = module.Agent(game, module.State(**json.loads(saved)))
        case 10: module.deliver([agents[i] for i in sorted(agents)])
print("done")
]=]

---@type kit.Harness
return {
  recipe = { run = { { "python3", "-B", "-W", "error", "main.py" } } },
  generate = function(job)
    return { ["main.py"] = MAIN(kit.harness(job)) }
  end,
}
