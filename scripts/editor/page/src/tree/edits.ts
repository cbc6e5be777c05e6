// New nodes, and where the pointer or the selection puts them. The server makes the edits.
import { empty } from "../schema";
import type { Holder, Node } from "../types";
import { ownFields, weights } from "./fields";
import { family, isBlank } from "./words";

/** Where nodes go, relative to another. These are the options of `add_nodes` and `move_nodes`. */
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

/** Whether it is a loop that could be given a second child, to run between its rounds. */
export const lacksSecond = (node: Node): boolean => node.kind === "loop" && node.children?.length === 1;

/** Where nodes go when they are added to another, rather than above or below it. Only one that is bare can wrap it. */
export function sideFor(target: Node, [added, ...more]: (Node | undefined)[] = []): Side {
  const bare = added && !more.length && !added.children?.length && FOR_PARENT.every((field) => added[field] === undefined);
  if (isVacant(target)) return "instead";
  if (bare && hasRoom(added) && !isBlank(added) && (family(added) === "decorator" || !hasRoom(target))) return "around";
  return hasRoom(target) ? "into" : "after";
}
