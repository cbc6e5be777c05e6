// What is in the way of a label or a line, in a spatial hash.
import type { Box, Point } from "../geometry";
import { startOf } from "./figures";
import type { Arrow, Figure } from "./types";

const CELL = 160;
/** Something that covers more cells than this is looked at for every question. */
const MOST_CELLS = 400;

/** What a line pays, in pixels of length. */
export const COST = { turn: 36, box: 900, graze: 30, crossing: 70, sharing: 160 };
/** Lines closer than this read as one. */
const LANE = 9;

interface Item {
  left: number;
  top: number;
  right: number;
  bottom: number;
  /** A border is a line that may be crossed for nothing. A title is a box even for the lines of its frame. */
  kind: "box" | "title" | "line" | "border";
  owner?: Figure | Arrow;
  /** The key of the "any state" that this line leaves. Its lines may share a trunk. */
  trunk?: string;
  gone?: boolean;
  asked?: number;
}

const boxItem = (kind: Item["kind"], { x, y, width, height }: Box, owner: Item["owner"]): Item => ({ left: x, top: y, right: x + width, bottom: y + height, kind, owner });

const lineItem = (kind: Item["kind"], a: Point, b: Point, owner?: Item["owner"]): Item => ({
  left: Math.min(a.x, b.x),
  top: Math.min(a.y, b.y),
  right: Math.max(a.x, b.x),
  bottom: Math.max(a.y, b.y),
  kind,
  owner,
});

/** How far two things are apart along each axis. It is negative where they overlap. */
const gapX = (a: Item, b: Item): number => Math.max(a.left - b.right, b.left - a.right);
const gapY = (a: Item, b: Item): number => Math.max(a.top - b.bottom, b.top - a.bottom);

function lineCost(line: Item, other: Item): number {
  const level = line.top === line.bottom;
  const across = level ? gapY(line, other) : gapX(line, other);
  if (across >= LANE) return 0;
  const along = level ? gapX(line, other) : gapY(line, other);
  if (other.kind === "box" || other.kind === "title") return along >= 0 ? 0 : across < 3 ? COST.box : COST.graze;
  if (level !== (other.top === other.bottom)) return other.kind === "line" && along <= 0 && across <= 0 ? COST.crossing : 0;
  const shared = level ? Math.min(line.right, other.right) - Math.max(line.left, other.left) : Math.min(line.bottom, other.bottom) - Math.max(line.top, other.top);
  return shared > -LANE ? (COST.sharing + Math.max(0, shared)) * (across < LANE / 2 ? 2 : 1) : 0;
}

/** What a straight piece pays for a line that is not in a field. */
export function costBeside(a: Point, b: Point, line: Point[]): number {
  let cost = 0;
  for (let i = 1; i < line.length; i++) cost += lineCost(lineItem("line", a, b), lineItem("line", line[i - 1], line[i]));
  return cost;
}

export class Field {
  private cells = new Map<number, Item[]>();
  private all: Item[] = [];
  private large: Item[] = [];
  private byArrow = new Map<Arrow, Item[]>();
  private question = 0;

  /** All that is in `base` is in the way too. */
  constructor(private base?: Field) {}

  addBox(box: Box, owner?: Figure): void {
    this.add(boxItem("box", box, owner));
  }

  addFigure(figure: Figure): void {
    if (figure.spare) return;
    const { box, face, inner } = figure;
    const start = startOf(figure);
    this.addBox(box, figure);
    if (start) this.addBox(start);
    if (inner) this.addFrame(box, { ...box, width: face.width, height: face.height });
  }

  /** A frame that lines may cross, but for the words of its header. */
  addFrame({ x, y, width, height }: Box, words: Box): void {
    const corners = [{ x, y }, { x: x + width, y }, { x: x + width, y: y + height }, { x, y: y + height }];
    this.add(boxItem("title", words, undefined));
    for (const [i, corner] of corners.entries()) this.add(lineItem("border", corner, corners[(i + 1) % 4]));
    this.add(lineItem("border", { x, y: y + words.height }, { x: x + width, y: y + words.height }));
  }

  /** Adds an arrow's label and lines, in place of any that it had. */
  addArrow(arrow: Arrow): void {
    this.remove(arrow);
    const lines = arrow.legs.flatMap((leg) => leg.slice(1).map((point, i) => lineItem("line", leg[i], point, arrow)));
    if (arrow.from.kind === "any") for (const line of lines.slice(0, (arrow.legs[0]?.length ?? 1) - 1)) line.trunk = arrow.from.key;
    const items = [boxItem("box", arrow.label, arrow), ...lines];
    this.byArrow.set(arrow, items);
    for (const item of items) this.add(item);
  }

  remove(arrow: Arrow): void {
    for (const item of this.byArrow.get(arrow) ?? []) item.gone = true;
  }

  /** What a box pays for the lines that it would cover. It is infinite within `gap` of another box. */
  costOfBox(box: Box, gap: number): number {
    const item = boxItem("box", box, undefined);
    return this.sum(item, gap, (other) => {
      const apart = Math.max(gapX(item, other), gapY(item, other));
      return other.kind === "box" ? (apart < gap ? Infinity : 0) : other.kind === "line" && apart < 4 ? COST.box / 2 : 0;
    });
  }

  /** What a level or upright piece pays. The boxes of `open` figures are not in its way. */
  costOfLine(a: Point, b: Point, open: Set<unknown>): number {
    const line = lineItem("line", a, b);
    return this.sum(line, LANE, (other) => (open.has(other.kind === "box" ? other.owner : other.trunk) ? 0 : lineCost(line, other)));
  }

  /** The boxes that touch an area. */
  boxesIn(area: Box): Box[] {
    const [item, found] = [boxItem("box", area, undefined), [] as Box[]];
    this.sum(item, 0, (other) => {
      const { left: x, top: y, right, bottom, kind } = other;
      if ((kind === "box" || kind === "title") && gapX(item, other) <= 0 && gapY(item, other) <= 0) found.push({ x, y, width: right - x, height: bottom - y });
      return 0;
    });
    return found;
  }

  /** The keys of the cells within `reach` of an item, unless they are too many. */
  private keysOf({ left, top, right, bottom }: Item, reach: number): number[] | undefined {
    const x0 = Math.floor((left - reach) / CELL);
    const y0 = Math.floor((top - reach) / CELL);
    const x1 = Math.floor((right + reach) / CELL);
    const y1 = Math.floor((bottom + reach) / CELL);
    if ((x1 - x0 + 1) * (y1 - y0 + 1) > MOST_CELLS) return undefined;
    const keys = [];
    for (let x = x0; x <= x1; x++) for (let y = y0; y <= y1; y++) keys.push(((x & 0x3fff) << 14) | (y & 0x3fff));
    return keys;
  }

  private add(item: Item): void {
    const keys = this.keysOf(item, 0);
    this.all.push(item);
    if (!keys) this.large.push(item);
    for (const key of keys ?? []) if (!this.cells.get(key)?.push(item)) this.cells.set(key, [item]);
  }

  private sum(near: Item, reach: number, cost: (item: Item) => number): number {
    const question = ++this.question;
    const keys = this.keysOf(near, reach);
    let total = this.base?.sum(near, reach, cost) ?? 0;
    const count = (items?: Item[]) => {
      if (!items) return;
      for (const item of items) {
        if (item.gone || item.asked === question) continue;
        item.asked = question;
        total += cost(item);
      }
    };
    count(keys ? this.large : this.all);
    for (const key of keys ?? []) count(this.cells.get(key));
    return total;
  }
}

/** The box at the nearest place where it keeps `gap` from all others. The search widens until there is one. */
export function nearestFree(field: Field, box: Box, gap: number): Box {
  for (let radius = 0; ; radius += Math.max(8, radius / 8)) {
    const count = radius ? 16 : 1;
    const ring = Array.from({ length: count }, (_, i) => {
      const angle = (2 * Math.PI * i) / count;
      return { ...box, x: box.x + Math.round(radius * Math.sin(angle)), y: box.y + Math.round(radius * Math.cos(angle)) };
    });
    const costs = ring.map((one) => field.costOfBox(one, gap));
    const least = Math.min(...costs);
    if (least < Infinity) return ring[costs.indexOf(least)];
  }
}
