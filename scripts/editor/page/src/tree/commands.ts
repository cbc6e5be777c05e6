// What the user can do to the open tree, each as one undoable step.
import { ask } from "../app";
import { focusCondition } from "../focus";
import { at, startsWith, store } from "../store";
import type { Address, Node } from "../types";
import { blank, hasRoom, sideFor, Tree, type Side } from "./edits";
import { inherit } from "./folds";
import { family, plainGuard, title } from "./words";

export interface Spot {
  address: Address;
  side: Side;
}

let clipboard: Node[] = [];

export const rootAddress = (): Address => [...store.level, store.level.length ? "tree" : "root"];
const isRoot = (address: Address): boolean => address.length === rootAddress().length;

export const rootNode = (): Node => at<Node>(store.behaviour, rootAddress()) ?? blank();
const nodeAt = (address: Address): Node | undefined => (isRoot(address) ? rootNode() : at<Node>(store.behaviour, address));

/** The selected nodes in the order of the tree, without those that another holds. */
export function selected(): Address[] {
  const tree = new Tree(rootNode(), rootAddress());
  const all = tree.addressesOf(store.selection.flatMap((address) => nodeAt(address) ?? []));
  return all.filter((address) => !all.some((other) => other !== address && startsWith(address, other)));
}

/** `change` returns the nodes to select. */
function edit(label: string, change: (tree: Tree, find: (address: Address) => Node) => Node[]): void {
  let selection: Address[] = [];
  store.edit(label, (draft) => {
    inherit(store.behaviour, draft);
    const root = at<Node>(draft, rootAddress()) ?? blank();
    const tree = new Tree(root, rootAddress());
    const find = (address: Address) => at<Node>(root, address.slice(rootAddress().length)) ?? root;
    selection = tree.addressesOf(change(tree, find));
    Object.assign(at<object>(draft, store.level) ?? {}, { [rootAddress()[store.level.length]]: tree.root });
  });
  store.selection = selection;
}

/** Without a pointer, nodes go into the selected one, or else after it. Decorators wrap it. */
function spotFor(nodes: Node[]): Spot {
  const [added, address] = [nodes[0], selected().at(-1) ?? rootAddress()];
  const target = nodeAt(address) ?? blank();
  const bareRoot = isRoot(address) && family(target) === "branch" && !target.children?.length && !store.selection.length;
  if (bareRoot && nodes.length === 1 && family(added) === "branch") return { address, side: "instead" };
  return { address, side: sideFor(target, isRoot(address) || family(added) === "decorator" ? nodes : []) };
}

export function add(nodes: Node[], { address, side }: Spot = spotFor(nodes)): void {
  edit(`Add ${title(nodes[0])}`, (tree, find) => {
    tree.put(nodes, side, find(address));
    return nodes;
  });
}

export function move(addresses: Address[], { address, side }: Spot): void {
  edit("Move nodes", (tree, find) => {
    const nodes = addresses.map(find);
    tree.move(nodes, side, find(address));
    return nodes;
  });
}

/** Moves the selection one place among its siblings, out of its parent, or into the sibling above. */
export function nudge(way: "up" | "down" | "out" | "in"): void {
  const all = selected();
  if (all.length && (way === "up" || way === "down")) {
    return edit("Move nodes", (tree, find) => {
      const nodes = all.map(find);
      tree.shift(nodes, way === "up" ? -1 : 1);
      return nodes;
    });
  }
  const index = all.at(0)?.at(-1);
  if (typeof index !== "number") return;
  const address = way === "out" ? all[0].slice(0, -2) : all[0].with(-1, index - 1);
  const target = nodeAt(address);
  if (!target || (way === "in" ? !hasRoom(target) : isRoot(address))) return;
  move(all, { address, side: way === "in" ? "into" : "after" });
}

export function remove(): void {
  const all = selected();
  if (!all.length) return;
  edit("Delete nodes", (tree, find) => {
    const nodes = all.map(find);
    const parent = tree.parentOf(nodes[0]);
    for (const node of nodes.toReversed()) tree.remove(node);
    // Selecting the parent would let a second press delete the whole branch.
    const index = Number(all[0].at(-1));
    return parent?.children?.slice(index, index + 1) ?? [];
  });
}

export function copy(): void {
  const nodes = selected().flatMap((address) => nodeAt(address) ?? []);
  if (nodes.length) clipboard = nodes;
}

export function paste(): void {
  if (clipboard.length) add(structuredClone(clipboard));
}

/** Hands over to the inspector, which has completion and rows. */
export function guard(address: Address): void {
  const node = nodeAt(address);
  const drawnApart = node?.guard && plainGuard(node) === undefined;
  store.selection = [drawnApart ? [...address, "guard"] : address];
  if (!drawnApart) focusCondition("Guard");
}

export async function rename(address: Address): Promise<void> {
  const { behaviour } = store;
  const name = await ask("Name of the node", nodeAt(address)?.name ?? "", "Name");
  if (name && store.behaviour !== behaviour) throw new Error("The behaviour changed while the node was being renamed (try again)");
  if (name) edit("Rename a node", (_, find) => [Object.assign(find(address), { name })]);
}

/** Goes inside a machine, or to the library behaviour that a node uses. */
export function open(address: Address): boolean {
  const node = nodeAt(address);
  if (node?.kind === "machine") store.level = address;
  else if (node?.use) void store.open(node.use);
  else return false;
  return true;
}
