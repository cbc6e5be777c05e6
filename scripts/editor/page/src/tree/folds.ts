// Which nodes are collapsed. That is no part of the behaviour, and each edit makes every node anew, so the
// versions of one node share a record: it holds through edits, undo and visits to other behaviours.
import { store } from "../store";
import type { Node } from "../types";

const records = new WeakMap<object, { folded: boolean }>();

function recordOf(part: object): { folded: boolean } {
  const record = records.get(part) ?? { folded: false };
  records.set(part, record);
  return record;
}

export const isFolded = (node: Node): boolean => recordOf(node).folded;

export function setFolded(node: Node, folded: boolean): void {
  recordOf(node).folded = folded;
}

type Part = Partial<Record<string, unknown>>;
const isPart = (value: unknown): value is Part => typeof value === "object" && value !== null;

/** Takes each part of `after` for a new version of the part in the same place of `before`, unless it is known already. */
export function inherit(before: unknown, after: unknown): void {
  if (!isPart(before) || !isPart(after) || records.has(after)) return;
  records.set(after, recordOf(before));
  for (const [key, part] of Object.entries(after)) {
    // States shift when one is deleted, but keep their names.
    const namesake = isPart(part) && part.entry && Object.values(before).find((old) => isPart(old) && old.name === part.name);
    inherit(namesake || before[key], part);
  }
}

const seen = new WeakMap<object, unknown>();

store.on("behaviour", () => {
  const { doc } = store;
  if (!doc) return;
  inherit(seen.get(doc), doc.value);
  seen.set(doc, doc.value);
});
