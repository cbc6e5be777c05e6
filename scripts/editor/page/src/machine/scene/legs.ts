// The cheapest level and upright line between two boxes: straight, or shaped like an L, a Z or a U.
import { centre, union, type Box, type Point } from "../geometry";
import { COST, costBeside, type Field } from "./field";

/** A line runs at least this far from a figure before it turns, which leaves room for a head. */
const STUB = 18;
/** Ends that share a side are this far apart. */
const SPREAD = 14;

/** A figure, a label, or a bend, whose box is empty. */
export interface End {
  box: Box;
  kind: "figure" | "label" | "bend";
  /** Where a line through a label had best run. By default it is the centre. */
  through?: Point;
}

export interface Leg {
  points: Point[];
  cost: number;
}

export interface Surroundings {
  field: Field;
  /** The frames that are not in the way, and the key of an "any state" whose lines may be joined. */
  open: Set<unknown>;
  /** The label, which is not in the field. */
  label: Box;
  /** The arrow's earlier legs. The last ends where this one starts, if `continues`. */
  before: Point[][];
  continues?: boolean;
  /** Both ends are in one figure, so the line may well go back the way it came. */
  loop: boolean;
  /** Tries fewer shapes. */
  rough?: boolean;
}

type Axis = "x" | "y";
const SIZE = { x: "width", y: "height" } as const;
const OTHER = { x: "y", y: "x" } as const;

const low = (box: Box, axis: Axis): number => box[axis];
const high = (box: Box, axis: Axis): number => box[axis] + box[SIZE[axis]];
const point = (axis: Axis, along: number, across: number): Point => (axis === "x" ? { x: along, y: across } : { x: across, y: along });
export const distance = (a: Point, b: Point): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** The stretch of a side that lines may use, clear of its rounded corners. */
export function span({ box, kind }: End, axis: Axis): [number, number] {
  const margin = Math.min(box[SIZE[axis]] / 2, kind === "label" && axis === "y" ? 6 : axis === "x" ? 12 : 8);
  return [low(box, axis) + margin, high(box, axis) - margin];
}

const best = (end: End, axis: Axis): number => end.through?.[axis] ?? end.box[axis] + end.box[SIZE[axis]] / 2;

/** What a line pays for meeting a side away from the best place. */
const offCentre = (end: End, axis: Axis, lane: number): number => {
  const off = Math.abs(lane - best(end, axis));
  return end.kind === "label" ? (off > 0.5 ? 14 + off : 0) : Math.min(off / 4, 8);
};

/** The places along a side that are worth trying, for a line that is heading for `toward`. */
function lanes(end: End, axis: Axis, toward: number, rough?: boolean): number[] {
  const [least, most] = span(end, axis);
  const middle = best(end, axis);
  const near = Math.min(most, Math.max(least, toward));
  const steps = end.kind === "label" || rough ? [0, 1, -1] : [0, 1, -1, 2, -2, 3, -3];
  const starts = end.kind === "figure" && most - least > 6 * SPREAD ? [middle, near] : [middle];
  return [...new Set(starts.flatMap((start) => steps.map((step) => Math.round(start + step * SPREAD))))].filter((lane) => lane >= least - 0.5 && lane <= most + 0.5);
}

/** Where a line along an axis leaves a box for a coordinate, if that is far enough from it. */
function exit({ box, kind }: End, axis: Axis, toward: number): number | undefined {
  const stub = kind === "figure" ? STUB : kind === "label" ? 8 : 0.5;
  return toward >= high(box, axis) + stub ? high(box, axis) : toward <= low(box, axis) - stub ? low(box, axis) : undefined;
}

const cuts = (a: Point, b: Point, { x, y, width, height }: Box): boolean =>
  Math.min(a.x, b.x) < x + width && Math.max(a.x, b.x) > x && Math.min(a.y, b.y) < y + height && Math.max(a.y, b.y) > y;

const heading = (a: Point, b: Point): Point => ({ x: Math.sign(b.x - a.x), y: Math.sign(b.y - a.y) });

/** The coordinates at which the middle piece of a Z or a U may run. */
function channels(from: End, to: End, axis: Axis, { field, rough }: Surroundings): number[] {
  const both = union([from.box, to.box]);
  const middle = (Math.min(high(from.box, axis), high(to.box, axis)) + Math.max(low(from.box, axis), low(to.box, axis))) / 2;
  const past = (box: Box, by: number) => [low(box, axis) - by, high(box, axis) + by];
  const others = field.boxesIn(both).flatMap((box) => past(box, STUB));
  // The way round them all, however many are nearer.
  const outermost = others.length ? [Math.min(...others), Math.max(...others)] : [];
  others.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
  const own = (rough ? [STUB] : [STUB, STUB + SPREAD]).flatMap((by) => [...past(from.box, by), ...past(to.box, by)]);
  return [...new Set([middle, middle - SPREAD, middle + SPREAD, ...own, ...outermost, ...others.slice(0, rough ? 4 : 10)].map(Math.round))];
}

/** Gives nothing if no shape costs less than `limit`. Length counts from the middle of a label, whatever its size. */
export function cheapestLeg(from: End, to: End, around: Surroundings, limit = Infinity): Leg | undefined {
  const { field, open, label, before, rough } = around;
  const last = around.continues ? before.at(-1) : undefined;
  const arrival = last && heading(last[last.length - 2], last[last.length - 1]);
  const [start, end] = [centre(from.box), centre(to.box)];
  let found: Leg | undefined;

  const toll = (a: Point, b: Point): number => field.costOfLine(a, b, open) + (cuts(a, b, label) ? COST.box : 0);

  function offer(points: Point[], cost: number): void {
    const count = points.length;
    const leaving = heading(points[0], points[1]);
    cost += COST.turn * (count - 2);
    if (from.kind === "label") cost += distance(start, points[0]);
    if (to.kind === "label") cost += distance(end, points[count - 1]);
    if (arrival && distance(arrival, leaving)) cost += COST.turn * (arrival.x !== -leaving.x || arrival.y !== -leaving.y ? 1.4 : around.loop ? 1 : 5);
    for (let i = 1; i < count; i++) cost += distance(points[i - 1], points[i]);
    for (let i = 1; i < count && cost < limit; i++) {
      cost += toll(points[i - 1], points[i]);
      // At a bend it touches the leg before it, as it must.
      for (const line of before) if (!(line === last && from.kind === "bend" && i === 1)) cost += costBeside(points[i - 1], points[i], line);
    }
    if (cost < limit) found = { points, cost: (limit = cost) };
  }

  for (const axis of ["x", "y"] as const) {
    const across = OTHER[axis];
    const forward = low(to.box, axis) > high(from.box, axis);
    const [a, b] = forward ? [high(from.box, axis), low(to.box, axis)] : [low(from.box, axis), high(to.box, axis)];
    const [[a0, a1], [b0, b1]] = [span(from, across), span(to, across)];
    const [least, most] = [Math.max(a0, b0), Math.min(a1, b1)];
    if (least > most || !(forward || b < a)) continue;
    const wanted = best(to.kind === "label" ? to : from, across);
    for (const lane of new Set([0, 1, -1, 2, -2].map((step) => Math.min(most, Math.max(least, wanted + step * SPREAD))))) {
      const cramped = 5 * Math.max(0, STUB - Math.abs(b - a)) + (Math.abs(b - a) < 12 ? COST.box / 3 : 0);
      offer([point(axis, a, lane), point(axis, b, lane)], offCentre(from, across, lane) + offCentre(to, across, lane) + cramped);
    }
  }

  const gap = (axis: Axis) => Math.max(0, low(to.box, axis) - high(from.box, axis), low(from.box, axis) - high(to.box, axis));
  const inLabel = from.kind === "label" || to.kind === "label" ? Math.min(label.width, label.height) / 2 : 0;
  const shortest = gap("x") + gap("y") + inLabel;
  if (limit <= shortest + COST.turn) return found;
  const ways = (one: End, toward: Point) => ({ x: lanes(one, "x", toward.x, rough), y: lanes(one, "y", toward.y, rough) });
  const [outs, ins] = [ways(from, end), ways(to, start)];
  for (const axis of ["x", "y"] as const) {
    const across = OTHER[axis];
    for (const out of outs[across]) {
      for (const into of ins[axis]) {
        const [a, b] = [exit(from, axis, into), exit(to, across, out)];
        if (a === undefined || b === undefined) continue;
        offer([point(axis, a, out), point(axis, into, out), point(axis, into, b)], offCentre(from, across, out) + offCentre(to, axis, into));
      }
    }
  }

  for (const axis of ["x", "y"] as const) {
    if (limit <= shortest + 2 * COST.turn) return found;
    const across = OTHER[axis];
    for (const channel of channels(from, to, axis, around)) {
      const [a, b] = [exit(from, axis, channel), exit(to, axis, channel)];
      if (a === undefined || b === undefined) continue;
      const least = Math.abs(a - channel) + Math.abs(b - channel) + 2 * COST.turn + inLabel;
      if (least + gap(across) >= limit) continue;
      // Each first piece goes with each last, so they are priced once.
      const lasts = ins[across].map((into) => toll(point(axis, channel, into), point(axis, b, into)));
      if (least + gap(across) + Math.min(...lasts) >= limit) continue;
      for (const out of outs[across]) {
        const first = toll(point(axis, a, out), point(axis, channel, out));
        for (let i = 0; i < lasts.length; i++) {
          const into = ins[across][i];
          const jog = Math.abs(out - into);
          if (!jog || least + jog + first + lasts[i] >= limit) continue;
          const points = [point(axis, a, out), point(axis, channel, out), point(axis, channel, into), point(axis, b, into)];
          offer(points, offCentre(from, across, out) + offCentre(to, across, into) + (jog < SPREAD ? COST.turn : 0));
        }
      }
    }
  }
  return found;
}

/** For ends that no shape joins, as when a bend is on top of a figure. */
export function anyLeg(from: End, to: End): Leg {
  const [a, b] = [centre(from.box), centre(to.box)];
  return { points: [a, { x: b.x, y: a.y }, b], cost: 10 * COST.box };
}
