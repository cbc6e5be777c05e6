// The order in which a state tests its transitions.
import { operate, track, type Done } from "../operations";
import { at, sameAddress, startsWith, store } from "../store";
import type { Address, Level } from "../types";
import { Describer } from "./scene/asking";
import { keyOf } from "./scene/figures";
import type { Said } from "./scene/types";

/** The behaviour or the node whose states, at some depth, are the level at `address`. */
export const machineOf = (address: Address): Address => (address.at(-2) === "states" ? machineOf(address.slice(0, -2)) : address);

interface Asked {
  key: string;
  doc: unknown;
  describer: Describer;
  said?: Said;
  /** The last question. Each waits for the one before. */
  answered: Promise<unknown>;
}

let asked: Asked | undefined;

function askerFor(level: Address): Asked {
  const machine = machineOf(level);
  if (asked?.key !== keyOf(machine) || asked.doc !== store.doc) asked = { key: keyOf(machine), doc: store.doc, describer: new Describer(machine), answered: Promise.resolve() };
  return asked;
}

/** What the server last said of a level, which may be from before an edit. */
export const lastSaid = (level: Address): Said | undefined => at<Said>(askerFor(level).said, level.slice(machineOf(level).length));

/** What the server says of a level now: above all, which states its transitions join. */
export function describe(level: Address): Promise<Said | undefined> {
  const asker = askerFor(level);
  const ask = async (): Promise<Said | undefined> => {
    const { behaviour } = store;
    if (!behaviour || store.doc !== asker.doc || !at<Level>(behaviour, level)?.states) return undefined;
    asker.said = await asker.describer.describe(behaviour, []);
    return behaviour === store.behaviour ? at<Said>(asker.said, level.slice(machineOf(level).length)) : ask();
  };
  return (asker.answered = asker.answered.then(ask, ask));
}

/** The places in their level of the transitions that a state tests, or with no state of those from any. */
export function leaving(level: Address, said: Said | undefined, state?: Address): number[] {
  return (at<Level>(store.behaviour, level)?.transitions ?? []).flatMap(({ from }, index) => {
    const ends = said?.transitions[index];
    const leaves = from === "*" ? !(state && ends?.to && startsWith(ends.to, state)) : state && ends?.from && sameAddress(ends.from, state);
    return leaves ? [index] : [];
  });
}

/**
 * Has a transition tested before or after its neighbour, among those of a state: by default its source. It is the
 * state's own that moves, if either is, since one from any state would also pass the transitions of other states.
 */
export function reorder(address: Address, way: -1 | 1, state?: Address): Promise<Done | undefined> {
  const [transition, tester] = [track(address), state && track(state)];
  let said: Said | undefined;
  const edits = () => {
    const now = transition();
    if (!now) return [];
    const [level, index] = [now.slice(0, -2), Number(now.at(-1))];
    const { transitions } = at(store.behaviour, level) as Level;
    const source = tester?.() ?? said?.transitions[index]?.from;
    const rivals = source ? leaving(level, said, source) : [...transitions.keys()];
    const other: number | undefined = rivals[rivals.indexOf(index) + way];
    if (other === undefined) return [];
    const [from, to] = source && transitions[index].from === "*" && transitions[other].from !== "*" ? [other, index] : [index, other];
    return [{ operation: "move_transition", args: [{ $at: [...level, "transitions", from] }, { position: to + 1 }] }];
  };
  return operate(way < 0 ? "Test earlier" : "Test later", edits, { ready: async () => (said = await describe((transition() ?? address).slice(0, -2))) });
}
