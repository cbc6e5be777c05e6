// The canvas for a tree, whether it is a behaviour or what a state runs.
import { registerCanvas, toast, type Canvas } from "../app";
import { h } from "../dom";
import { focusCondition } from "../focus";
import { exportSvg } from "../machine/export";
import { store } from "../store";
import { Commands, type Spot } from "./commands";
import { isTree } from "./edits";
import { handleKey, help } from "./keys";
import { palette, type Item } from "./palette";
import { Pointer } from "./pointer";
import { tools } from "./tools";
import "./tree.css";
import { View } from "./view";

function mount(element: HTMLElement): Canvas {
  const commands = new Commands();
  const surface = h("div", {
    class: "tree-surface",
    tabindex: 0,
    role: "tree",
    "aria-label": "Behaviour tree",
    "aria-multiselectable": true,
    onkeydown: (event) => {
      if (!handleKey(event, view, commands, items.focus)) return;
      event.preventDefault();
      event.stopPropagation();
    },
  });
  const items = palette({
    choose: (item) => add(item),
    press: (item, event) => pointer.carry(event, item, (spot) => add(item, spot)),
  });
  const editor = element.appendChild(h("div", { class: "tree-editor" }, items.element, surface));
  const view: View = new View(surface, commands, () => bar.update());
  const bar = tools(surface, view, commands);
  editor.append(...bar.elements);
  const pointer = new Pointer(surface, view, commands);

  function add({ node, guards }: Item, spot?: Spot): void {
    surface.focus({ preventScroll: true });
    if (guards) {
      const address = spot?.address ?? commands.selected().at(-1);
      return address ? commands.guard(address) : toast("Select the node to guard, or drag the guard onto it.");
    }
    commands.add([structuredClone(node)], spot);
    if (node.kind === "condition") focusCondition("Condition");
  }

  const stops = [
    ...items.stops,
    store.on("behaviour", () => void view.draw()),
    store.on("selection", () => view.showSelection()),
    store.on("marks", () => view.showMarks()),
  ];
  void view.draw();
  return {
    unmount() {
      for (const stop of stops) stop();
      view.dispose();
    },
    exportSvg: () => exportSvg(view.graph),
    zoom: (factor) => void view.graph.zoomTo(view.graph.zoom() * factor),
    fit: () => view.fit(),
    copy: () => commands.copy(),
    paste: () => commands.paste(),
    remove: () => commands.remove(),
  };
}

registerCanvas({ help, accepts: isTree, mount });
