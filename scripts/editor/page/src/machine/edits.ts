// The changes that the canvas makes to the open level, each one undoable step.
import { operate, type Edit } from "../operations";
import { at, startsWith, store } from "../store";
import type { Address, Behaviour, Level, State } from "../types";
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

const follow = (label: string, diagram: Diagram, edits: Edit[]) => operate(label, () => edits, { before: (draft) => pin(draft, diagram) });

export const rename = (diagram: Diagram, index: number, name: string) =>
  follow("Rename a state", diagram, [{ operation: "rename_state", args: [{ $at: stateAddress(index) }, name] }]);

export function setInitial(index: number): void {
  store.edit("Set the initial state", (draft) => {
    for (const [i, state] of (at(draft, store.level) as Level).states.entries()) state.initial = i === index || undefined;
  });
}

export function remove(diagram: Diagram): Promise<unknown> {
  const lastFirst = (list: "states" | "transitions", operation: string) =>
    selected(list)
      .sort((a, b) => b - a)
      .map((index) => ({ operation, args: [{ $at: [...store.level, list, index] }] }));
  const edits = [...lastFirst("transitions", "remove_transition"), ...lastFirst("states", "remove_state")];
  store.selection = [];
  return follow("Delete", diagram, edits);
}

export function copy(diagram: Diagram): void {
  if (store.selection.length) clipboard = { source: pinned(diagram), level: store.level, selection: store.selection };
}

/** Pastes below everything else, once the edits under way are in the drawing that `drawn` gives. */
export function paste(drawn: () => Diagram): Promise<unknown> {
  const edits = () => {
    const clip = structuredClone(clipboard);
    if (!clip) return [];
    const before = at(pinned(drawn()), store.level) as Level;
    const states = clip.selection.filter((part) => part.at(-2) === "states").map((part) => at(clip.source, part) as State);
    const heights = (some: State[]) => some.map(({ y = 0 }) => y);
    const drop = before.states.length ? Math.max(...heights(before.states)) + 160 - Math.min(...heights(states)) : 0;
    for (const state of states) state.y = (state.y ?? 0) + drop;
    return [{ operation: "paste", source: clip.source, args: [{ $source: [] }, clip.selection.map(($source) => ({ $source })), { parent: { $at: store.level } }] }];
  };
  return operate("Paste", edits, { before: (draft) => pin(draft, drawn()), select: ({ gave }) => gave[0].filter((part) => part.at(-2) === gave[0][0].at(-2)) });
}
