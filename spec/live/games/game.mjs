// The game of game.c in JavaScript. It ends when its standard input does, or after two minutes.
import { BossBehaviour } from "./BossBehaviour.mjs";
import { CivilianBehaviour } from "./CivilianBehaviour.mjs";
import { GuardBehaviour } from "./GuardBehaviour.mjs";
import { Link } from "./boceto_link.mjs";

let [frame, marked] = [0, false];

// Each agent goes through the same two seconds, five frames after the one before.
function gameOf(number) {
  const phase = () => (frame + 5 * number) % 120;
  return {
    phase,
    hereX: () => phase() / 8,
    hereY: () => number,
    health: () => 100,
    target: () => 1,
    sees: () => phase() >= 100,
    positionX: () => 20,
    positionY: () => number,
    beatX: (leg) => 4 * leg,
    beatY: () => number,
    kitchenX: () => 12,
    kitchenY: () => 0,
    walk: () => (phase() % 30 === 29 ? "success" : "running"),
    face() {},
    lookAround() {},
    attack() {},
    mark() {
      if (!marked) console.log("Mark");
      marked = true;
    },
  };
}

const link = new Link({ name: "Yard" });
const classes = [GuardBehaviour, GuardBehaviour, CivilianBehaviour, BossBehaviour];
const teams = Array.from({ length: 25 }, () => []);
for (const [i, Class] of classes.entries()) {
  for (const [number, team] of teams.entries()) {
    team.push(new Class(gameOf(number)));
    if (i === 1) team[i].becomeElite();
    link.add(team[i]);
  }
}

process.stdin.on("end", () => process.exit()).resume();
setTimeout(() => process.exit(), 120_000);
setInterval(() => {
  if (!link.poll()) return;
  frame++;
  for (const [number, team] of teams.entries()) {
    for (const [i, agent] of team.entries()) {
      if (!(agent instanceof classes[i])) throw new Error("an agent has left its class");
      if (agent.game.phase() === 40) agent.sendNoise?.(6, number);
      agent.tick(16);
    }
    GuardBehaviour.deliver(team);
  }
}, 16);
console.log("ready");
