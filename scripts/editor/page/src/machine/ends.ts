// Dragging an end of the selected transition to another state.
import type { Edge } from "@antv/x6";
import type { MachineCanvas } from "./canvas";
import { GRIPS, looseArrow } from "./cells";
import * as edits from "./edits";
import { overlap } from "./geometry";

export function followEnds({ graph, drawing }: MachineCanvas): void {
  let drag: { index: number; side: "from" | "to"; line: Edge } | undefined;

  graph.on("node:mousedown", ({ node, e }) => {
    const gripped = node.id === GRIPS && drawing.gripped();
    if (!gripped) return;
    const side = (e.target as Element).matches(".from") ? "from" : "to";
    const fixed = gripped.route.curve[side === "from" ? 3 : 0];
    drag = { index: gripped.index, side, line: graph.addEdge(looseArrow(graph).setSource(fixed).setTarget(fixed)) };
    graph.disablePanning();
  });
  graph.on("node:mousemove", ({ x, y }) => drag?.line.setTarget({ x, y }));
  graph.on("node:mouseup", ({ x, y }) => {
    if (!drag) return;
    const { index, side, line } = drag;
    drag = undefined;
    line.remove();
    const state = drawing.diagram.figures.find(({ box }) => overlap(box, { x, y, width: 0, height: 0 }, 8))?.index;
    const { source, target } = drawing.diagram.arrows[index];
    if (state !== undefined && state !== (side === "from" ? source : target).index) edits.moveEnd(drawing.diagram, index, side, state);
  });
}
