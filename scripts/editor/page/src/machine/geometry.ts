// Points and boxes.

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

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

export const grown = ({ x, y, width, height }: Box, by: number): Box => ({ x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by });

export const moved = <P extends Point>(point: P, by: Point): P => ({ ...point, x: point.x + by.x, y: point.y + by.y });

export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });

export const contains = (outer: Box, { x, y, width = 0, height = 0 }: Point & Partial<Size>): boolean =>
  x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;

/** The least box around some boxes, of which there must be one. */
export const union = (boxes: Box[]): Box => bounds(boxes.flatMap((box) => [box, { x: box.x + box.width, y: box.y + box.height }]));

export const between = (a: Point, b: Point, t: number): Point => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });

/** Whether a path of straight pieces comes within `gap` of a box. */
export function cuts(path: Point[], box: Box, gap: number): boolean {
  const { x, y } = centre(box);
  const [halfWidth, halfHeight] = [box.width / 2 + gap, box.height / 2 + gap];
  return path.some((a, i) => {
    const b = path[i + 1] ?? a;
    const dx = (b.x - a.x) / 2;
    const dy = (b.y - a.y) / 2;
    // They are apart if they are so along either axis, or across the piece.
    return (
      Math.abs(a.x + dx - x) <= halfWidth + Math.abs(dx) &&
      Math.abs(a.y + dy - y) <= halfHeight + Math.abs(dy) &&
      Math.abs((a.x - x) * dy - (a.y - y) * dx) <= halfWidth * Math.abs(dy) + halfHeight * Math.abs(dx)
    );
  });
}

/** The length of the shortest way from one box to another. It is 0 if they meet. */
export function gapBetween(a: Box, b: Box): number {
  const both = union([a, b]);
  return Math.hypot(Math.max(0, both.width - a.width - b.width), Math.max(0, both.height - a.height - b.height));
}
