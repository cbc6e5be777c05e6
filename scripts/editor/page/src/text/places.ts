// Places in an outline. The server counts lines and characters from 1, and CodeMirror counts UTF-16 units from 0.
import type { Text } from "@codemirror/state";
import { sameAddress, startsWith } from "../store";
import type { Address } from "../types";

export interface Place {
  line: number;
  column: number;
}

/** The lines of a part: its own, and the last of those beneath it. */
export interface Span {
  address: Address;
  line: number;
  last: number;
}

export function offsetOf(doc: Text, { line, column }: Place): number {
  const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return from + [...text].slice(0, column - 1).join("").length;
}

export function placeOf(doc: Text, offset: number): Place {
  const { number, from, text } = doc.lineAt(offset);
  return { line: number, column: [...text.slice(0, offset - from)].length + 1 };
}

/** A step, a guard or a declaration has no figure of its own. */
function isDrawn(address: Address): boolean {
  const drawn = ["states", "transitions", "children", "root", "tree"];
  return address.every((key) => typeof key === "number" || drawn.includes(key));
}

/** The innermost part of the drawing that a line belongs to. */
export function partOn(spans: Span[], line: number): Address | undefined {
  return spans.findLast((span) => span.line <= line && line <= span.last && isDrawn(span.address))?.address;
}

/** The lines of a part, or else of the nearest that holds it. */
export function spanOf(spans: Span[], address: Address): Span | undefined {
  return spans.find((span) => sameAddress(span.address, address)) ?? spans.findLast((span) => span.address.length && startsWith(address, span.address));
}

/** The one change that makes `after` of `before`, and leaves alone what they share at either end. */
export function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (end < most - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}
