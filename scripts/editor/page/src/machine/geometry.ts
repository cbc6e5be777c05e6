// Routes arrows between boxes and finds each label a free place. It knows nothing of the DOM.

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

export interface Link {
  from: Box;
  to: Box;
  label: Size;
}

export interface Route {
  /** The four points of a cubic curve. */
  curve: Curve;
  label: Box;
  /** The point of the curve that the label belongs to. */
  anchor: Point;
}

export type Curve = [Point, Point, Point, Point];

const LANE = 26;
const DETOURS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 6, -6];
const LOOP_SIDES = [{ x: 0, y: -1 }, { x: 0, y: 1 }, { x: 1, y: 0 }];
const STOPS = [0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78, 0.15, 0.85];

export const centre = (box: Box): Point => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

export const overlap = (a: Box, b: Box, gap = 0): boolean =>
  a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height + gap && b.y < a.y + a.height + gap;

export const around = ({ x, y }: Point, { width, height }: Size): Box => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

export function bounds(points: Point[]): Box {
  const [xs, ys] = [points.map((point) => point.x), points.map((point) => point.y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

const between = (a: Point, b: Point, t: number): Point => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });

function along([a, b, c, d]: Curve, t: number): Point {
  const middle = between(b, c, t);
  return between(between(between(a, b, t), middle, t), between(middle, between(c, d, t), t), t);
}

/** Where the line from the centre of a box towards a point leaves the box. */
function border(box: Box, towards: Point): Point {
  const from = centre(box);
  const reach = Math.max(
    Math.abs(towards.x - from.x) / (box.width / 2 + 2),
    Math.abs(towards.y - from.y) / (box.height / 2 + 2),
  );
  return reach ? between(from, towards, 1 / reach) : from;
}

/** An arc whose middle lies about `bend` to the left of the straight way. */
function arc({ from, to }: Link, bend: number): Curve {
  const [a, b] = [centre(from), centre(to)];
  const scale = (1.6 * bend) / (Math.hypot(b.x - a.x, b.y - a.y) || 1);
  const pull = { x: (a.x + b.x) / 2 + (b.y - a.y) * scale, y: (a.y + b.y) / 2 - (b.x - a.x) * scale };
  const [start, end] = [border(from, pull), border(to, pull)];
  return [start, between(start, pull, 2 / 3), between(end, pull, 2 / 3), end];
}

/** Loops take the sides of their box in turn, starting with the one that other arrows leave freest. */
function loop({ from: box, label }: Link, rank: number, links: Link[]): Curve {
  const middle = centre(box);
  const neighbours = links.flatMap(({ from, to }) => (from === to ? [] : from === box ? [to] : to === box ? [from] : []));
  const crowding = (side: Point) =>
    Math.max(0, ...neighbours.map(centre).map(({ x, y }) => Math.cos(Math.atan2(y - middle.y, x - middle.x) - Math.atan2(side.y, side.x))));
  const side = [...LOOP_SIDES].sort((a, b) => crowding(a) - crowding(b))[rank % LOOP_SIDES.length];
  const reach = 44 + 0.67 * (side.x ? label.width : label.height) + 40 * Math.floor(rank / LOOP_SIDES.length);
  const point = (out: number, across: number): Point => ({
    x: middle.x + side.x * (box.width / 2 + out) - side.y * across,
    y: middle.y + side.y * (box.height / 2 + out) + side.x * across,
  });
  return [point(2, -16), point(reach, -48), point(reach, 48), point(2, 16)];
}

function crossings(curve: Curve, link: Link, boxes: Box[]): number {
  const hull = bounds(curve);
  const near = boxes.filter((box) => box !== link.from && box !== link.to && overlap(box, hull, 10));
  const steps = near.length && Math.min(60, Math.ceil(Math.hypot(hull.width, hull.height) / 20));
  const samples = Array.from({ length: steps }, (_, i) => ({ ...along(curve, i / steps), width: 0, height: 0 }));
  return near.filter((box) => samples.some((sample) => overlap(box, sample, 10))).length;
}

/** How far arrows between the same two boxes must bow for their labels to sit side by side. */
function laneWidth(links: Link[]): number {
  const [a, b] = [centre(links[0].from), centre(links[0].to)];
  const angle = Math.atan2(b.y - a.y, b.x - a.x);
  const across = links.map(({ label }) => Math.abs(Math.sin(angle)) * label.width + Math.abs(Math.cos(angle)) * label.height);
  return Math.min(2 * LANE, Math.max(LANE, Math.max(...across) / 2));
}

/** The least bent arc that passes through the fewest boxes, and that no arrow between the same two has taken. */
function detour(link: Link, lane: number, boxes: Box[], used: number[]): number {
  let best = { bend: lane, crossed: Infinity };
  for (const step of DETOURS) {
    const bend = lane + step * LANE * 1.5;
    if (used.some((other) => Math.abs(other - bend) < LANE)) continue;
    const crossed = crossings(arc(link, bend), link, boxes);
    if (crossed < best.crossed) best = { bend, crossed };
    if (!crossed) break;
  }
  return best.bend;
}

/** A free place on the curve or, failing that, the nearest one above, below or beside it. */
function placeLabel(curve: Curve, size: Size, taken: Box[]): Route {
  const anchors = STOPS.map((stop) => along(curve, stop));
  for (let away = 0; ; away += 12) {
    for (const anchor of anchors) {
      for (const [dx, dy] of away ? ([[0, -away], [0, away], [2 * away, 0], [-2 * away, 0]] as const) : [[0, 0] as const]) {
        const label = around({ x: anchor.x + dx, y: anchor.y + dy }, size);
        if (!taken.some((box) => overlap(box, label, 5))) return { curve, label, anchor };
      }
    }
  }
}

/** Routes links among `boxes`, which include their ends. No label touches a box, another label or one of `labels`. */
export function route(links: Link[], boxes: Box[], labels: Box[] = []): Route[] {
  const order = new Map(boxes.map((box, i) => [box, i]));
  const bundles = new Map<string, { links: Link[]; bends: number[] }>();
  const placed = links.map((link) => {
    const [from, to] = [order.get(link.from) ?? 0, order.get(link.to) ?? 0];
    const key = [from, to].sort().join();
    const bundle = bundles.get(key) ?? { links: [], bends: [] };
    bundles.set(key, bundle);
    return { link, bundle, rank: bundle.links.push(link) - 1, side: from < to ? 1 : -1 };
  });
  const taken = [...boxes, ...labels];
  return placed.map(({ link, bundle, rank, side }) => {
    let curve: Curve;
    if (link.from === link.to) curve = loop(link, rank, links);
    else {
      const lane = (bundle.links.length - 1 - 2 * rank) * laneWidth(bundle.links) * side;
      const bend = detour(link, lane, boxes, bundle.bends.map((other) => other * side));
      bundle.bends.push(bend * side);
      curve = arc(link, bend);
    }
    const found = placeLabel(curve, link.label, taken);
    taken.push(found.label);
    return found;
  });
}

/** The box, moved down until it keeps `gap` from all of `taken`. */
export function clear(box: Box, taken: Box[], gap: number): Box {
  const moved = { ...box };
  while (taken.some((other) => overlap(other, moved, gap))) moved.y += 20;
  return moved;
}
