// The drawing of one node: its guard above, an icon and a title, and its parameters below.
import { clip, shape, text, tooltip, widthOf, type Shape } from "../picture/shapes";
import type { Node } from "../types";
import { details, family, icon, plainGuard, title } from "./words";

const GUARD = 21;
const HEAD = 32;
const LINE = 15;
const INDENT = 33;
const MOST_LINES = 4;

export interface Card {
  width: number;
  height: number;
  /** How far down its branches meet it. */
  waist: number;
  shapes: Shape[];
}

export function card(node: Node, labels: boolean, isGuard: boolean): Card {
  const when = labels ? plainGuard(node) : undefined;
  const guard = clip([isGuard && "guard", when && `if ${when}`].filter(Boolean).join(" "), 44);
  const all = labels ? details(node) : [];
  const lines = all.length > MOST_LINES ? [...all.slice(0, MOST_LINES - 1), "…"] : all;
  const heading = clip(title(node));
  const top = guard ? GUARD : 0;
  const height = top + HEAD + (lines.length ? lines.length * LINE + 1 : 0);
  const widths = [widthOf(heading, "title"), ...lines.map((line) => widthOf(clip(line), "note"))];
  const width = Math.max(96, INDENT + Math.max(...widths) + 16, widthOf(guard, "note") + 20);
  const band = `M1 ${GUARD}V7q0-6 6-6H${width - 7}q6 0 6 6V${GUARD}z`;
  const shapes = [
    tooltip([when && `if ${when}`, title(node), ...all, node.description].filter(Boolean).join("\n")),
    shape("rect", `pic-body pic-${family(node)}`, { width, height, rx: 7 }),
    ...(guard ? [shape("path", "pic-guard", { d: band }), text("pic-note pic-if", 9, 15, guard)] : []),
    shape("rect", `pic-badge pic-${family(node)}`, { x: 6, y: top + 6, width: 20, height: 20, rx: 5 }),
    text("pic-icon", 16, top + 20.5, icon(node)),
    text("pic-title", INDENT, top + 20.5, heading),
    ...lines.map((line, i) => text("pic-note", INDENT, top + HEAD + 6 + i * LINE, clip(line))),
  ];
  return { width, height, waist: top + HEAD / 2, shapes };
}
