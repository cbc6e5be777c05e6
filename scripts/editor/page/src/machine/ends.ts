// Dragging an end of the selected transition to another state.
import type { Edge } from "@antv/x6";
import type { MachineCanvas } from "./canvas";
import { GRIPS, looseArrow } from "./cells";
import type { Diagram } from "./diagram";
import * as edits from "./edits";
import { overlap, type Point } from "./geometry";
import { isDrag } from "./pointer";

export function followEnds({ graph, drawing }: MachineCanvas): void {
  let drag: { diagram: Diagram; index: number; side: "from" | "to"; line: Edge; pressed: Point } | undefined;

  graph.on("node:mousedown", ({ node, e }) => {
    const gripped = node.id === GRIPS && drawing.gripped();
    if (!gripped) return;
    const side = (e.target as Element).matches(".from") ? "from" : "to";
    const fixed = gripped.route.curve[side === "from" ? 3 : 0];
    const line = graph.addEdge(looseArrow(graph).setSource(fixed).setTarget(fixed));
    drag = { diagram: drawing.diagram, index: gripped.index, side, line, pressed: { x: e.clientX, y: e.clientY } };
    graph.disablePanning();
  });
  graph.on("node:mousemove", ({ x, y }) => drag?.line.setTarget({ x, y }));
  graph.on("node:mouseup", ({ e, x, y }) => {
    if (!drag) return;
    const { diagram, index, side, line, pressed } = drag;
    drag = undefined;
    line.remove();
    if (diagram !== drawing.diagram || !isDrag(pressed, e)) return;
    const within = (gap: number) => diagram.figures.findLast(({ box }) => overlap(box, { x, y, width: 0, height: 0 }, gap));
    const state = (within(0) ?? within(8))?.index;
    const { source, target } = diagram.arrows[index];
    if (state !== undefined && state !== (side === "from" ? source : target).index) edits.moveEnd(diagram, index, side, state);
  });
}
