-- For `boceto generator test python`: see docs/generator-tests.md.
local kit = require "kit"

local MAIN = kit.template [=[
import contextlib
import dataclasses
import json
import math
import sys

RESULTS = {1: "running", 2: "success", 3: "failure"}
cells, players, kept = [0.0] * ${cells}, [None] * ${team}, {}
sys.stdout.reconfigure(encoding="utf-8")

def heed(cell):
    ${heed}
@for spaced units
import ${name}

class Game_${name}(${name}.Game):
    def log(self, line):
        ${note}
    @for asked
    def ${name}(self${join(inputs, ", $name", "")}):
        ${body}
    @end

class Player_${name}:
    module = ${name}
    def __init__(self):
        self.game = Game_${name}()
        self.agent = ${name}.Agent(self.game)
    def play(self, command, n):
        agent = self.agent
        ${play}
@end

def obey(command, a, n):
    ${obey}

for line in sys.stdin:
    try:
        obey(*map(int, line.split()))
    except (OSError, ValueError) as error:
        print("\nraised", error, end="")
print("\ndone")
]=]

return kit.harness.program {
  recipe = { run = { { "python3", "-B", "-W", "error", "main.py" } } },
  language = require("python").language,
  syntax = {
    ["/"] = "%s / %s",
    print_number = 'print("", %s, end="")',
    print_boolean = 'print("", %s, end="")',
    print_status = 'print("", %s, end="")',
    print_text = "sys.stdout.write(%s)",
    numbers = 'kept["numbers"]',
    result = "RESULTS.get(%s)",
    create = "players[%s] = Player_%s()",
    play = "players[%s].play(%s, %s)",
    team = "players[0].module.deliver([player.agent for player in players])",
    keep = "kept.update(text=json.dumps(dataclasses.asdict(agent.state)))",
    restore = 'self.agent = self.module.Agent(self.game, self.module.State(**json.loads(kept["text"])))',
    no_step = "",
    throw = "raise OSError(%s)",
    despite = "with contextlib.suppress(RuntimeError): %s",
  },
  bodies = {
    doubled = "2 * game.x()",
    add = 'out.total += amount\nreturn "running" if first else "success"',
    halt_add = "game.walk(False)",
    mark = "out.total = amount",
  },
  files = function(frame)
    return { ["main.py"] = MAIN(frame) }
  end,
}
