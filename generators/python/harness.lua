-- For `boceto generator test python`: see docs/generators.md.
local kit = require "kit"

-- No name of a designer's begins with "_", so no parameter hides _cells or _say.
local MAIN = kit.template [=[
import contextlib
import dataclasses
import json
import math
import sys

_cells, _say, held, kinds = {}, print, {}, {}
_results = {1: "running", 2: "success", 3: "failure"}
sys.stdout.reconfigure(encoding="utf-8")
troubles, steps, specials = {}, [(), (math.nan,), (-10,), (math.inf,)], [math.inf, -math.inf, math.nan, -0.0]

def _heed(cell):
    with contextlib.suppress(RuntimeError):
        match troubles.get(cell):
            case 1: raise OSError(cell)
            case 2: agent.tick(10)
            case 3: agent.stop()
            case 4: agent.start()
            case 5: kind_of[1][0].deliver([agents[i] for i in sorted(agents)])
@for units

import ${name}

class Game(${name}.Game):
    def log(self, line):
        _say("log", line)
    @for asked
    def ${name}(self${join(inputs, ", $name", "")}):
        @if kind == "sensor"
        _heed(${cell})
        return _cells[${cell}]${join(values, " + $path", "")}${returns == "boolean" and " != 0"}
        @else
        _say("${kind == "halt" and "halt" or "act"}", ${cell}${join(values, ", $path", "")})
        @for outputs: ${path} = _cells[${cell}]${kind == "boolean" and " != 0"}
        _heed(${cell})
        return _results.get(_cells.get(${cell}))
        @end
    @end

events = [
    @for events: lambda: ${tells and 'print("sent", '}agent.${name}(${join(lanes, "held[$number]$test")})${tells and ")"},
]
def assign(n):
    @for settable: if n == ${index}: agent.state.${name} = held[1]${test}
    pass
kinds[${number}] = ${name}, Game(), events, [${join(variables, '"$name"')}], "${lost}", assign
@end

agents, kind_of = {}, {}
def obey(command, a, n):
    global agent
    match command:
        case 1: return _cells.update({a: ${plays.integers and "n" or "float(n)"}})
        case 12: return troubles.update({a: n})
        case 13: return _cells.update({a: specials[n - 1]})
        case 16: return held.update({a: n})
        case 17: return held.update({a: held[a] * 65536.0 + n})
        case 18: return held.update({a: held[a] / n})
        case 19: return _cells.update({a: held[n]})
        case 2 | 15: kind_of[a] = kinds[n]
    module, game, events, variables, lost, assign = kind_of[1 if command == 10 else a]
    agent = agents.get(a)
    match command:
        case 2: agents[a] = module.Agent(game)
        case 3: agent.seed(n)
        case 4: events[n - 1]()
        case 5: print("status", agent.tick(n))
        case 6:
            print("variables", *(getattr(agent.state, name) for name in variables))
            if lost: print("lost", getattr(agent, lost)())
            print("path", "/".join(agent.active()))
            @if plays.leaves: for leaf in agent.leaves(): print("leaf", "/".join(leaf))
        case 7: agent.stop()
        case 8: agent.start()
        case 9 | 15:
            saved = json.dumps(dataclasses.asdict(agent.state))
            agents[a] = module.Agent(game, module.State(**json.loads(saved)))
        case 10: module.deliver([agents[i] for i in sorted(agents)])
        case 11: print("status", agent.tick(*steps[n - 1]))
        case 20: assign(n)
        case 14: setattr(agent.state, variables[0], n)

for line in sys.stdin:
    try:
        obey(*map(int, line.split()))
    except (OSError, ValueError) as error:
        print("raised", error)
print("done")
]=]

---@type kit.Harness
return {
  plays = kit.edges,
  recipe = { run = { { "python3", "-B", "-W", "error", "main.py" } } },
  generate = function(job)
    return { ["main.py"] = MAIN(kit.harness(job)) }
  end,
}
