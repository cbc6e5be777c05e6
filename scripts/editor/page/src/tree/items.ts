// A tree as it is drawn: its own nodes, guards that are nodes, and the trees of the behaviours that it uses.
import type { Address, Node } from "../types";
import { plainGuard } from "./words";

export interface Item {
  node: Node;
  /** Within a used behaviour it is `[...user, "used", ...inner]`. */
  address: Address;
  parent?: Item;
  depth: number;
  /** What it is to its parent, if that is more than a child. */
  role?: string;
  /** It, or what holds it, is disabled. */
  off: boolean;
  /** Set within a used behaviour, which cannot be edited from here. `user` is the open behaviour's node that leads to it. */
  borrowed?: { from: string; address: Address; user: Item };
}

/** Gives the tree that a name runs, if that is known. */
export type Library = (name: string) => { name?: string; root?: Node } | undefined;

export const key = (address: Address): string => address.join("/");

export const rootItem = (node: Node, address: Address): Item => ({ node, address, depth: 0, off: Boolean(node.disabled) });

/** The items that hang from one. */
export function below(parent: Item, library?: Library): Item[] {
  const { node, address, depth, off, borrowed } = parent;
  const item = (held: Node, steps: Address, role?: string): Item => ({
    node: held,
    address: [...address, ...steps],
    parent,
    depth: depth + 1,
    role,
    off: off || Boolean(held.disabled),
    borrowed: borrowed && { ...borrowed, address: [...borrowed.address, ...steps] },
  });
  const items = (node.children ?? []).map((child, i) => item(child, ["children", i], node.kind === "loop" && i === 1 ? "between rounds" : undefined));
  if (node.guard && plainGuard(node) === undefined) items.unshift(item(node.guard, ["guard"], "guard"));
  const used = node.use ? library?.(node.use) : undefined;
  if (!used?.root) return items;
  return [...items, { ...item(used.root, ["used", "root"]), borrowed: { from: used.name ?? "", address: ["root"], user: borrowed?.user ?? parent } }];
}

/** An item and all under it, parents first. */
export function* walk(item: Item, under: (item: Item) => Item[] = below): Generator<Item> {
  yield item;
  for (const child of under(item)) yield* walk(child, under);
}

/** A node's notes, by id. Those of a machine node that have a place are on its chart. */
export function notesOf({ notes = {}, layout }: Pick<Node, "notes" | "layout">): [id: string, text: string][] {
  return Object.entries(notes).filter(([id]) => !layout?.[`note.${id}`]);
}
