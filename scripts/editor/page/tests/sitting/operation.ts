// What an operation of the sitting has at hand, and what it says of itself.
import type { Dice } from "./dice";
import type { Marks } from "./marks";
import type { Lua } from "./processes";
import { namesIn, type State } from "./state";
import type { Tab } from "./tab";

export interface Room extends State {
  folder: string;
  dice: Dice;
  marks: Marks;
  tabs: Tab[];
  repl: Lua;
  /** Puts what is about to be done in the log. */
  say(words: string): void;
}

export interface Outcome {
  refusal?: string;
  /** The tab that did it. */
  tab?: number;
  /** The mark of its edit. */
  made?: string;
  /** Marks that it was asked to take out of the files, once for each file. */
  removes?: string[];
  /** Marks of drafts that it was asked to drop. */
  givesUp?: string[];
  /** It is an undo or a redo. */
  reverts?: boolean;
  /** It is git's doing or a text editor's, which may break anything. */
  foreign?: boolean;
  /** The drafts of every tab must follow it. */
  followed?: boolean;
  /** Nothing stood in its way, or something did. Where that takes judging, it is left out. */
  mustBe?: "done" | "refused";
}

/** It gives nothing if it does not apply just now. */
export type Operation = (room: Room) => Promise<Outcome | undefined>;

/** By name, each with how many times it is in the pack from which operations are dealt. */
export type Operations = Record<string, [times: number, Operation]>;

// There are few names, so that they often clash, and some are hard to tell apart or to use for a file.
export const NAMES = ["Ant", "Bee", "Cat", "Doe", "Eel", "Fox", "Go Home", "GoHome", "Ñu", "Owl: grey", "Pig", "Ram", "Yak", "Emu"];
export const ACTIONS = ["Go", "Wait", "Kick", "Dive", "Run Off", "Hide", "Turn", "Jump"];
export const SENSORS = ["near", "seen", "hurt", "alone"];

export const anyBehaviour = ({ dice, library }: Room): string | undefined => dice.pick(namesIn(library));

/** Mostly one that is free. */
export function newName({ dice }: Room, pool: string[], taken: string[]): string {
  const free = pool.filter((name) => !taken.includes(name));
  return dice.pick(free.length && !dice.oneIn(6) ? free : pool);
}

export const newBehaviour = (room: Room): string => newName(room, NAMES, namesIn(room.library));

export const usersOf = ({ library }: Room, used: string): string[] =>
  namesIn(library).filter((name) => library.behaviours[name]?.states.some(({ use }) => use === used));
