// A rough layout for thumbnails, which are drawn after every edit: states in rows, and straight arrows.
import type { ElkExtendedEdge, ElkNode } from "elkjs/lib/elk-api";
import { centre, type Box, type Point } from "../machine/geometry";

const GAP = 28;
/** Arrows keep to their right by this much, so that two between the same states are both seen. */
const LANE = 6;
const MOST_IN_LAYERS = 4;

/** The states by their distance from the first. Each that cannot be reached starts again from the top. */
function layers(ids: string[], edges: ElkExtendedEdge[]): string[][] {
  const next = new Map(ids.map((id) => [id, [] as string[]]));
  for (const { sources, targets } of edges) next.get(sources[0])?.push(targets[0]);
  const seen = new Set<string>();
  const isNew = (id: string) => !seen.has(id) && Boolean(seen.add(id));
  const found: string[][] = [];
  for (const id of ids) {
    for (let layer = [id].filter(isNew), depth = 0; layer.length; depth++) {
      (found[depth] ??= []).push(...layer);
      layer = layer.flatMap((from) => next.get(from) ?? []).filter(isNew);
    }
  }
  return found;
}

/** Layers that would make a ribbon are folded into a grid, every other row running backwards. */
function fold(found: string[][]): string[][] {
  if (found.length <= MOST_IN_LAYERS && found.every((layer) => layer.length <= MOST_IN_LAYERS)) return found;
  const ids = found.flat();
  const across = Math.ceil(Math.sqrt(ids.length * 0.75));
  return Array.from({ length: Math.ceil(ids.length / across) }, (_, row) => {
    const members = ids.slice(row * across, (row + 1) * across);
    return row % 2 ? members.reverse() : members;
  });
}

/** Where an arrow that runs along a unit vector leaves a box, or with `sign` -1 enters it. */
function border(box: Box, { x, y }: Point, sign: 1 | -1): Point {
  const [across, down] = [-y * LANE, x * LANE];
  const reach = (half: number, offset: number, pace: number) => (half - Math.sign(pace) * offset) / Math.abs(pace);
  const length = sign * Math.min(reach(box.width / 2, across, sign * x), reach(box.height / 2, down, sign * y));
  return { x: centre(box).x + across + x * length, y: centre(box).y + down + y * length };
}

function path(from: Box, to: Box): { startPoint: Point; bendPoints?: Point[]; endPoint: Point } {
  const [start, end] = [centre(from), centre(to)];
  if (from === to) {
    const corner = (out: number, down: number) => ({ x: from.x + from.width + out, y: start.y + down });
    return { startPoint: corner(0, -LANE), bendPoints: [corner(12, -LANE), corner(12, LANE)], endPoint: corner(0, LANE) };
  }
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const unit = { x: (end.x - start.x) / length, y: (end.y - start.y) / length };
  return { startPoint: border(from, unit, 1), endPoint: border(to, unit, -1) };
}

/** Takes and gives a graph as ELK does. */
export function inRows({ id, children = [], edges = [] }: ElkNode): ElkNode {
  const boxes = new Map(children.map(({ id, width = 0, height = 0 }) => [id, { id, x: 0, y: 0, width, height }]));
  const rows = fold(layers([...boxes.keys()], edges)).map((row) => row.flatMap((member) => boxes.get(member) ?? []));
  const lengthOf = (row: Box[]) => row.reduce((sum, box) => sum + box.width + GAP, -GAP);
  const width = Math.max(0, ...rows.map(lengthOf));
  let y = 0;
  for (const row of rows) {
    const height = Math.max(...row.map((box) => box.height));
    let x = (width - lengthOf(row)) / 2;
    for (const box of row) {
      Object.assign(box, { x, y: y + (height - box.height) / 2 });
      x += box.width + GAP;
    }
    y += height + GAP;
  }
  const routed = edges.map((edge) => {
    const [from, to] = [boxes.get(edge.sources[0]), boxes.get(edge.targets[0])];
    return { ...edge, sections: from && to && [{ id: edge.id, ...path(from, to) }] };
  });
  return { id, width: width + LANE, height: Math.max(0, y - GAP), children: [...boxes.values()], edges: routed };
}
