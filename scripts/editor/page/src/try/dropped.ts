// Breakpoints that an edit has left without a place.
import { toast } from "../app";

/** A run that took over the breakpoints of another, but for those that are `dropped`. */
export type Successor = { dropped?: string[] };

export function tellDropped<Started extends Successor>(run: Started): Started {
  for (const text of run.dropped ?? []) toast(`The breakpoint '${text}' was removed: the behaviour no longer has what it names`);
  return run;
}
