// Bends arrows so that they miss the boxes and each has room for its label on it. It knows nothing of the DOM.
import { along, around, between, bounds, centre, cuts, overlap, type Box, type Curve, type Point, type Size } from "./geometry";

export interface Link {
  from: Box;
  to: Box;
  label: Size;
}

export interface Route {
  curve: Curve;
  label: Box;
  /** The point of the curve that the label belongs to. */
  anchor: Point;
  /** The curve as straight pieces, and their bounds. */
  path: Point[];
  hull: Box;
  /** How unclear it was when chosen, by `COST`. */
  cost: number;
}

/** What a route has to keep clear of. */
interface Surroundings {
  boxes: Box[];
  routes: Route[];
}

/** A unit is as bad as bending by one `STEP`. */
const COST = { offCentre: 4, labelOnArrow: 14, arrowOnBox: 20, labelOnEnd: 20, sharedWay: 30, adrift: 60 };
const STEP = 26;
const GAP = 6;
const PIECES = 12;
const BENDS = [0, ...[1, 2, 3, 4, 5, 6, 8, 10].flatMap((steps) => [steps, -steps])];
const STOPS = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82];
const LOOP_SIDES = [{ x: 0, y: -1 }, { x: 0, y: 1 }, { x: 1, y: 0 }, { x: -1, y: 0 }];
const END = { width: 26, height: 26 };

const count = <T>(items: T[], test: (item: T) => boolean): number => items.reduce((sum, item) => sum + Number(test(item)), 0);

const distance = (a: Point, b: Point): number => Math.hypot(b.x - a.x, b.y - a.y);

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
  const scale = (1.6 * bend) / (distance(a, b) || 1);
  const pull = { x: (a.x + b.x) / 2 + (b.y - a.y) * scale, y: (a.y + b.y) / 2 - (b.x - a.x) * scale };
  const [start, end] = [border(from, pull), border(to, pull)];
  return [start, between(start, pull, 2 / 3), between(end, pull, 2 / 3), end];
}

function loop({ from: box, label }: Link, side: Point, ring: number): Curve {
  const middle = centre(box);
  const reach = 44 + 0.67 * (side.x ? label.width : label.height) + 50 * ring;
  const point = (out: number, across: number): Point => ({
    x: middle.x + side.x * (box.width / 2 + out) - side.y * across,
    y: middle.y + side.y * (box.height / 2 + out) + side.x * across,
  });
  return [point(2, -16), point(reach, -48), point(reach, 48), point(2, 16)];
}

/** How far a link should bow for its label to sit beside those of the other links between its two boxes. */
function lane(link: Link, links: Link[]): number {
  const bundle = links.filter(({ from, to }) => (from === link.from && to === link.to) || (from === link.to && to === link.from));
  const [a, b] = [centre(link.from), centre(link.to)];
  const angle = Math.atan2(b.y - a.y, b.x - a.x);
  const across = bundle.map(({ label }) => Math.abs(Math.sin(angle)) * label.width + Math.abs(Math.cos(angle)) * label.height);
  const width = Math.max(STEP, Math.max(...across) / 2 + GAP);
  return (bundle.length - 1 - 2 * bundle.indexOf(link)) * width * (link.from === bundle[0].from ? 1 : -1);
}

/** The curves that a link may take, each with its cost, cheapest first. */
function curves(link: Link, links: Link[]): [Curve, number][] {
  if (link.from === link.to) return [0, 1, 2, 3].flatMap((ring) => LOOP_SIDES.map((side, i): [Curve, number] => [loop(link, side, ring), 4 * ring + i]));
  const bend = lane(link, links);
  return BENDS.map((steps) => [arc(link, bend + steps * STEP), Math.abs(steps)]);
}

const isFree = (label: Box, { boxes, routes }: Surroundings): boolean =>
  !boxes.some((box) => overlap(box, label, GAP)) && !routes.some((other) => overlap(other.label, label, GAP));

const covered = (label: Box, routes: Route[]): number => count(routes, ({ hull, path }) => overlap(hull, label, GAP) && cuts(path, label, GAP));

/** What could be in the way of a link whose curve stays within `area`. */
function near(area: Box, { label }: Link, { boxes, routes }: Surroundings): Surroundings {
  const reach = Math.max(label.width, label.height) / 2 + 2 * GAP;
  return {
    boxes: boxes.filter((box) => overlap(box, area, reach)),
    routes: routes.filter((other) => overlap(other.hull, area, reach) || overlap(other.label, area, reach)),
  };
}

/** A curve with the best place on it for the label. If there is none, the route counts as adrift. */
function follow(link: Link, curve: Curve, bending: number, all: Surroundings): Route {
  const path = Array.from({ length: PIECES + 1 }, (_, i) => along(curve, i / PIECES));
  const [hull, middle] = [bounds(path), path[PIECES / 2]];
  const { boxes, routes } = near(hull, link, all);
  const base =
    bending +
    COST.arrowOnBox * count(boxes, (box) => box !== link.from && box !== link.to && cuts(path, box, 10)) +
    COST.labelOnArrow * count(routes, ({ label }) => cuts(path, label, GAP)) +
    COST.sharedWay * count(routes, (other) => distance(other.path[PIECES / 2], middle) < STEP / 2);
  let best = { anchor: middle, label: around(middle, link.label), cost: COST.adrift };
  for (const stop of STOPS) {
    const anchor = along(curve, stop);
    const label = around(anchor, link.label);
    const offCentre = 2 * COST.offCentre * Math.abs(stop - 0.5);
    if (offCentre >= best.cost || !isFree(label, { boxes, routes })) continue;
    const ends = count([curve[0], curve[3]], (end) => overlap(label, around(end, END)));
    const cost = offCentre + COST.labelOnArrow * covered(label, routes) + COST.labelOnEnd * ends;
    if (cost < best.cost) best = { anchor, label, cost };
  }
  return { curve, path, hull, ...best, cost: base + best.cost };
}

/** Moves a label that has no room on its curve to the nearest free place above, below or beside it. */
function makeRoom(route: Route, all: Surroundings): Route {
  for (let away = 0; ; away += 12) {
    const labels = [[0, -away], [0, away], [2 * away, 0], [-2 * away, 0]].map(([dx, dy]) =>
      around({ x: route.anchor.x + dx, y: route.anchor.y + dy }, route.label),
    );
    const label = labels.find((one) => isFree(one, all));
    if (label) return { ...route, label };
  }
}

function choose(link: Link, links: Link[], all: Surroundings): Route {
  const [first, ...others] = curves(link, links);
  const nearby = near(bounds([first, ...others].flatMap(([curve]) => curve)), link, all);
  let best = follow(link, ...first, nearby);
  for (const [curve, bending] of others) {
    if (bending >= best.cost) break;
    const found = follow(link, curve, bending, nearby);
    if (found.cost < best.cost) best = found;
  }
  return makeRoom(best, all);
}

/**
 * Routes `links` among `boxes`, which include their ends, into `routes`, around the others that it holds.
 * No label touches a box or another label.
 */
export function route<L extends Link>(links: L[], boxes: Box[], routes: Map<L, Route>): void {
  const reroute = (link: L) => {
    routes.delete(link);
    routes.set(link, choose(link, links, { boxes, routes: [...routes.values()] }));
  };
  for (const link of links) routes.delete(link);
  // Large labels are the hardest to find room for, and loops can take whichever side is left.
  const need = ({ from, to, label }: Link) => (from === to ? 0 : label.width * label.height);
  const order = [...links].sort((a, b) => need(b) - need(a));
  order.forEach(reroute);
  // The first were chosen without knowing of the last.
  for (const link of order) {
    const { label, hull, path, cost } = routes.get(link) as Route;
    const others = [...routes.values()].filter((other) => other.path !== path);
    const hidden = others.some((other) => overlap(other.label, hull) && cuts(path, other.label, GAP));
    if (hidden || covered(label, others) || cost >= COST.adrift) reroute(link);
  }
}
