// Usage: node xstate_regions.js INPUTS AGENTS ROUNDS. The three regions on XState, in the game of game.js.
const { createActor, createMachine } = require("xstate");
const { note, play, rows } = require("./game.js");

const [HEALTH, DISTANCE, ARRIVED] = [0, 1, 5];
const [WALK, LOOK, REST, STRIKE, DRAW, HOLSTER] = [0, 1, 2, 4, 9, 10];
const [LEGS, ARMS] = [0, 1];

let agent;
const above = (bound) => ({ event }) => event.value > bound;
const below = (bound) => ({ event }) => event.value < bound;
const once = (action) => () => note(4 * action + 1);

function leaf(region, action, on) {
  return { entry: () => (agent.codes[region] = 4 * action + 1), exit: () => note(4 * action + 2), on };
}

const level = (states) => ({ initial: Object.keys(states)[0], states });
const machine = createMachine({
  type: "parallel",
  states: {
    Legs: level({
      Walk: leaf(LEGS, WALK, { noise: { target: "Look", guard: above(1.5) } }),
      Look: leaf(LEGS, LOOK, { noise: { target: "Walk", guard: below(0.5) } }),
    }),
    Arms: level({
      Rest: leaf(ARMS, REST, { hit: { target: "Strike", guard: above(50) } }),
      Strike: leaf(ARMS, STRIKE, { hit: { target: "Rest", guard: below(25) } }),
    }),
    Mind: level({
      Calm: { on: { hit: { target: "Angry", guard: above(75), actions: once(DRAW) } } },
      Angry: { on: { noise: { target: "Calm", guard: below(0.25), actions: once(HOLSTER) } } },
    }),
  },
});

play(
  () => {
    agent = { row: 0, codes: [0, 0], actor: createActor(machine) };
    agent.actor.start();
    return agent;
  },
  (current) => {
    agent = current;
    for (const region of [LEGS, ARMS]) {
      note(agent.codes[region]);
      agent.codes[region] &= ~1;
    }
    const hit = rows[agent.row + ARRIVED] !== 0;
    agent.actor.send({ type: hit ? "hit" : "noise", value: rows[agent.row + (hit ? HEALTH : DISTANCE)] });
  });
