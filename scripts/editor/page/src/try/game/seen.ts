// What routes/game.lua tells of a game, and how the parts of the panel answer it.
import type { Value } from "../../types";
import type { Reading } from "../inputs";
import type { Place } from "../mode";
import type { Moment } from "../timeline";

export type Agent = { id: number; label: string; behaviour: string; followed?: boolean; stale?: boolean };
export type Breakpoint = { id: number; kind: "place" | "transition" | "condition"; text: string };
export type Constant = { name: string; value: Value | number[]; saved: Value | number[]; min?: number; max?: number };
export type News = { what: string; text: string; track?: number };

/** A log has no values and no statuses. */
export interface Played extends Moment {
  breakpoints: Breakpoint[];
  /** The breakpoint that the tick meets. */
  met?: number;
  sensors?: Reading[];
  variables?: Reading[];
  statuses?: { part: number; status: string; tick: number }[];
}

export interface Followed {
  behaviour: string;
  label?: string;
  places: Place[];
  moment: Played;
}

export interface Seen {
  game?: { name: string; engine: string };
  paused?: boolean;
  revision?: number;
  news?: News[];
  /** Left out while they stay the same. */
  agents?: Agent[];
  /** The followed one, while it is in the game. */
  agent?: number;
  constants?: Constant[];
  run?: Followed;
}

/** Calls a route about the followed agent, and looks again. A failure is shown, and gives nothing. */
export type Command = <Result = true>(method: string, params?: object) => Promise<Result | undefined>;

/** Gives a test that holds when its arguments differ from the last. Controls that are not rebuilt keep their focus and their clicks. */
export function changes(): (...now: unknown[]) => boolean {
  let known = "";
  return (...now) => known !== (known = JSON.stringify(now));
}
