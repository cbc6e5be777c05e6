// Everything that is looked at between two operations.
import type { Action, Sensor } from "../../src/types";
import type { Draft, Files } from "./disk";

/** What inside.lua's `survey` gives. */
export interface Survey {
  behaviours: Record<string, { description?: string; fault?: string; states: { name: string; use?: string }[]; astray: string[] } | undefined>;
  /** The behaviours that fit the game model. */
  listed: string[];
  problems: string[];
  actions: Action[];
  sensors: Sensor[];
}

export interface State {
  files: Files;
  /** By a fresh open. */
  library: Survey;
  /** Of each tab. */
  drafts: Draft[][];
  /** What is wrong with each draft of a behaviour, by its id: "" if nothing is. */
  draftFaults: Record<string, string>;
  /** How many conflicts each tab shows. */
  conflicts: number[];
}

export const namesIn = (library: Survey): string[] => Object.keys(library.behaviours);
export const soundIn = (library: Survey): string[] => namesIn(library).filter((name) => !library.behaviours[name]?.fault);
