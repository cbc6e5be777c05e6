"""The game of game.c in Python. It ends when its input does, or after two minutes."""

import pickle
import select
import sys

import boceto_link
import boss_behaviour
import civilian_behaviour
import guard_behaviour


class Game:
    frame, marked = 0, False

    def __init__(self, number):
        self.number = number

    def phase(self):
        """Each agent goes through the same two seconds, five frames after the last."""
        return (Game.frame + 5 * self.number) % 120

    def here_x(self):
        return self.phase() / 8

    def sees(self, _):
        return self.phase() >= 100

    def beat_x(self, leg):
        return 4 * leg

    def walk(self, *_):
        return "success" if self.phase() % 30 == 29 else "running"

    def mark(self, _):
        if not Game.marked:
            print("Mark", flush=True)
        Game.marked = True

    def __getattr__(self, name):
        """The sensors that never change, and the actions that do nothing."""
        if name == "vanish":
            raise AttributeError(name)
        fixed = dict(health=100, target=1, position_x=20, kitchen_x=12, kitchen_y=0)
        return lambda *_: fixed.get(name, self.number if name.endswith("_y") else None)


link = boceto_link.Link("Yard")
modules = [guard_behaviour, guard_behaviour, civilian_behaviour, boss_behaviour]
crowds = [[module.Agent(Game(i)) for i in range(25)] for module in modules]
for agent in crowds[1]:
    agent.become_elite()
for agent in sum(crowds, []):
    link.add(agent)
print("ready", flush=True)

for _ in range(120 * 60):
    if select.select([sys.stdin], [], [], 0.016)[0]:
        break
    if not link.poll():
        continue
    Game.frame += 1
    for number, team in enumerate(zip(*crowds)):
        for agent, module in zip(team, modules):
            assert isinstance(agent, module.Agent)
            if agent.game.phase() == 40 and hasattr(agent, "send_noise"):
                agent.send_noise(6, number)
            agent.tick(16)
        guard_behaviour.deliver(team)
    pickle.loads(pickle.dumps(crowds[0][19].state))  # followed or reloaded, it is saved
