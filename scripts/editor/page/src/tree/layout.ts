// Where the nodes of a tree go: the root on the left, and children in order from the top.
import { layOut } from "../elk";
import { shape, type Shape } from "../picture/shapes";
import type { Address, Node } from "../types";
import { card, type Card } from "./card";
import { plainGuard } from "./words";

export interface Placed extends Card {
  node: Node;
  address: Address;
  parent?: Placed;
  x: number;
  y: number;
}

const OPTIONS = {
  "elk.algorithm": "layered",
  "elk.direction": "RIGHT",
  "elk.padding": "[top=0,left=0,bottom=0,right=0]",
  "elk.edgeRouting": "POLYLINE",
  "elk.spacing.nodeNode": "12",
  "elk.layered.spacing.nodeNodeBetweenLayers": "48",
  "elk.layered.edgeRouting.polyline.slopedEdgeZoneWidth": "10000",
  "elk.layered.layering.strategy": "LONGEST_PATH_SOURCE",
  // Listed depth first, a tree has no crossings, and its order is its meaning.
  "elk.layered.crossingMinimization.strategy": "NONE",
  "elk.layered.crossingMinimization.greedySwitch.type": "OFF",
  "elk.layered.considerModelOrder.strategy": "NODES_AND_EDGES",
  "elk.layered.nodePlacement.bk.fixedAlignment": "BALANCED",
};

/** The nodes that are drawn as hanging from this one. */
export function below(node: Node, address: Address): [Node, Address][] {
  const children = (node.children ?? []).map((child, i): [Node, Address] => [child, [...address, "children", i]]);
  return node.guard && plainGuard(node) === undefined ? [[node.guard, [...address, "guard"]], ...children] : children;
}

/** The nodes in view, parents first. */
export async function layOutTree(
  root: Node,
  address: Address,
  { labels = true, folded }: { labels?: boolean; folded?: (node: Node) => boolean } = {},
): Promise<Placed[]> {
  const all: Placed[] = [];
  const edges: { id: string; sources: string[]; targets: string[] }[] = [];
  const visit = (node: Node, address: Address, parent?: number): void => {
    const index = all.length;
    all.push({ ...card(node, labels, address.at(-1) === "guard"), node, address, parent: all[parent ?? -1], x: 0, y: 0 });
    if (parent !== undefined) edges.push({ id: `e${index}`, sources: [`n${parent}`], targets: [`n${index}`] });
    if (!folded?.(node)) for (const [child, place] of below(node, address)) visit(child, place, index);
  };
  visit(root, address);
  const layoutOptions = { "elk.alignment": "LEFT" };
  const children = all.map(({ width, height }, i) => ({ id: `n${i}`, width, height, layoutOptions }));
  const laid = await layOut({ id: "tree", layoutOptions: OPTIONS, children, edges });
  all.forEach((one, i) => Object.assign(one, { x: laid.children?.[i]?.x ?? 0, y: laid.children?.[i]?.y ?? 0 }));
  return all;
}

export function extent(nodes: Placed[]): { width: number; height: number } {
  return { width: Math.max(...nodes.map((one) => one.x + one.width)), height: Math.max(...nodes.map((one) => one.y + one.height)) };
}

/** The line to a node from its parent, if it has one. */
export function branch({ parent, ...child }: Placed): Shape[] {
  if (!parent) return [];
  const [from, waist, bend] = [parent.y + parent.waist, child.y + child.waist, child.x - 20];
  const to = Math.abs(from - waist) < 12 ? from : waist; // a small step would look like a mistake
  return [shape("path", "pic-line", { d: `M${parent.x + parent.width} ${from}H${bend}V${to}H${child.x}` })];
}
