// Usage: node xstate.js INPUTS AGENTS ROUNDS. The machine on XState, in the game of game.js.
//
// XState lets an inner transition beat an outer one, so each leaf lists the outer ones first.
const { createActor, createMachine } = require("xstate");
const { note, play, rows } = require("./game.js");

const [HEALTH, DISTANCE, AMMO, ENEMY, TIRED, ARRIVED] = [0, 1, 2, 3, 4, 5];
const ACTIONS = ["Walk", "Look", "Rest", "Chase", "Strike", "Reload", "Flee", "Lie"];

let agent;
const sense = (sensor) => rows[agent.row + sensor];
const go = (target, guard) => ({ target: `#${target}`, guard });

function leaf(id, ...tick) {
  const action = ACTIONS.indexOf(id);
  const entry = () => ((agent.action = action), (agent.first = 1));
  return { id, entry, exit: () => note(4 * action + 2), on: { tick } };
}

function level(id, ...states) {
  return { id, initial: states[0].id, states: Object.fromEntries(states.map((s) => [s.id, s])) };
}

const dies = go("Lie", () => sense(HEALTH) <= 0);
const peace = [dies, go("Combat", () => sense(ENEMY) !== 0)];
const patrol = [...peace, go("Rest", () => sense(TIRED) !== 0)];
const combat = [dies, go("Peace", () => sense(ENEMY) === 0)];
const attack = [...combat, go("Flee", () => sense(HEALTH) < 25)];
const machine = createMachine(
  level("Machine",
    level("Peace",
      level("Patrol",
        leaf("Walk", ...patrol, go("Look", () => sense(ARRIVED) !== 0)),
        leaf("Look", ...patrol, go("Walk", () => sense(ARRIVED) === 0))),
      leaf("Rest", ...peace, go("Patrol", () => sense(TIRED) === 0))),
    level("Combat",
      level("Attack",
        leaf("Chase", ...attack, go("Strike", () => sense(DISTANCE) < 2)),
        leaf("Strike", ...attack, go("Reload", () => sense(AMMO) <= 0), go("Chase", () => sense(DISTANCE) >= 2)),
        leaf("Reload", ...attack, go("Chase", () => sense(AMMO) > 0))),
      leaf("Flee", ...combat, go("Attack", () => sense(HEALTH) >= 50))),
    leaf("Lie", go("Peace", () => sense(HEALTH) > 0))));

const tick = { type: "tick" };
play(
  () => {
    agent = { row: 0, action: 0, first: 1, actor: createActor(machine) };
    agent.actor.start();
    return agent;
  },
  (current) => {
    agent = current;
    note(4 * agent.action + agent.first);
    agent.first = 0;
    agent.actor.send(tick);
  });
