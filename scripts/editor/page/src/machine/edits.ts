// The changes that the canvas makes to the open level, each one undoable step.
import { api } from "../api";
import { at, sameAddress, startsWith, store } from "../store";
import type { Address, Behaviour, Level, State } from "../types";
import { inTurn } from "../work/disk";
import type { Diagram } from "./diagram";
import type { Point } from "./geometry";
import * as levels from "./levels";

/** What was selected, in the behaviour as it was then. */
let clipboard: { source: Behaviour; level: Address; selection: Address[] } | undefined;

/** The indices of the selected states, or transitions, of the open level. */
export function selected(list: "states" | "transitions"): number[] {
  const prefix = [...store.level, list];
  return store.selection.filter((address) => startsWith(address, prefix)).map((address) => Number(address[prefix.length]));
}

const stateAddress = (index: number): Address => [...store.level, "states", index];

/** Writes down where states are drawn, so that an edit never makes an automatic layout jump. */
function pin(draft: Behaviour, { figures }: Diagram): Level {
  const level = at(draft, store.level) as Level;
  for (const { state: drawn, box } of figures) {
    const state = drawn && level.states.find(({ id }) => id === drawn.id);
    // A drawing that is behind the behaviour must not put back the places that it had.
    if (state && state.x === drawn.x && state.y === drawn.y) Object.assign(state, { x: box.x, y: box.y });
  }
  return level;
}

export function keepPlaces(label: string, diagram: Diagram, merge?: string): void {
  store.edit(label, (draft) => pin(draft, diagram), merge);
}

export function addState(diagram: Diagram, place: Point): void {
  let index = 0;
  store.edit("Add a state", (draft) => {
    pin(draft, diagram);
    index = levels.addState(draft, store.level, place);
  });
  store.selection = [stateAddress(index)];
}

export function connect(diagram: Diagram, from: number, to: number): void {
  let index = 0;
  store.edit("Add a transition", (draft) => (index = levels.connect(pin(draft, diagram), from, to)));
  store.selection = [[...store.level, "transitions", index]];
}

export function moveEnd(diagram: Diagram, index: number, side: "from" | "to", state: number): void {
  store.edit("Move a transition", (draft) => {
    const level = pin(draft, diagram);
    level.transitions[index][side] = levels.keyOf(level, state);
  });
}

function pinned(diagram: Diagram): Behaviour {
  const draft = structuredClone(store.behaviour) as Behaviour;
  pin(draft, diagram);
  return draft;
}

/** Has the server make an edit that transitions at any level may have to follow. */
async function send(label: string, method: string, params: object): Promise<void> {
  const before = store.behaviour;
  const { behaviour } = await api.call<{ behaviour: Behaviour }>(method, params);
  if (store.behaviour !== before) throw new Error(`${label}: the behaviour changed meanwhile (try again)`);
  store.edit(label, (draft) => Object.assign(draft, behaviour));
}

/** In turn, so that a paste or a save that follows has the result. */
async function follow(label: string, diagram: Diagram, edits: object[]): Promise<void> {
  if (!edits.length) return;
  const sent = send(label, "behaviours.edit", { behaviour: pinned(diagram), edits });
  await Promise.all([sent, inTurn(() => sent.catch(() => undefined))]);
}

export const rename = (diagram: Diagram, index: number, name: string) =>
  follow("Rename a state", diagram, [{ operation: "rename_state", address: stateAddress(index), name }]);

export function setInitial(index: number): void {
  store.edit("Set the initial state", (draft) => {
    for (const [i, state] of (at(draft, store.level) as Level).states.entries()) state.initial = i === index || undefined;
  });
}

export function remove(diagram: Diagram): Promise<void> {
  const lastFirst = (list: "states" | "transitions", operation: string) =>
    selected(list)
      .sort((a, b) => b - a)
      .map((index) => ({ operation, address: [...store.level, list, index] }));
  const edits = [...lastFirst("transitions", "remove_transition"), ...lastFirst("states", "remove_state")];
  store.selection = [];
  return follow("Delete", diagram, edits);
}

export function copy(diagram: Diagram): void {
  if (store.selection.length) clipboard = { source: pinned(diagram), level: store.level, selection: store.selection };
}

/** Pastes below everything else, once the edits under way are in the drawing that `drawn` gives. */
export function paste(drawn: () => Diagram): Promise<void> {
  const [clip, { doc, level }] = [structuredClone(clipboard), store];
  const stillOpen = () => store.doc === doc && sameAddress(store.level, level);
  return inTurn(async () => {
    if (!clip || !stillOpen()) return;
    const behaviour = pinned(drawn());
    const before = at(behaviour, level) as Level;
    const states = clip.selection.filter((part) => part.at(-2) === "states").map((part) => at(clip.source, part) as State);
    const heights = (some: State[]) => some.map(({ y = 0 }) => y);
    const drop = before.states.length ? Math.max(...heights(before.states)) + 160 - Math.min(...heights(states)) : 0;
    for (const state of states) state.y = (state.y ?? 0) + drop;
    await send("Paste", "clipboard.paste", { ...clip, behaviour, at: level });
    const added = (list: "states" | "transitions") =>
      [...(store.holder as Level)[list].keys()].slice(before[list].length).map((index) => [...level, list, index]);
    if (stillOpen()) store.selection = added(states.length ? "states" : "transitions");
  });
}
