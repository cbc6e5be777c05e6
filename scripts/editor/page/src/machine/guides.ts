// Where a box that is dragged or added comes to rest.
import { overlap, type Box, type Point } from "./geometry";

export const GRID = 10;

export type Guide = [from: Point, to: Point];

export const onGrid = ({ x, y }: Point): Point => ({ x: GRID * Math.round(x / GRID), y: GRID * Math.round(y / GRID) });

type Axis = "x" | "y";

const length = (box: Box, axis: Axis): number => (axis === "x" ? box.width : box.height);

/** The middle comes first, since it makes an arrow straight. */
const marks = (box: Box, axis: Axis): number[] => [0.5, 0, 1].map((share) => box[axis] + share * length(box, axis));

/** The least move along an axis that lines up the middle or an edge of a box with the same of another. */
function pull(box: Box, others: Box[], axis: Axis, reach: number): number | undefined {
  const own = marks(box, axis);
  let best: number | undefined;
  for (const other of others) {
    for (const [index, mark] of marks(other, axis).entries()) {
      const by = mark - own[index];
      if (Math.abs(by) <= reach && Math.abs(by) < Math.abs(best ?? Infinity)) best = by;
    }
  }
  return best;
}

function guidesOf(box: Box, others: Box[], axis: Axis): Guide[] {
  const across = axis === "x" ? "y" : "x";
  return marks(box, axis).flatMap((mark, index): Guide[] => {
    const lined = others.filter((other) => Math.abs(marks(other, axis)[index] - mark) < 0.5);
    const extent = [box, ...lined].flatMap((one) => marks(one, across));
    const end = (along: number) => (axis === "x" ? { x: mark, y: along } : { x: along, y: mark });
    return lined.length ? [[end(Math.min(...extent)), end(Math.max(...extent))]] : [];
  });
}

/** Lines a box up with others that are within reach, or else with the grid. Gives its corner, and the lines to show. */
export function snap(box: Box, others: Box[], reach: number): { corner: Point; guides: Guide[] } {
  const along = (axis: Axis) => box[axis] + (pull(box, others, axis, reach) ?? onGrid(box)[axis] - box[axis]);
  const corner = { x: along("x"), y: along("y") };
  return { corner, guides: (["x", "y"] as const).flatMap((axis) => guidesOf({ ...box, ...corner }, others, axis)) };
}

/** The nearest place for a box, to either side across a direction, at which it keeps `gap` from all that is `taken`. */
export function freePlace(box: Box, taken: Box[], gap: number, way: Point = { x: 1, y: 0 }): Box {
  for (let step = 0; ; step++) {
    const by = 2 * GRID * Math.ceil(step / 2) * (step % 2 ? 1 : -1);
    const moved = { ...box, x: box.x + (way.x ? 0 : by), y: box.y + (way.x ? by : 0) };
    if (!taken.some((other) => overlap(other, moved, gap))) return moved;
  }
}
