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

export class Commands {
  readonly root: Address = [...store.level, store.level.length ? "tree" : "root"];

  node(address: Address): Node | undefined {
    return address.length === this.root.length ? (at<Node>(store.behaviour, address) ?? blank()) : at<Node>(store.behaviour, address);
  }

  /** The selected nodes in the order of the tree, without those that another holds. */
  selected(): Address[] {
    const tree = new Tree(this.node(this.root) ?? blank(), this.root);
    const all = tree.addressesOf(store.selection.flatMap((address) => this.node(address) ?? []));
    return all.filter((address) => !all.some((other) => other !== address && startsWith(address, other)));
  }

  /** `change` returns the nodes to select. */
  private edit(label: string, change: (tree: Tree, find: (address: Address) => Node) => Node[]): void {
    let selection: Address[] = [];
    store.edit(label, (draft) => {
      inherit(store.behaviour, draft);
      const root = at<Node>(draft, this.root) ?? blank();
      const tree = new Tree(root, this.root);
      const find = (address: Address) => at<Node>(root, address.slice(this.root.length)) ?? root;
      selection = tree.addressesOf(change(tree, find));
      for (const { node } of tree.walk()) {
        for (const [field, value] of Object.entries(node as object)) if (value === undefined) Reflect.deleteProperty(node, field);
      }
      Object.assign(at<object>(draft, store.level) ?? {}, { [this.root[store.level.length]]: tree.root });
    });
    store.selection = selection;
  }

  /** Without a pointer, nodes go into the selected one, or else after it. Decorators wrap it. */
  private spotFor(nodes: Node[]): Spot {
    const [added, address] = [nodes[0], this.selected().at(-1) ?? this.root];
    const target = this.node(address) ?? blank();
    const isRoot = address.length === this.root.length;
    const bareRoot = isRoot && family(target) === "branch" && !target.children?.length && !store.selection.length;
    if (bareRoot && nodes.length === 1 && family(added) === "branch") return { address, side: "instead" };
    return { address, side: sideFor(target, isRoot || family(added) === "decorator" ? nodes : []) };
  }

  add(nodes: Node[], { address, side }: Spot = this.spotFor(nodes)): void {
    this.edit(`Add ${title(nodes[0])}`, (tree, find) => {
      tree.put(nodes, side, find(address));
      return nodes;
    });
  }

  move(addresses: Address[], { address, side }: Spot): void {
    this.edit("Move nodes", (tree, find) => {
      const nodes = addresses.map(find);
      tree.move(nodes, side, find(address));
      return nodes;
    });
  }

  /** Moves the selection one place among its siblings, out of its parent, or into the sibling above. */
  nudge(way: "up" | "down" | "out" | "in"): void {
    const all = this.selected();
    if (all.length && (way === "up" || way === "down")) {
      return this.edit("Move nodes", (tree, find) => {
        const nodes = all.map(find);
        tree.shift(nodes, way === "up" ? -1 : 1);
        return nodes;
      });
    }
    const index = all.at(0)?.at(-1);
    if (typeof index !== "number") return;
    const address = way === "out" ? all[0].slice(0, -2) : all[0].with(-1, index - 1);
    const target = this.node(address);
    if (!target || (way === "in" ? !hasRoom(target) : address.length === this.root.length)) return;
    this.move(all, { address, side: way === "in" ? "into" : "after" });
  }

  remove(): void {
    const all = this.selected();
    if (!all.length) return;
    this.edit("Delete nodes", (tree, find) => {
      const nodes = all.map(find);
      const parent = tree.parentOf(nodes[0]);
      for (const node of nodes.toReversed()) tree.remove(node);
      // Selecting the parent would let a second press delete the whole branch.
      const index = Number(all[0].at(-1));
      return parent?.children?.slice(index, index + 1) ?? [];
    });
  }

  copy(): void {
    const nodes = this.selected().flatMap((address) => this.node(address) ?? []);
    if (nodes.length) clipboard = nodes;
  }

  paste(): void {
    if (clipboard.length) this.add(structuredClone(clipboard));
  }

  /** Hands over to the inspector, which has completion and rows. */
  guard(address: Address): void {
    const node = this.node(address);
    const drawnApart = node?.guard && plainGuard(node) === undefined;
    store.selection = [drawnApart ? [...address, "guard"] : address];
    if (!drawnApart) focusCondition("Guard");
  }

  async rename(address: Address): Promise<void> {
    const { behaviour } = store;
    const name = await ask("Name of the node", this.node(address)?.name ?? "", "Name");
    if (name && store.behaviour !== behaviour) throw new Error("The behaviour changed while the node was being renamed (try again)");
    if (name) this.edit("Rename a node", (_, find) => [Object.assign(find(address), { name })]);
  }

  /** Goes inside a machine, or to the library behaviour that a node uses. */
  open(address: Address): boolean {
    const node = this.node(address);
    if (node?.kind === "machine") store.level = address;
    else if (node?.use) void store.open(node.use);
    else return false;
    return true;
  }
}
