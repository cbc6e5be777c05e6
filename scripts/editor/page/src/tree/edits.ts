// Changes to the shape of a tree. They work on a draft and name nodes by identity, since addresses shift.
import type { Address, Node } from "../types";
import { family, isBlank } from "./words";

/** Where nodes go, relative to another. */
export type Side = "before" | "after" | "into" | "around" | "instead" | "guard";

export function newNode(kind: Node["kind"], fields: Partial<Node> = {}): Node {
  const node: Node = { kind, on_success: [], on_failure: [], on_halt: [], ...fields };
  if (["branch", "decorator", "blank"].includes(family(node))) node.children ??= [];
  if (["action", "send", "receive", "use", "foreign"].includes(kind)) node.args ??= {};
  return node;
}

export const blank = (): Node => newNode("foreign", { type: "?" });

/** Whether the node is a blank with nothing under it, which the next node put there replaces. */
export const isVacant = (node: Node): boolean => isBlank(node) && !node.children?.length;

export function hasRoom(node: Node): boolean {
  return family(node) === "decorator" ? !node.children?.length : ["branch", "blank"].includes(family(node));
}

export class Tree {
  constructor(
    public root: Node,
    private readonly address: Address,
  ) {}

  /** Every node, guards included, parents first. */
  *walk(node = this.root, address = this.address, parent?: Node): Generator<{ node: Node; address: Address; parent?: Node }> {
    yield { node, address, parent };
    if (node.guard) yield* this.walk(node.guard, [...address, "guard"], node);
    for (const [i, child] of (node.children ?? []).entries()) yield* this.walk(child, [...address, "children", i], node);
  }

  parentOf(node: Node): Node | undefined {
    for (const entry of this.walk()) if (entry.node === node) return entry.parent;
    return undefined;
  }

  addressesOf(nodes: Node[]): Address[] {
    return [...this.walk()].filter(({ node }) => nodes.includes(node)).map(({ address }) => address);
  }

  /** Takes a node out, or puts another in its place. A tree is never left without a root. */
  replace(node: Node, other?: Node): void {
    const parent = this.parentOf(node);
    if (node === this.root) this.root = other ?? blank();
    else if (parent?.guard === node) parent.guard = other;
    else parent?.children?.splice(parent.children.indexOf(node), 1, ...(other ? [other] : []));
  }

  /** Where only one node fits, several go in a new sequence. */
  put(nodes: Node[], side: Side, target: Node): void {
    const one = (all: Node[]): Node => (all.length === 1 ? all[0] : newNode("sequence", { children: all }));
    if (side === "guard") {
      target.guard = one(nodes);
    } else if (side === "instead") {
      const heir = one(nodes);
      heir.guard ??= target.guard;
      this.replace(target, heir);
    } else if (side === "into") {
      target.children = [...(target.children ?? []), ...(family(target) === "decorator" ? [one(nodes)] : nodes)];
    } else if (side === "around") {
      this.wrap(target, Object.assign(nodes[0], { children: [target] }));
    } else {
      const parent = this.parentOf(target);
      if (parent?.children && parent.guard !== target && hasRoom(parent)) {
        parent.children.splice(parent.children.indexOf(target) + (side === "after" ? 1 : 0), 0, ...nodes);
      } else {
        this.replace(target, one(side === "after" ? [target, ...nodes] : [...nodes, target]));
      }
    }
  }

  /** The guard and the weight speak to the parent, so they move to the wrapper. */
  private wrap(node: Node, wrapper: Node): void {
    this.replace(node, Object.assign(wrapper, { guard: node.guard, weight: node.weight }));
    node.guard = node.weight = undefined;
  }

  move(nodes: Node[], side: Side, target: Node): void {
    for (const node of nodes) this.replace(node);
    this.put(nodes, side, target);
  }
}

/** Where a node goes when it is added to another, rather than above or below it. */
export function sideFor(target: Node, added?: Node): Side {
  const wraps = added && hasRoom(added) && !isBlank(added) && !added.children?.length;
  if (isVacant(target)) return "instead";
  if (wraps && (family(added) === "decorator" || !hasRoom(target))) return "around";
  return hasRoom(target) ? "into" : "after";
}
