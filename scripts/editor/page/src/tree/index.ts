// The canvas for a tree, whether it is a behaviour or what a state runs.
import { ask, registerCanvas, toast, type Canvas } from "../app";
import { h } from "../dom";
import { exportSvg } from "../machine/export";
import { store } from "../store";
import { Commands, type Spot } from "./commands";
import { blank, hasRoom } from "./edits";
import { handleKey, help } from "./keys";
import { palette, type Item } from "./palette";
import { Pointer } from "./pointer";
import "./tree.css";
import { View } from "./view";

function mount(element: HTMLElement): Canvas {
  const commands = new Commands();
  const hint = h("p", { class: "tree-hint muted" }, "Drag a node here from the palette, or click it.");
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
    choose: (item) => void add(item),
    press: (item, event) => pointer.carry(event, item, (spot) => void add(item, spot)),
  });
  element.append(h("div", { class: "tree-editor" }, items.element, surface, hint));
  const view = new View(surface, commands);
  const pointer = new Pointer(surface, view, commands);

  async function add({ node, guards }: Item, spot?: Spot): Promise<void> {
    surface.focus({ preventScroll: true });
    if (guards) {
      const address = spot?.address ?? commands.selected().at(-1);
      return address ? commands.guard(address) : toast("Select the node to guard, or drag the guard onto it.");
    }
    const when = node.kind === "condition" ? await ask("Succeed when") : undefined;
    if (when || node.kind !== "condition") commands.add([{ ...structuredClone(node), when }], spot);
  }

  function draw(): void {
    const root = commands.node(commands.root) ?? blank();
    hint.hidden = !hasRoom(root) || Boolean(root.children?.length);
    void view.draw();
  }

  const stops = [
    ...items.stops,
    store.on("behaviour", draw),
    store.on("selection", () => view.showSelection()),
    store.on("marks", () => view.showMarks()),
  ];
  draw();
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

registerCanvas({ help, accepts: (holder) => ("kind" in holder ? holder.kind === "tree" : Boolean(holder.tree)), mount });
