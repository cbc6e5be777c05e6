// What keys do while the canvas has the focus.
import type { Help } from "../canvas";
import { store } from "../store";
import type { MachineCanvas } from "./canvas";
import { current, type Item } from "./drawing";
import * as edits from "./edits";
import { centre, type Point } from "./geometry";

const DIRECTIONS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The nearest item in a direction, where straying sideways counts double. */
function neighbour(items: Item[], way: Point): Item | undefined {
  const from = items[current(items)];
  if (!from) return items[0];
  const cost = ({ box }: Item) => {
    const [dx, dy] = [centre(box).x - centre(from.box).x, centre(box).y - centre(from.box).y];
    const ahead = dx * way.x + dy * way.y;
    return ahead > 0 ? ahead + 2 * Math.abs(dx * way.y - dy * way.x) : Infinity;
  };
  return items.filter((item) => cost(item) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
}

function action(canvas: MachineCanvas, { key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): (() => unknown) | undefined {
  const { drawing } = canvas;
  const items = drawing.items();
  const go = (item?: Item) => item && (store.selection = [item.address]);
  const way = DIRECTIONS[key];
  if (altKey) return undefined;
  if (ctrlKey || metaKey) return key === "a" ? () => (store.selection = items.map(({ address }) => address)) : undefined;
  if (way) return () => (shiftKey ? canvas.nudge(way) : go(neighbour(items, way)));
  const actions: Record<string, () => unknown> = {
    n: () => canvas.add(),
    c: () => canvas.startJoining(),
    i: () => canvas.setInitial(),
    l: () => canvas.tidy(),
    F2: () => canvas.rename(),
    Enter: () => canvas.finishJoining(edits.selected("states")[0]) || canvas.open(),
    PageDown: () => go(items[(current(items) + 1) % items.length]),
    PageUp: () => go(items.at(Math.max(0, current(items)) - 1)),
    Escape: () => canvas.back(),
  };
  return actions[key.length === 1 ? key.toLowerCase() : key];
}

export function followKeys(canvas: MachineCanvas): void {
  canvas.graph.container.addEventListener("keydown", (event) => {
    const act = action(canvas, event);
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    void act();
  });
}

export const help: Help = {
  title: "Machines",
  keys: [
    ["Add a state", "N"],
    ["Select", "Arrows", "PgUp", "PgDn"],
    ["Select all", "Ctrl+A"],
    ["Move", "Shift+Arrows"],
    ["Connect", "C"],
    ["Rename", "F2"],
    ["Make initial", "I"],
    ["Open", "Enter"],
    ["Tidy", "L"],
  ],
};
