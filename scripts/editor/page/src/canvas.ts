// What the canvases of machines and of trees have in common.
import { Graph, type GraphManual } from "@antv/x6";
import { h } from "./dom";
import { drag, float } from "./drag";
import { focusDrawing } from "./focus";
import { iconButton, type Icon } from "./icons";
import { bounds, overlap, type Box } from "./machine/geometry";
import { store } from "./store";
import type { Address } from "./types";

/** It is mounted afresh for each level, and follows edits by listening to the store. The toolbar and the shortcuts call these. */
export interface Canvas {
  fit(): void;
  zoomBy(factor: number): void;
  svg(): string;
  copy(): void;
  paste(): void;
  remove(): void;
}

/** The keys that are a canvas's own, for the help sheet. */
export interface Help {
  title: string;
  keys: [does: string, ...keys: string[]][];
}

/** A graph that can be panned and zoomed, and that fills `frame` until it is `closed`. */
export function graphIn(frame: HTMLElement, closed: AbortSignal, resized: () => void, options: Partial<GraphManual>): Graph {
  const graph = new Graph({
    width: frame.clientWidth,
    height: frame.clientHeight,
    async: false,
    panning: { enabled: true, eventTypes: ["leftMouseDown", "mouseWheel"] },
    mousewheel: { enabled: true, modifiers: ["ctrl", "meta"], factor: 1.1 },
    ...options,
  });
  const resizes = new ResizeObserver(() => {
    if (!frame.clientWidth) return;
    graph.resize(frame.clientWidth, frame.clientHeight);
    resized();
  });
  resizes.observe(frame);
  closed.addEventListener("abort", () => (resizes.disconnect(), graph.dispose()));
  return graph;
}

/** The place in the toolbar for the open canvas's own tools. The stage empties it when the canvas closes. */
export const ownTools = h("div", { class: "own-tools", role: "group", "aria-label": "Tools" });

/** A button that does what a key does, and leaves the focus on the drawing. */
export function tool(label: string, key: string, act: () => unknown, icon?: Icon): HTMLButtonElement {
  const onclick = () => (focusDrawing(), act());
  if (icon) return Object.assign(iconButton(icon, label, onclick), { title: `${label} (${key})`, ariaKeyShortcuts: key });
  return h("button", { class: "quiet", title: `${label} (${key})`, "aria-keyshortcuts": key, onclick }, label);
}

/** Follows a drag that selects the items that its band touches. */
export function lasso(graph: Graph, press: PointerEvent, items: () => (Box & { address: Address })[]): void {
  const band = h("div", { class: "band" });
  drag(graph, press, [band], {
    move: (event) => float(band, bounds([press, event])),
    drop: (event) => {
      const area = graph.clientToLocal(bounds([press, event]));
      store.selection = items().filter((item) => overlap(item, area)).map(({ address }) => address);
    },
  });
}
