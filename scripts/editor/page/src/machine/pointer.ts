// What clicks and drags on the canvas do.
import type { Cell } from "@antv/x6";
import { lasso } from "../canvas";
import { store } from "../store";
import type { MachineCanvas } from "./canvas";
import type { Figure } from "./diagram";
import * as edits from "./edits";
import type { Point } from "./geometry";

/** A click may move by fewer pixels than this without becoming a drag. */
const TREMOR = 4;

export const isDrag = (pressed: Point, now: { clientX: number; clientY: number }): boolean =>
  Math.hypot(now.clientX - pressed.x, now.clientY - pressed.y) >= TREMOR;

export function followPointer(canvas: MachineCanvas): void {
  const { graph, drawing } = canvas;
  let drag: { figures: Figure[]; pressed: Point; last: Point; moved: boolean } | undefined;

  function pick(cell: Cell, adding: boolean): void {
    const address = drawing.address(cell);
    if (address) store.pick(address, adding);
  }

  graph.on("cell:click", ({ cell, e }) => {
    if (!canvas.finishJoining(drawing.figure(cell)?.index)) pick(cell, e.shiftKey || e.ctrlKey || e.metaKey);
  });
  graph.on("cell:mouseenter", ({ cell }) => drawing.hover(cell, true));
  graph.on("cell:mouseleave", ({ cell }) => drawing.hover(cell, false));
  graph.on("blank:click", ({ e }) => {
    canvas.finishJoining(undefined);
    if (!e.shiftKey) store.selection = [];
  });
  graph.on("blank:dblclick", ({ x, y }) => canvas.add({ x, y }));
  graph.on("node:dblclick", ({ node }) => {
    const look = drawing.figure(node)?.look;
    if (!look || look === "outside") return;
    pick(node, false);
    void (look === "atomic" || look === "empty" ? canvas.rename() : canvas.open());
  });

  graph.on("node:mousedown", ({ node, e, x, y }) => {
    const figure = drawing.figure(node);
    if (figure?.index === undefined || (e.target as Element).matches(".handle")) return;
    const chosen = edits.selected("states");
    const figures = chosen.includes(figure.index) ? chosen.map((index) => drawing.diagram.figures[index]) : [figure];
    drag = { figures, pressed: { x: e.clientX, y: e.clientY }, last: { x, y }, moved: false };
    graph.disablePanning(); // X6 pans on a drag of any node that it does not move itself.
  });
  graph.on("node:mousemove", ({ node, e, x, y }) => {
    if (!drag || (x === drag.last.x && y === drag.last.y)) return;
    if (!drag.moved && !isDrag(drag.pressed, e)) return;
    if (!drag.moved && drag.figures.length === 1) pick(node, false);
    if (!drag.moved) drawing.lift(drag.figures);
    drawing.shift(drag.figures, x - drag.last.x, y - drag.last.y);
    drag = { ...drag, last: { x, y }, moved: true };
  });
  graph.on("node:mouseup", () => {
    drawing.drop();
    if (drag?.moved) edits.keepPlaces("Move", drawing.diagram);
    drag = undefined;
  });

  graph.on("edge:connected", ({ edge }) => {
    const [from, to] = [edge.getSourceCell(), edge.getTargetCell()].map((cell) => drawing.figure(cell)?.index);
    if (from !== undefined && to !== undefined) edits.connect(drawing.diagram, from, to);
  });

  // This comes before X6 sees the press, on which it would start to pan.
  graph.container.addEventListener("pointerdown", (event) => {
    if (!event.shiftKey || event.button !== 0) return;
    if (graph.findViewByElem(event.target as Element)) graph.disablePanning();
    else lasso(graph, event, () => drawing.items().map(({ box, address }) => ({ ...box, address })));
  });
  graph.container.addEventListener("mousedown", (event) => event.shiftKey && event.preventDefault()); // It would select text.
  graph.on("cell:mouseup", () => graph.enablePanning());
}
