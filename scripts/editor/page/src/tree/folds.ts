// Which nodes are folded. That is no part of the behaviour, and each edit makes every node anew, so the versions of
// one node share a record: it holds through edits, undo and visits to other behaviours. A reload finds it by address.
import { at, store } from "../store";
import type { Address, Behaviour, Node } from "../types";
import { key, type Item } from "./items";

/** Whether a node is folded, and those of a behaviour that it uses, by that one's name and the rest of their addresses. */
type Folds = Record<string, boolean>;

const records = new WeakMap<object, Folds>();

function recordOf(part: object): Folds {
  const record = records.get(part) ?? {};
  records.set(part, record);
  return record;
}

function entry(item: Item): [Folds, string] {
  const user = item.borrowed?.user ?? item;
  return [recordOf(user.node), key([user.node.use ?? "", ...item.address.slice(user.address.length)])];
}

/** A used behaviour starts folded. */
export function isFolded(item: Item): boolean {
  const [record, name] = entry(item);
  return name in record ? record[name] : Boolean(item.node.use);
}

export function setFolded(item: Item, folded: boolean): void {
  const [record, name] = entry(item);
  record[name] = folded;
}

/** Whether nobody has folded or unfolded it. */
export const isUntouched = ({ node }: Item): boolean => Object.keys(recordOf(node)).length === 0;

type Part = Partial<Record<string, unknown>>;
const isPart = (value: unknown): value is Part => typeof value === "object" && value !== null;

function* nodesIn(value: unknown, address: Address = []): Generator<[Part, Address]> {
  if (!isPart(value)) return;
  if (value.on_halt) yield [value, address];
  for (const [name, part] of Object.entries(value)) if (isPart(part)) yield* nodesIn(part, [...address, Array.isArray(value) ? Number(name) : name]);
}

/** Hands the folds on to the result of an operation, which says where each node went. */
export function carry(before: Behaviour | undefined, after: Behaviour, follow: (address: Address) => Address | undefined): void {
  for (const [node] of nodesIn(after)) recordOf(node);
  for (const [node, address] of nodesIn(before)) {
    const now = follow(address);
    const heir = now && at<Node>(after, now);
    if (heir) records.set(heir, recordOf(node));
  }
}

/** Takes each part of `after` for a new version of the part in the same place of `before`, unless it is known already. */
function inherit(before: unknown, after: unknown): void {
  if (!isPart(before) || !isPart(after) || records.has(after)) return;
  records.set(after, recordOf(before));
  for (const [name, part] of Object.entries(after)) {
    // States shift when one is deleted, but keep their names.
    const namesake = isPart(part) && part.entry && Object.values(before).find((old) => isPart(old) && old.name === part.name);
    inherit(namesake || before[name], part);
  }
}

const storedAs = ({ name, id }: { name?: string; id: string }): string => `boceto.folds:${name ?? id}`;
const seen = new WeakMap<object, unknown>();

store.on("behaviour", () => {
  const { doc } = store;
  if (!doc) return;
  const stored = seen.has(doc) ? [] : (JSON.parse(sessionStorage.getItem(storedAs(doc)) ?? "[]") as [Address, Folds][]);
  for (const [address, folds] of stored) Object.assign(recordOf(at<Node>(doc.value, address) ?? {}), folds);
  inherit(seen.get(doc), doc.value);
  seen.set(doc, doc.value);
});

addEventListener("pagehide", () => {
  for (const doc of store.docs.filter((each) => seen.has(each))) {
    const all = [...nodesIn(doc.value)].map(([node, address]) => [address, recordOf(node)]);
    sessionStorage.setItem(storedAs(doc), JSON.stringify(all.filter(([, folds]) => Object.keys(folds).length)));
  }
});
