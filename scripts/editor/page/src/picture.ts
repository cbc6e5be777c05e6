// Static pictures of behaviours, for thumbnails and for showing one beside another.
import { machineScene, type Claim, type Scene } from "./picture/machine";
import "./picture/picture.css";
import { placed, render, shape, tooltip, type Shape } from "./picture/shapes";
import { rootItem } from "./tree/items";
import { branch, extent, layOutTree } from "./tree/layout";
import type { Address, Behaviour, Mark, Node } from "./types";

const MARGIN = 8;

function treeScene(root: Node, labels: boolean, claim: Claim): Scene {
  const all = layOutTree(rootItem(root, ["root"]), { labels });
  const cards = all.map((one) => claim(one.address, placed("", one, ...one.shapes)));
  return { ...extent(all), shapes: [...all.flatMap(branch), ...cards] };
}

/** What stands for an address: the part itself if it is drawn, else the nearest that holds it. */
export function nearest<T>(drawn: Map<string, T>, address: Address): T | undefined {
  return drawn.get(address.join("/")) ?? (address.length ? nearest(drawn, address.slice(0, -1)) : undefined);
}

/**
 * Draws a machine or a tree. The picture shrinks to fit its container, and never grows past its natural size.
 * `labels` adds conditions, guards and parameters to the names.
 */
export async function picture(
  behaviour: Behaviour,
  { marks = [], labels = false }: { marks?: readonly Mark[]; labels?: boolean } = {},
): Promise<SVGSVGElement> {
  const drawn = new Map<string, Shape>();
  const claim: Claim = (address, part) => {
    drawn.set(address.join("/"), part);
    return Object.assign(part, { className: "pic-part" });
  };
  const scene = behaviour.root
    ? treeScene(behaviour.root, labels, claim)
    : await machineScene(behaviour, [], labels, claim);
  for (const mark of marks) {
    const part = nearest(drawn, mark.address);
    if (!part) continue;
    part.className = `${part.className ?? ""} mark-${mark.kind}`;
    if (mark.text) part.children?.unshift(tooltip(mark.text));
  }
  const [width, height] = [Math.ceil(scene.width) + 2 * MARGIN, Math.ceil(scene.height) + 2 * MARGIN];
  const attrs = {
    width,
    height,
    viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`,
    role: "img",
    "aria-label": `Picture of ${behaviour.name ?? "the sketch"}`,
  };
  return render(shape("svg", "picture", attrs, ...scene.shapes)) as SVGSVGElement;
}
