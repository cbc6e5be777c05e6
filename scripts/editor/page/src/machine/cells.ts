// The X6 cells for figures, arrows and labels. machine.css gives them their colours.
import { Graph, Edge, type Node } from "@antv/x6";
import { shape, shift, text, tooltip, type Shape } from "../picture/shapes";
import { LINE_HEIGHT, ORDER_WIDTH, type Arrow, type Figure } from "./diagram";
import { centre, firstClear, overlap, type Curve, type Point } from "./geometry";
import type { Route } from "./routing";

/** The radius of a state's dot, and of a grip. */
const KNOB = 7;

const spell = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** A node that stays at the origin, and so needs no transform, while its parts are drawn from `x` and `y`. */
function nodeAt(graph: Graph, id: string, { x, y }: Point, zIndex: number, parts: Shape[]): Node {
  return graph.createNode({ id, shape: "plain", zIndex, markup: parts.map((one) => shift(one, { x, y })), data: { x, y } });
}

export function moveNode(node: Node, { x, y }: Point): void {
  const drawnAt = node.getData<Point>();
  node.setPosition(x - drawnAt.x, y - drawnAt.y);
}

export function figureCell(graph: Graph, id: string, { box, look, state, title, detail }: Figure): Node {
  const { width, height } = box;
  const [x, y, rx] = [width / 2, height / 2, state ? 10 : height / 2];
  const opens = look === "composite" || look === "reference" || look === "tree";
  const markup = [
    tooltip([state?.name ?? title, state?.description].filter(Boolean).join("\n")),
    shape("rect", "halo", { x: -5, y: -5, width: width + (opens ? 15 : 10), height: height + (opens ? 15 : 10), rx: rx + 4 }),
    opens && shape("rect", `sheet ${look}`, { x: 5, y: 5, width, height, rx }),
    shape("rect", `body ${look}${state?.initial ? " initial" : ""}`, { width, height, rx }),
    state?.final && shape("rect", "final", { x: 4, y: 4, width: width - 8, height: height - 8, rx: 7 }),
    state?.initial && shape("path", "start", { d: "m-30 14a5 5 0 1 1 0 .1zm10-1h11v-4l8 5-8 5v-4h-11z" }),
    state ? text("name", x, 24, title) : text("detail", x, y + 4, title),
    state && text("detail", x, 42, detail),
    state && shape("circle", "handle", { cx: width, cy: y, r: KNOB, magnet: "true" }),
  ];
  return nodeAt(graph, id, box, 2, markup.filter((one) => !!one));
}

export function labelCell(graph: Graph, id: string, { lines, order, hint }: Arrow, { label }: Route): Node {
  const { width, height } = label;
  const x = (width + (order ? ORDER_WIDTH - 2 : 0)) / 2;
  const markup = [
    tooltip(hint),
    shape("rect", "halo", { x: -3, y: -3, width: width + 6, height: height + 6, rx: 9 }),
    shape("rect", "label", { width, height, rx: 6 }),
    ...lines.map((line, i) => text("condition", x, 15.5 + i * LINE_HEIGHT, line)),
  ];
  if (order) markup.push(shape("circle", "turn", { cx: 12, cy: height / 2, r: 8 }), text("order", 12, height / 2 + 3.5, String(order)));
  return nodeAt(graph, id, label, 3, markup);
}

/** The shapes of an arrow: its curve, its head, and a thread to a label that found no room on the curve. */
export function arrowShapes({ curve, label, anchor }: Route) {
  const [a, b, c, tip] = curve;
  const angle = Math.atan2(tip.y - c.y, tip.x - c.x);
  const barb = (turn: number) => spell({ x: tip.x - 11 * Math.cos(angle + turn), y: tip.y - 11 * Math.sin(angle + turn) });
  const d = `M${spell(a)}C${[b, c, tip].map(spell).join(" ")}`;
  const adrift = !overlap(label, { ...anchor, width: 0, height: 0 });
  return {
    reach: { d },
    line: { d },
    head: { d: `M${spell(tip)}L${barb(0.4)}L${barb(-0.4)}z` },
    thread: { d: `M${spell(anchor)}L${spell(adrift ? centre(label) : anchor)}` },
  };
}

export function arrowCell(graph: Graph, id: string, route: Route): Edge {
  const attrs = arrowShapes(route);
  const markup = Object.keys(attrs).map((selector) => ({ tagName: "path", selector, className: selector }));
  return graph.createEdge({ id, shape: "arrow", source: route.curve[0], target: route.curve[3], zIndex: 1, markup, attrs });
}

/** Redraws an arrow for a moment. It skips X6's model, which is slow to change. */
export function bendArrow(graph: Graph, id: string, route: Route): void {
  const arrow = graph.findViewByCell(id)?.container;
  for (const [name, { d }] of Object.entries(arrowShapes(route))) arrow?.querySelector(`.${name}`)?.setAttribute("d", d);
}

export const GRIPS = "grips";

/** What the ends of the selected arrow are dragged by. They slide along it to leave every state's dot free. */
export function gripsCell(graph: Graph, { curve }: Route, figures: Figure[]): Node {
  const dots = figures.flatMap(({ state, box }) => (state ? [{ x: box.x + box.width, y: box.y + box.height / 2 }] : []));
  const markup = Object.entries({ from: curve, to: curve.toReversed() as Curve }).map(([side, way]) => {
    const { x, y } = firstClear(way, dots, 2 * KNOB + 3);
    return shape("circle", `grip ${side}`, { cx: x, cy: y, r: KNOB });
  });
  return graph.createNode({ id: GRIPS, shape: "plain", zIndex: 4, markup });
}

/** The arrow that follows the pointer while two states are being joined. */
export const looseArrow = (graph: Graph): Edge =>
  graph.createEdge({
    shape: "arrow",
    zIndex: 4,
    markup: [{ tagName: "path", selector: "line", className: "loose" }],
    attrs: { line: { connection: true } },
  });

// Shapes with none of the default attributes, which would move every text.
Graph.registerNode("plain", {}, true);
Graph.registerEdge("arrow", { inherit: Edge }, true);
