// Gives a place to each figure of one level. Their sizes are known, and what they hold moves with them.
import { around, centre, grown, minus, moved, overlap, union, type Box, type Point, type Size } from "../geometry";
import { Field, nearestFree } from "./field";
import { endsOf, extentOf, family, isState, memberOf, setFrame } from "./figures";
import { cellsFor, cornersOf, regionCorners, type Cells, type Link } from "./grid";
import { distance } from "./legs";
import type { Arrow, Figure } from "./types";

const REGION_GAP = 16;
/** What pushing leaves between two figures, and on each side of a label between them. */
const ROOM = 28;

export interface Members {
  home?: Figure;
  figures: Figure[];
  arrows: Arrow[];
  /** Moves a figure with all that it holds. */
  shift(figure: Figure, by: Point): void;
  /** The cells that a level of this shape had before, or else those that `find` gives. */
  recall(shape: string, find: () => Cells): Cells;
}

const put = (level: Members, figure: Figure, corner: Point): void => level.shift(figure, minus(corner, figure.box));

function linksOf({ home, arrows }: Members, states: Figure[]): Link[] {
  const positions = new Map(states.map((state, i) => [state, i]));
  return arrows.flatMap((arrow) => {
    const [from, ...targets] = endsOf(arrow).map((end) => positions.get(memberOf(home, end)));
    return targets.flatMap((to) => (from === undefined || to === undefined ? [] : [{ from, to, label: arrow.label }]));
  });
}

/** A level that is run from "any state" is a column, with a row as high as each state's label. */
function fanCorners({ home, arrows }: Members, states: Figure[], links: Link[]): Point[] | undefined {
  const fan = arrows.filter(({ from }) => from.kind === "any" && from.parent === home);
  if (fan.length < 3 || fan.length <= 2 * links.length || states.length > 16) return undefined;
  let y = 0;
  return states.map((state) => {
    const labels = fan.filter(({ to }) => memberOf(home, to) === state).reduce((sum, { label }) => sum + label.height + 8, 0);
    const height = Math.max(state.box.height, labels) + REGION_GAP;
    return { x: 0, y: Math.round((y += height) - (height + state.box.height) / 2) };
  });
}

function arrange(level: Members, states: Figure[], links: Link[]): void {
  const sizes = states.map(({ box }) => box);
  const first = Math.max(0, states.findIndex(({ looks }) => looks.includes("initial")));
  const shape = [states.length, first, ...new Set(links.map(({ from, to }) => `${from}>${to}`).sort())].join();
  const { home } = level;
  const flat = home?.kind === "region" && Boolean(home.parent?.children.some((other) => family(other).length > 1.5 * family(home).length));
  const corners =
    states[0].kind === "region" && !links.length
      ? regionCorners(sizes, REGION_GAP)
      : (fanCorners(level, states, links) ?? cornersOf(level.recall(shape, () => cellsFor(sizes, links, first, flat)), sizes, links));
  states.forEach((state, i) => put(level, state, corners[i]));
}

/**
 * Where two figures collide, makes room for the later as one inserts a column or a row: all from there on moves with it.
 * So no two come closer, and one pass is enough.
 */
function pushApart(level: Members, states: Figure[], links: Link[]): void {
  const places = states.map(({ anchor }) => ({ ...anchor }));
  for (const [j, b] of states.entries()) {
    for (const [i, a] of states.slice(0, j).entries()) {
      if (!overlap(extentOf(a), extentOf(b), 2)) continue;
      const apart = minus(places[j], places[i]);
      const [axis, size] = Math.abs(apart.x) > 1.5 * Math.abs(apart.y) ? (["x", "width"] as const) : (["y", "height"] as const);
      const [near, far] = apart[axis] < 0 ? [j, i] : [i, j];
      const labels = links.filter(({ from, to }) => (from === i && to === j) || (from === j && to === i)).map(({ label }) => label[size] + 2 * ROOM);
      const room = Math.max(a.kind === "region" ? REGION_GAP : ROOM, ...labels);
      const by = states[near].box[axis] + states[near].box[size] + room - extentOf(states[far])[axis];
      const follows = (k: number) => (apart[axis] ? places[k][axis] >= places[far][axis] : places[k][axis] > places[far][axis] || (places[k][axis] === places[far][axis] && k >= far));
      for (const [k, state] of states.entries()) if (follows(k)) level.shift(state, { x: 0, y: 0, [axis]: by });
    }
  }
}

/** Regions that stand in one row get one height, and those in one column one width. */
function even(regions: Figure[]): void {
  for (const [axis, size] of [["y", "height"], ["x", "width"]] as const) {
    const all = union(regions.map(({ box }) => box));
    if (regions.some(({ box }) => box[axis] - all[axis] > 120)) continue;
    const stretched = regions.map(({ box, inner }) => (inner ? { ...box, [axis]: all[axis], [size]: all[size] } : box));
    if (stretched.some((a, i) => stretched.some((b, j) => i < j && overlap(a, b)))) continue;
    for (const [i, region] of regions.entries()) {
      if (region.inner) setFrame(region, stretched[i]);
    }
  }
}

/** A place for "any state": beside a state that it leads to, with room for the label, and out of the way of other arrows. */
function placeForAny(any: Figure, { home, arrows }: Members, states: Figure[], links: Link[], field: Field): Box {
  const all = states.length ? union(states.map(({ box }) => box)) : { x: 0, y: 0, width: 0, height: 0 };
  const own = arrows.filter(({ from }) => from === any);
  // Only the states of its own column count, so that it stays when one further along grows.
  const column = states.filter(({ box }) => box.x < all.x + any.box.width + ROOM).map(({ box }) => box.y);
  const above = { ...any.box, x: all.x, y: (column.length ? Math.min(...column) : all.y) - any.box.height - ROOM };
  const targets = own.map(({ to }) => memberOf(home, to)).filter((target) => target !== any);
  if (!targets.length) return above;
  const label: Size = { width: Math.max(...own.map((arrow) => arrow.label.width)), height: Math.max(...own.map((arrow) => arrow.label.height)) };
  const reach = { x: label.width + 2 * ROOM + any.box.width / 2, y: label.height + 2 * ROOM + any.box.height / 2 };
  const corridors = links.map(({ from, to }) => union([states[from], states[to]].map(({ box }) => around(centre(box), { width: 40, height: 20 }))));
  const lined = targets.length > 2 && targets.every(({ box }) => box.x === all.x);
  if (lined) return around({ x: all.x - reach.x - 2 * ROOM, y: centre(targets.toSorted((a, b) => a.box.y - b.box.y)[targets.length >> 1].box).y }, any.box);
  const places = targets.slice(0, 8).flatMap((target) => {
    const { x, y } = centre(target.box);
    return [extentOf(target), all]
      .flatMap((box) => [{ x, y: box.y - reach.y }, { x: box.x - reach.x, y }, { x: box.x + box.width + reach.x, y }, { x, y: box.y + box.height + reach.y }])
      .map((spot) => around(spot, any.box));
  });
  const cost = (box: Box) => {
    const spot = centre(box);
    const whole = union([all, box]);
    const ways = targets.map((target) => {
      const way = union([box, around(centre(target.box), { width: 0, height: 0 })]);
      return distance(spot, centre(target.box)) + 200 * states.filter((other) => other !== target && overlap(other.box, way)).length;
    });
    const crowded = corridors.filter((corridor) => overlap(corridor, grown(box, 8))).length;
    return field.costOfBox(box, ROOM) + ways.reduce((a, b) => a + b) + 150 * crowded + Math.max(whole.width * 0.75, whole.height);
  };
  const costs = places.map(cost);
  return places[costs.indexOf(Math.min(...costs))];
}

export function place(level: Members): void {
  const states = level.figures.filter(isState);
  const links = linksOf(level, states);
  const stored = level.figures.filter((figure) => figure.stored);
  for (const figure of stored) level.shift(figure, minus(figure.stored ?? figure.anchor, figure.anchor));
  const arranged = states.length > 0 && !stored.some(isState);
  if (arranged) arrange(level, states, links);
  const placed = new Set(arranged ? states : stored.filter(isState));
  if (!arranged) pushApart(level, [...placed], linksOf(level, [...placed]));

  const field = new Field();
  for (const figure of placed) field.addBox(extentOf(figure));
  const settle = (figure: Figure, wanted: Point, gap: number) => {
    put(level, figure, nearestFree(field, { ...figure.box, x: Math.round(wanted.x), y: Math.round(wanted.y) }, gap));
    field.addBox(extentOf(figure));
    placed.add(figure);
  };
  for (const [i, state] of states.entries()) {
    if (placed.has(state)) continue;
    const joined = links.flatMap(({ from, to }) => (from === i ? [states[to]] : to === i ? [states[from]] : [])).find((other) => placed.has(other));
    const { box } = joined ?? ([...placed].at(-1) as Figure);
    const [below, gap] = state.kind === "region" ? [REGION_GAP, REGION_GAP] : [3 * ROOM, 2 * ROOM];
    settle(state, { x: state.kind === "region" ? box.x : centre(box).x - state.box.width / 2, y: box.y + box.height + below }, gap);
  }
  if (states[0]?.kind === "region") even(states);
  for (const state of states) if (state.kind === "region") field.addBox(state.box);

  const all = states.length ? union(states.map(({ box }) => box)) : { x: 0, y: 0, width: 0, height: 0 };
  for (const figure of stored) if (!isState(figure)) settle(figure, figure.box, 4);
  for (const figure of level.figures) {
    if (placed.has(figure) || figure.spare) continue;
    settle(figure, figure.kind === "any" ? placeForAny(figure, level, states, links, field) : moved(all, { x: all.width + 2 * ROOM, y: 0 }), ROOM / 2);
  }
}
