// Usage: node xstate.mjs TOOLS < CASES
// Plays the statecharts of xstate_spec.lua on XState. Prints, as JSON, the notes and the leaves of each tick.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { assign, createActor, createMachine, raise, stateIn, and } = createRequire(`${process.argv[2]}/bench/`)("xstate");

let game;
const note = (what) => assign({ notes: ({ context }) => [...context.notes, what] });
const actions = (steps = []) => steps.map((step) => (step.raise ? raise({ type: step.raise }) : note(step.note)));

function transition(edge) {
  const guards = [({ context }) => context.spent < game.allowance && (!edge.flag || game[edge.flag])];
  return {
    target: edge.to?.map((name) => `#${name}`),
    reenter: !edge.inside,
    guard: and(edge.active ? [...guards, stateIn(`#${edge.active}`)] : guards),
    actions: [...actions(edge.steps), assign({ spent: ({ context }) => context.spent + 1 })],
  };
}

function node(state) {
  if (state.marker) return { id: state.name, type: "history", history: state.marker, target: `#${state.edges[0].to[0]}` };
  const config = { id: state.name, entry: actions(state.entry), exit: actions(state.exit), on: {}, always: [] };
  for (const edge of state.edges ?? []) (edge.on ? (config.on[edge.on] ??= []) : config.always).push(transition(edge));
  if (state.states) config.states = Object.fromEntries(state.states.map((child) => [child.name, node(child)]));
  return { ...config, ...(state.regions ? { type: "parallel" } : { initial: state.initial }) };
}

function leaves(state, value) {
  if (typeof value === "string") return [value];
  if (!state.states) return [state.name];
  return state.states.flatMap((child) => (child.name in value ? leaves(child, value[child.name]) : []));
}

function play({ chart, ticks }) {
  game = ticks[0];
  const actor = createActor(createMachine({ ...node(chart), context: { notes: [], spent: 0 } })).start();
  let told = 0;
  return ticks.map((tick) => {
    game = tick;
    for (const type of tick.events.length > 0 ? tick.events : ["idle"]) actor.send({ type });
    const { context, value } = actor.getSnapshot(), notes = context.notes.slice(told);
    told = context.notes.length;
    return `${notes.join(" ")}; ${leaves(chart, value).join(" ")}`;
  });
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(play)));
