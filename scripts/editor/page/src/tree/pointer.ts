// Clicking and dragging on the tree canvas.
import { lasso } from "../canvas";
import { h } from "../dom";
import { drag, float } from "../drag";
import { sameAddress, startsWith, store } from "../store";
import type { Address, Node } from "../types";
import * as commands from "./commands";
import { hasRoom, isVacant, sideFor } from "./edits";
import type { Placed } from "./layout";
import type { View } from "./view";
import { title } from "./words";

/** What is being dragged: a node from the palette, or those at some addresses. */
export interface Load {
  label: string;
  node?: Node;
  guards?: boolean;
  addresses?: Address[];
}

const WORDS = { before: "before", after: "after", into: "into", around: "around", instead: "in place of", guard: "on" };
/** How near the canvas's edge a drag starts to scroll it, and by how much a move. */
const RIM = 20;
const CREEP = 8;

export function followPointer(view: View): void {
  const { surface, graph } = view;
  surface.addEventListener("pointerdown", (event) => {
    surface.focus({ preventScroll: true });
    if (event.button !== 0) return;
    const one = view.owner(event.target);
    if (one) {
      const selected = commands.selected();
      const addresses = selected.some((address) => sameAddress(address, one.address)) ? selected : [one.address];
      const label = addresses.length > 1 ? `${addresses.length} nodes` : title(one.node);
      carry(view, event, { label, addresses }, (spot) => commands.move(addresses, spot));
    } else if (event.shiftKey) {
      lasso(graph, event, () => view.nodes);
    }
  });
  surface.addEventListener("click", (event) => {
    const one = view.owner(event.target);
    if (!one) return;
    if ((event.target as Element).closest(".tree-fold")) view.toggle(one);
    else store.pick(one.address, event.shiftKey || event.ctrlKey || event.metaKey);
  });
  surface.addEventListener("dblclick", (event) => {
    const one = view.owner(event.target);
    const target = event.target as Element;
    if (!one || target.closest(".tree-fold")) return;
    if (target.matches(".pic-guard, .pic-if")) commands.guard(one.address);
    else if (!commands.open(one.address)) void commands.rename(one.address);
  });
  graph.on("blank:click", ({ e }) => {
    if (!e.shiftKey) store.selection = [];
  });
}

/** The nearest node takes the drop: on its middle if it can hold or be wrapped, else above or below. */
function aim(view: View, event: PointerEvent, load: Load): [Placed, commands.Spot] | undefined {
  if (!view.surface.contains(document.elementFromPoint(event.clientX, event.clientY))) return undefined;
  const { x, y } = view.graph.clientToLocal(event.clientX, event.clientY);
  const gap = (one: Placed) => Math.hypot(Math.max(one.x - x, 0, x - one.x - one.width) / 2, Math.max(one.y - y, 0, y - one.y - one.height));
  const one = view.nodes.toSorted((a, b) => gap(a) - gap(b)).at(0);
  if (!one || load.addresses?.some((address) => startsWith(one.address, address))) return undefined;
  const depth = (y - one.y) / one.height;
  const central = (depth > 0.25 && depth < 0.75) || isVacant(one.node) || (!one.parent && hasRoom(one.node));
  const inner = central ? sideFor(one.node, gap(one) ? [] : [load.node]) : "after";
  const side = load.guards ? "guard" : inner === "after" && depth < 0.5 ? "before" : inner;
  return [one, { address: one.address, side }];
}

/** Drags something over the tree, showing where it would land. */
export function carry(view: View, press: PointerEvent, load: Load, land: (spot: commands.Spot) => void): void {
  const { graph } = view;
  const { behaviour } = store;
  const [ghost, target] = [h("div", { class: "tree-ghost" }), h("div", { class: "tree-target" })];
  drag(graph, press, [ghost, target], {
    move: (event) => {
      float(ghost, { x: event.clientX + 14, y: event.clientY + 12 });
      ghost.textContent = load.label;
      target.remove();
      const aimed = aim(view, event, load);
      if (!aimed) return;
      const [one, { side }] = aimed;
      const frame = view.surface.getBoundingClientRect();
      const creep = (before: number, after: number) => (before < RIM ? CREEP : after < RIM ? -CREEP : 0);
      const dx = load.addresses ? creep(event.clientX - frame.left, frame.right - event.clientX) : 0; // the palette's come in over the rim
      const dy = creep(event.clientY - frame.top, frame.bottom - event.clientY);
      if (dx || dy) graph.translateBy(dx, dy);
      const y = side === "before" ? one.y - 6 : one.y + one.height + 4;
      float(target, graph.localToClient(side === "before" || side === "after" ? { ...one, y, height: 2 } : one));
      ghost.append(h("span", { class: "muted" }, ` ${WORDS[side]} ${title(one.node)}`));
    },
    drop: (event) => {
      const aimed = aim(view, event, load);
      // After an undo, say, the addresses in the load would be those of other nodes.
      if (aimed && store.behaviour === behaviour) land(aimed[1]);
    },
  });
}
