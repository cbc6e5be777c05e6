// Changes to one level of a machine. They work on a draft, and need no page.
import { at } from "../address";
import { empty } from "../schema";
import type { Address, Behaviour, Level, State, Transition } from "../types";

/** The index of the state of this level that a transition's end names, or -1. */
export function member(level: Level, key: string): number {
  const byId = level.states.findIndex((state) => `#${state.id}` === key);
  return byId >= 0 || key === "*" ? byId : level.states.findIndex((state) => state.name === key);
}

/** A name that could be read as a path, an id or another state gives way to the id. */
export function keyOf(level: Level, index: number): string {
  const { name, id } = level.states[index];
  return name && !/[/#*]/.test(name) && level.states.filter((state) => state.name === name).length === 1 ? name : `#${id}`;
}

/** Nine random digits: two designers may well begin with the same gesture, and their branches must not share an id. */
function freeId(level: Level): number {
  const id = 1e8 + Math.floor(Math.random() * 9e8);
  return [...level.states, ...level.transitions].some((other) => other.id === id) ? freeId(level) : id;
}

/** The names of the states at any depth of a machine, and the ends of its transitions. */
const namesIn = ({ states, transitions }: Level): (string | undefined)[] => [
  ...states.flatMap((state) => [state.name, ...namesIn(state)]),
  ...transitions.flatMap(({ from, to, also = [] }) => [from, to, ...also]),
];

/** The behaviour or the node whose states, at some depth, are the level at `address`. */
function machineOf(behaviour: Behaviour, address: Address): Level {
  return address.at(-2) === "states" ? machineOf(behaviour, address.slice(0, -2)) : (at(behaviour, address) as Level);
}

/** Transitions find states of other levels by name, so a new state takes one that is nowhere in its machine. */
function freeName(machine: Level, wanted: string): string {
  const [taken, stem] = [namesIn(machine), wanted.replace(/ \d+$/, "")];
  let name = wanted;
  for (let count = 2; taken.includes(name); count++) name = `${stem} ${count}`;
  return name;
}

/** Adds a state to the level at `address`, and gives its index. */
export function addState(behaviour: Behaviour, address: Address, fields: Partial<State>): number {
  const level = at(behaviour, address) as Level;
  const name = freeName(machineOf(behaviour, address), fields.name ?? `State ${level.states.length + 1}`);
  return level.states.push({ ...empty.State(), ...fields, name, id: freeId(level), initial: !(level.states.length || level.regions) || undefined }) - 1;
}

/** Adds a transition, and gives its index. */
export function connect(level: Level, from: number, to: number): number {
  return level.transitions.push({ id: freeId(level), from: keyOf(level, from), to: keyOf(level, to), ...empty.Transition() }) - 1;
}

/**
 * Turns round two transitions that one state tests in a row. It is the state's own that moves, if either is:
 * one from any state would also pass the transitions of other states.
 */
export function reorder(transitions: Transition[], index: number, other: number): void {
  const [from, to] = transitions[index].from === "*" && transitions[other].from !== "*" ? [other, index] : [index, other];
  transitions.splice(to, 0, ...transitions.splice(from, 1));
}

/** Whether a state runs something that leaves no room for inner states. */
export const isClosed = ({ actions, use, marker }: Partial<State>): boolean => Boolean(actions?.length || marker) || use !== undefined;
