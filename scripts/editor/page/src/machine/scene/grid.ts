// Places the states of a level that has no positions. They go in rows and columns, between which arrows run straight,
// with gutters as wide as the labels need.
import type { Point, Size } from "../geometry";

/** An arrow between two of the states, by their positions in the list. */
export interface Link {
  from: number;
  to: number;
  label: Size;
}

/** A column and a row for each state. */
export type Cells = Point[];

/** More states than this are not worth a search. */
const MOST_SEARCHED = 30;
/** The room that a drawing is likely to have. */
const WINDOW = { width: 760, height: 560 };
/** For a region that lies above or below a larger one. */
const STRIP = { width: 1100, height: 150 };
const GUTTER = { x: 56, y: 44 };
/** What an arrow shows of itself on each side of its label. */
const SHAFT = 26;

interface Pair {
  a: number;
  b: number;
  /** What the labels of all its arrows take between neighbours in a row, and in a column. */
  width: number;
  height: number;
  count: number;
}

function pairsOf(links: Link[]): Pair[] {
  const pairs = new Map<string, Pair>();
  for (const { from, to, label } of links) {
    const key = `${Math.min(from, to)} ${Math.max(from, to)}`;
    const pair = pairs.get(key) ?? { a: from, b: to, width: 0, height: 0, count: 0 };
    pairs.set(key, { ...pair, width: Math.max(pair.width, label.width), height: Math.max(pair.height, label.height), count: pair.count + 1 });
  }
  return [...pairs.values()];
}

/** The middle of each column or row, and then the length of them all. Those that are empty take no room. */
function tracks(cells: Cells, sizes: Size[], pairs: Pair[], axis: "x" | "y"): number[] {
  const [size, across] = axis === "x" ? (["width", "y"] as const) : (["height", "x"] as const);
  const [lengths, gutters, passing]: number[][] = [[], [], []];
  cells.forEach((cell, i) => (lengths[cell[axis]] = Math.max(lengths[cell[axis]] ?? 0, sizes[i][size])));
  for (const pair of pairs) {
    const [a, b] = [cells[pair.a], cells[pair.b]];
    const first = Math.min(a[axis], b[axis]);
    const straight = a[across] === b[across];
    // The label of a loop, or of an arrow that turns, lies between two rows.
    if (a[axis] !== b[axis] ? straight || axis === "y" : a === b && axis === "y") gutters[first] = Math.max(gutters[first] ?? 0, pair[size] + 2 * SHAFT);
    // One that skips states of its row runs below them.
    const skips = axis === "y" && a.y === b.y && Math.abs(a.x - b.x) > 1;
    if (skips) gutters[first] = Math.max(gutters[first] ?? 0, pair.height + 2 * SHAFT);
    if (skips || (!straight && a[axis] !== b[axis])) passing[first] = (passing[first] ?? 0) + pair.count;
  }
  const middles: number[] = [];
  let [end, gutter] = [0, 0];
  lengths.forEach((length, track) => {
    middles[track] = end + gutter + length / 2;
    end += gutter + length;
    gutter = Math.max(GUTTER[axis], gutters[track] ?? 0) + 12 * Math.min(6, Math.max(0, (passing[track] ?? 0) - 1));
  });
  middles.push(end);
  return middles;
}

const side = (a: Point, b: Point, c: Point): number => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));

/** Counts long, bent, blocked and crossing arrows, and the size that the drawing must shrink by. */
function costOf(cells: Cells, sizes: Size[], pairs: Pair[], first: number, window: Size): number {
  const [xs, ys] = [tracks(cells, sizes, pairs, "x"), tracks(cells, sizes, pairs, "y")];
  const [width, height] = [xs[xs.length - 1] / window.width, ys[ys.length - 1] / window.height];
  let cost = 3 * Math.sqrt(cells.length) * Math.max(0.75, width, height) + 1.5 * width * height + (xs[cells[first].x] + 1.5 * ys[cells[first].y]) / 400;
  for (let i = 0; i < pairs.length; i++) {
    const { count } = pairs[i];
    const [a, b] = [cells[pairs[i].a], cells[pairs[i].b]];
    if (a === b) continue;
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    cost += (Math.abs(xs[a.x] - xs[b.x]) + Math.abs(ys[a.y] - ys[b.y])) / 500 + 0.4 * (Math.abs(dx) + Math.abs(dy)) + (dx < 0 || dy < 0 ? 0.05 : 0);
    if (dx && dy) cost += 0.7 * count;
    else if (dy && count > 2) cost += count;
    if (Math.abs(dx) + Math.abs(dy) > 1) {
      // An arrow that turns has two ways, by either corner.
      const isOn = (c: Point, p: Point, q: Point) => c !== a && c !== b && (c.x - p.x) * (c.x - q.x) <= 0 && (c.y - p.y) * (c.y - q.y) <= 0;
      const blocked = (corner: Point) => cells.some((c) => isOn(c, a, corner) || isOn(c, corner, b));
      if (blocked({ x: a.x, y: b.y }) && blocked({ x: b.x, y: a.y })) cost += dx && dy ? 0.8 : 2;
    }
    for (let j = 0; j < i; j++) {
      const [c, d] = [cells[pairs[j].a], cells[pairs[j].b]];
      if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) cost += 1.5;
    }
  }
  return cost;
}

/** Follows the arrows from the first state along rows that run left and right by turns, so that a chain stays in one piece. */
function snake(count: number, links: Link[], first: number): Cells {
  const next = Array.from({ length: count }, () => [] as number[]);
  for (const { from, to } of links) next[from].push(to);
  const [cells, across] = [[] as Cells, Math.ceil(Math.sqrt(count * 0.6))];
  const waiting = [first, ...next.keys()].reverse();
  for (let placed = 0, state; (state = waiting.pop()) !== undefined; ) {
    if (cells[state]) continue;
    const [y, x] = [Math.floor(placed / across), placed++ % across];
    cells[state] = { x: y % 2 ? across - 1 - x : x, y };
    waiting.push(...next[state].toReversed());
  }
  return cells;
}

/** Simulated annealing, from a fixed seed: the same level always gets the same cells. */
export function cellsFor(sizes: Size[], links: Link[], first: number, flat: boolean): Cells {
  const [count, window] = [sizes.length, flat ? STRIP : WINDOW];
  let best = snake(count, links, first);
  if (count > MOST_SEARCHED || count < 2) return best;
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
  const below = (limit: number) => Math.floor(random() * limit);
  const [pairs, room] = [pairsOf(links), Math.ceil(Math.sqrt(count)) + 2];
  const steps = Math.min(100 * count, Math.ceil(4e6 / (pairs.length + count) ** 2));
  let least = costOf(best, sizes, pairs, first, window);
  for (let attempt = 0; attempt < (count > 12 || count < 4 ? 1 : 3); attempt++) {
    let [cells, cost] = [best, least];
    for (let step = 0; step < steps; step++) {
      const [state, to] = [below(count), { x: below(room), y: below(room) }];
      const from = cells[state];
      const tried = cells.map((cell, i) => (i === state ? to : cell.x === to.x && cell.y === to.y ? from : cell));
      const its = costOf(tried, sizes, pairs, first, window);
      if (its - cost > -Math.log(random()) * 1.5 * (1 - step / steps) ** 2) continue;
      [cells, cost] = [tried, its];
      if (cost < least) [best, least] = [cells, cost];
    }
  }
  return best;
}

/** The corner of each state, which is centred in its cell. */
export function cornersOf(cells: Cells, sizes: Size[], links: Link[]): Point[] {
  const pairs = pairsOf(links);
  const [xs, ys] = [tracks(cells, sizes, pairs, "x"), tracks(cells, sizes, pairs, "y")];
  return cells.map(({ x, y }, i) => ({ x: Math.round(xs[x] - sizes[i].width / 2), y: Math.round(ys[y] - sizes[i].height / 2) }));
}

/** Regions stand side by side, or one above another if that fits the window better. */
export function regionCorners(sizes: Size[], gap: number): Point[] {
  const sum = (size: keyof Size, count = sizes.length) => sizes.slice(0, count).reduce((total, one) => total + one[size] + gap, 0);
  const most = (size: keyof Size) => Math.max(...sizes.map((one) => one[size]));
  const beside = Math.max(sum("width") / WINDOW.width, most("height") / WINDOW.height) <= Math.max(most("width") / WINDOW.width, sum("height") / WINDOW.height, 1);
  return sizes.map((_, i) => (beside ? { x: sum("width", i), y: 0 } : { x: 0, y: sum("height", i) }));
}
