// Small questions about the parts of a scene.
import type { Address } from "../../types";
import { between, centre, type Box, type Point } from "../geometry";
import type { Arrow, Figure } from "./types";

/** Between a frame and the states in it. */
export const PADDING = 20;
/** What the dot and arrow of an initial state take, at its left. */
export const START = 26;

export const keyOf = (address: Address): string => address.join("/");

export const isArrow = (part: Figure | Arrow): part is Arrow => "points" in part;

export const isState = ({ kind }: Figure): boolean => kind === "state" || kind === "region";

/** Innermost first. */
export const ancestors = ({ parent }: Figure): Figure[] => (parent ? [parent, ...ancestors(parent)] : []);

/** A figure and all that it holds, each before its own. */
export const family = (figure: Figure): Figure[] => [figure, ...figure.children.flatMap(family)];

export const endsOf = ({ from, to, also }: Arrow): Figure[] => [from, to, ...also];

/** The point from which an arrow's stored label and bends are measured. */
export const middleOf = ({ from, to }: Arrow): Point => between(centre(from.box), centre(to.box), 0.5);

/** The figure of a level that is, or holds, another. */
export const memberOf = (home: Figure | undefined, figure: Figure): Figure =>
  figure.parent === home || !figure.parent ? figure : memberOf(home, figure.parent);

export const startOf = ({ box, looks }: Figure): Box | undefined =>
  looks.includes("initial") ? { x: box.x - START, y: box.y + 8, width: START, height: 12 } : undefined;

/** Its box, with the mark of an initial state. */
export const extentOf = (figure: Figure): Box =>
  startOf(figure) ? { ...figure.box, x: figure.box.x - START, width: figure.box.width + START } : figure.box;

/** Makes a figure a frame, whose header is its face. */
export function setFrame(figure: Figure, box: Box): void {
  const { height, title } = figure.face;
  Object.assign(figure, { box, title: { ...box, height: title.box.height }, inner: { ...box, y: box.y + height, height: box.height - height } });
}

/** Reads "x,y x,y". Text that is anything else has no points. */
export function pointsIn(text = ""): Point[] {
  const pairs = text.trim().split(/\s+/).map((pair) => pair.split(",").map((number) => (number ? Number(number) : NaN)));
  return pairs.every((pair) => pair.length === 2 && pair.every((number) => Math.abs(number) < 1e7)) ? pairs.map(([x, y]) => ({ x, y })) : [];
}

export const spell = (...points: Point[]): string => points.map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`).join(" ");
