// The canvas for a tree, whether it is a behaviour or what a state runs.
import { toast } from "../app";
import type { Canvas } from "../canvas";
import { h } from "../dom";
import { focusCondition } from "../focus";
import { svgOf } from "../machine/export";
import { store } from "../store";
import * as commands from "./commands";
import { handleKey } from "./keys";
import { palette, type Item } from "./palette";
import { carry, followPointer } from "./pointer";
import { tools } from "./tools";
import "./tree.css";
import { View } from "./view";

export function treeCanvas(element: HTMLElement, closed: AbortSignal): Canvas {
  const surface = h("div", {
    class: "tree-surface",
    tabindex: 0,
    role: "tree",
    "aria-label": "Behaviour tree",
    "aria-multiselectable": true,
    onkeydown: (event) => {
      if (!handleKey(event, view, items.focus)) return;
      event.preventDefault();
      event.stopPropagation();
    },
  });
  const items = palette(closed, {
    choose: (item) => add(item),
    press: (item, event) => carry(view, event, item, (spot) => add(item, spot)),
  });
  const editor = element.appendChild(h("div", { class: "tree-editor" }, items.element, surface));
  const view: View = new View(surface, closed, () => bar.update());
  const bar = tools(view);
  editor.append(...bar.elements);
  followPointer(view);

  function add({ node, guards }: Item, spot?: commands.Spot): void {
    surface.focus({ preventScroll: true });
    if (guards) {
      const address = spot?.address ?? commands.selected().at(-1);
      return address ? commands.guard(address) : toast("Select the node to guard, or drag the guard onto it.");
    }
    commands.add([structuredClone(node)], spot);
    if (node.kind === "condition") focusCondition("Condition");
  }

  store.on("behaviour", () => view.draw(), closed);
  store.on("selection", () => view.showSelection(), closed);
  store.on("marks", () => view.showMarks(), closed);
  void view.draw();
  const { graph } = view;
  const svg = () => svgOf(graph.view.stage as SVGGElement, graph.container);
  return { svg, zoomBy: (factor) => graph.zoomTo(graph.zoom() * factor), fit: () => view.fit(), copy: commands.copy, paste: commands.paste, remove: commands.remove };
}
