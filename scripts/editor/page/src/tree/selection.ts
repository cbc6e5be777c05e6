// The open tree and its selected nodes, and operations on those.
import { operate, track, type Done, type Edit } from "../operations";
import { at, startsWith, store } from "../store";
import type { Address, Node } from "../types";
import { blank } from "./edits";
import { carry } from "./folds";
import { rootItem, type Item } from "./items";

export function root(): Item {
  const address = [...store.level, store.level.length ? "tree" : "root"];
  return rootItem(nodeAt(address) ?? blank(), address);
}

export const nodeAt = (address: Address): Node | undefined => at<Node>(store.behaviour, address);

/** As opposed to a note's or a step's. */
export const isNodeAddress = (address: Address): boolean => address.at(-2) === "children" || ["root", "tree", "guard"].includes(String(address.at(-1)));

function compare(a: Address, b: Address): number {
  const i = a.findIndex((step, k) => step !== b[k]);
  return typeof a[i] === "number" ? a[i] - Number(b[i]) : a[i] === "guard" ? -1 : 1;
}

/** The selected nodes in the order of the tree, without those that another holds. */
export function selected(): Address[] {
  const all = store.selection.filter((address) => isNodeAddress(address) && nodeAt(address));
  return all.filter((address) => !all.some((other) => other !== address && startsWith(address, other))).sort(compare);
}

/** How often the user has changed the selection, as opposed to an operation's result. */
let picks = 0;
let applying = false;
store.on("selection", () => applying || picks++);

/** Follows nodes through the operations that are under way. It leaves out those that are gone. */
export function tracked(addresses: Address[]): () => Address[] {
  const tracks = addresses.map(track);
  return () => tracks.map((now) => now()).filter((address) => address !== undefined);
}

/** What a command given now is about when its turn comes: what the commands before it selected, unless the user has moved on. */
export function subject(): () => Address[] {
  const [then, chosen] = [picks, tracked(selected())];
  return () => (picks === then ? selected() : chosen());
}

export const part = (address: Address) => ({ $at: address });

/** One undoable step. By default it selects what its edits gave. */
export function change(label: string, edits: () => Edit[], select = (done: Done): (Address | undefined)[] => done.gave.flat()): Promise<Done | undefined> {
  const then = picks;
  return operate(label, edits, {
    after: (result, done) => carry(store.behaviour, result, (address) => done.follow(address)),
    select: (done) => (picks === then ? select(done) : store.selection.map((address) => done.follow(address))),
    around(apply) {
      applying = true;
      apply();
      applying = false;
    },
  });
}
