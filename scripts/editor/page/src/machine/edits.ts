// The changes that the canvas makes to the open level, each one undoable step.
import { api } from "../api";
import { at, startsWith, store } from "../store";
import type { Address, Behaviour, Level, State, Transition } from "../types";
import { member, type Diagram } from "./diagram";
import type { Point } from "./geometry";

let clipboard: Level = { states: [], transitions: [] };

/** The indices of the selected states, or transitions, of the open level. */
export function selected(list: "states" | "transitions"): number[] {
  const prefix = [...store.level, list];
  return store.selection.filter((address) => startsWith(address, prefix)).map((address) => Number(address[prefix.length]));
}

const stateAddress = (index: number): Address => [...store.level, "states", index];

/** Writes down where states are drawn, so that an edit never makes an automatic layout jump. */
function pin(draft: Behaviour, { figures }: Diagram): Level {
  const level = at(draft, store.level) as Level;
  for (const { index, box } of figures) {
    if (index !== undefined) Object.assign(level.states[index], { x: Math.round(box.x), y: Math.round(box.y) });
  }
  return level;
}

export function keepPlaces(label: string, diagram: Diagram, merge?: string): void {
  store.edit(label, (draft) => pin(draft, diagram), merge);
}

const freeId = ({ states, transitions }: Level): number =>
  1 + Math.max(0, ...[...states, ...transitions].map(({ id }) => Number(id) || 0));

function freeName(level: Level, wanted: string): string {
  const stem = wanted.replace(/ \d+$/, "");
  let name = wanted;
  for (let count = 2; level.states.some((state) => state.name === name); count++) name = `${stem} ${count}`;
  return name;
}

/** A name that could be read as a path, an id or another state gives way to the id. */
function keyOf(level: Level, index: number): string {
  const { name, id } = level.states[index];
  return name && !/[/#*]/.test(name) && level.states.filter((state) => state.name === name).length === 1 ? name : `#${id}`;
}

function append(level: Level, state: State): number {
  const name = state.name && freeName(level, state.name);
  return level.states.push({ ...state, name, id: freeId(level), initial: !level.states.length || undefined }) - 1;
}

export function addState(diagram: Diagram, { x, y }: Point): void {
  const blank = { properties: {}, args: {}, actions: [], entry: [], exit: [], states: [], transitions: [] };
  let index = 0;
  store.edit("Add a state", (draft) => {
    const level = pin(draft, diagram);
    index = append(level, { ...blank, name: `State ${level.states.length + 1}`, x, y });
  });
  store.selection = [stateAddress(index)];
}

export function connect(diagram: Diagram, from: number, to: number): void {
  let count = 0;
  store.edit("Add a transition", (draft) => {
    const level = pin(draft, diagram);
    count = level.transitions.push({ id: freeId(level), from: keyOf(level, from), to: keyOf(level, to), actions: [] });
  });
  store.selection = [[...store.level, "transitions", count - 1]];
}

export function moveEnd(diagram: Diagram, index: number, side: "from" | "to", state: number): void {
  store.edit("Move a transition", (draft) => {
    const level = pin(draft, diagram);
    level.transitions[index][side] = keyOf(level, state);
  });
}

/** Has the server make edits that transitions at any level may have to follow. */
async function follow(label: string, diagram: Diagram, edits: object[]): Promise<void> {
  const before = store.behaviour;
  if (!before || !edits.length) return;
  const pinned = structuredClone(before);
  pin(pinned, diagram);
  const { behaviour } = await api.call<{ behaviour: Behaviour }>("behaviours.edit", { behaviour: pinned, edits });
  if (store.behaviour !== before) throw new Error(`${label}: the behaviour changed meanwhile (try again)`);
  store.edit(label, (draft) => Object.assign(draft, behaviour));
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

/** Copies the selected states with the transitions among them, whose ends become places in the copy. */
export function copy(diagram: Diagram): void {
  const chosen = selected("states").sort((a, b) => a - b);
  if (!store.behaviour || !chosen.length) return;
  const level = pin(structuredClone(store.behaviour), diagram);
  const place = (key?: string) => key && String(chosen.indexOf(member(level, key)));
  const transitions = level.transitions.map((one) => ({ ...one, from: place(one.from), to: place(one.to) }) as Transition);
  clipboard = {
    states: chosen.map((index) => level.states[index]),
    transitions: transitions.filter(({ from, to }) => from !== "-1" && to !== "-1"),
  };
}

/** Pastes below everything else. */
export function paste(diagram: Diagram): void {
  const { states, transitions } = structuredClone(clipboard);
  if (!states.length) return;
  const top = Math.min(...states.map(({ y = 0 }) => y));
  const floor = diagram.figures.length ? Math.max(...diagram.figures.map(({ box }) => box.y)) + 160 : top;
  let added: number[] = [];
  store.edit("Paste", (draft) => {
    const level = pin(draft, diagram);
    added = states.map((state) => append(level, { ...state, y: (state.y ?? 0) - top + floor }));
    const key = (place: string) => keyOf(level, added[Number(place)]);
    for (const { from, to, ...rest } of transitions) {
      level.transitions.push({ ...rest, id: freeId(level), from: key(from), to: to && key(to) });
    }
  });
  store.selection = added.map(stateAddress);
}
