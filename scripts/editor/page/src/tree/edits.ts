// Changes to the shape of a tree. They work on a draft and name nodes by identity, since addresses shift.
import { empty } from "../schema";
import type { Address, Holder, Node } from "../types";
import { hooks, ownFields, weights } from "./fields";
import { family, isBlank } from "./words";

/** Where nodes go, relative to another. */
export type Side = "before" | "after" | "into" | "around" | "instead" | "guard";

/** The fields that speak to a node's parent. */
const FOR_PARENT: (keyof Node)[] = ["guard", ...weights.map(({ name }) => name)];

export function newNode(kind: Node["kind"], fields: Partial<Node> = {}): Node {
  const held = ownFields(kind).filter(({ type }) => ["list", "texts", "values"].includes(type));
  return { kind, ...empty.Node(), ...Object.fromEntries(held.map(({ name, type }) => [name, type === "values" ? {} : []])), ...fields };
}

/** Whether what is inside a holder is a tree, rather than a level of states. */
export const isTree = (holder: Holder): boolean => ("kind" in holder ? holder.kind === "tree" : Boolean(holder.tree));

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

  /** Takes a node out. A blank keeps the place of a loop's first child, since the second has another role. */
  remove(node: Node): void {
    const parent = this.parentOf(node);
    const keepsPlace = parent?.kind === "loop" && parent.children?.length === 2 && parent.children[0] === node && !isVacant(node);
    this.replace(node, keepsPlace ? blank() : undefined);
  }

  /** Where only one node fits, several go in a new sequence. */
  put(nodes: Node[], side: Side, target: Node): void {
    if (side === "instead") {
      this.replace(target, succeed(target, one(nodes)));
    } else if (side === "into") {
      target.children = [...(target.children ?? []), ...(family(target) === "decorator" ? [one(nodes)] : nodes)];
    } else if (side === "around") {
      this.wrap(target, Object.assign(nodes[0], { children: [target] }));
    } else {
      const parent = this.parentOf(target);
      if (parent?.children && parent.guard !== target && hasRoom(parent)) insertBeside(parent.children, nodes, side, target);
      else this.replace(target, one(side === "after" ? [target, ...nodes] : [...nodes, target]));
    }
  }

  private wrap(node: Node, wrapper: Node): void {
    this.replace(node, wrapper);
    if (node.allow) wrapper.allow = { ...node.allow, ...wrapper.allow }; // a finding about its place is now the wrapper's
    delete node.allow;
    for (const field of FOR_PARENT) {
      Object.assign(wrapper, { [field]: node[field] });
      Reflect.deleteProperty(node, field);
    }
  }

  move(nodes: Node[], side: Side, target: Node): void {
    const parent = this.parentOf(target);
    const siblings = parent?.children ?? [];
    if (parent && (side === "before" || side === "after") && [target, ...nodes].every((node) => siblings.includes(node))) {
      parent.children = siblings.filter((node) => !nodes.includes(node));
      insertBeside(parent.children, nodes, side, target);
    } else {
      for (const node of nodes.toReversed()) this.remove(node);
      this.put(nodes, side, target);
    }
  }

  /** Moves each node one place among its own siblings, where there is one to pass. */
  shift(nodes: Node[], step: 1 | -1): void {
    for (const node of step < 0 ? nodes : nodes.toReversed()) {
      const siblings = this.parentOf(node)?.children ?? [];
      const other = siblings.includes(node) && (siblings[siblings.indexOf(node) + step] as Node | undefined);
      if (other && !nodes.includes(other)) this.move([node], step < 0 ? "before" : "after", other);
    }
  }
}

const one = (nodes: Node[]): Node => (nodes.length === 1 ? nodes[0] : newNode("sequence", { children: nodes }));

function insertBeside(siblings: Node[], nodes: Node[], side: Side, target: Node): void {
  siblings.splice(siblings.indexOf(target) + (side === "after" ? 1 : 0), 0, ...nodes);
}

/** Gives a node what was said of the place that it takes. Where both say something, a sequence around it does. */
function succeed(old: Node, node: Node): Node {
  const fields = ([...FOR_PARENT, "name", "description"] as const).filter((field) => old[field] !== undefined);
  const heir = fields.some((field) => node[field] !== undefined) ? newNode("sequence", { children: [node] }) : node;
  for (const field of fields) Object.assign(heir, { [field]: old[field] });
  if (old.allow) heir.allow = { ...old.allow, ...heir.allow };
  for (const hook of hooks) heir[hook].push(...old[hook]);
  return heir;
}

/** Where nodes go when they are added to another, rather than above or below it. Only one that is bare can wrap it. */
export function sideFor(target: Node, [added, ...more]: (Node | undefined)[] = []): Side {
  const bare = added && !more.length && !added.children?.length && FOR_PARENT.every((field) => added[field] === undefined);
  if (isVacant(target)) return "instead";
  if (bare && hasRoom(added) && !isBlank(added) && (family(added) === "decorator" || !hasRoom(target))) return "around";
  return hasRoom(target) ? "into" : "after";
}
