// Clicking and dragging on the tree canvas.
import { h } from "../dom";
import { drag, float } from "../drag";
import { bounds, overlap } from "../machine/geometry";
import { sameAddress, startsWith, store } from "../store";
import type { Address, Node } from "../types";
import { actions, showMenu, type Editor } from "./actions";
import * as commands from "./commands";
import { hasRoom, isVacant, lacksSecond, sideFor, type Side } from "./edits";
import type { Placed } from "./layout";
import { selected } from "./selection";
import type { View } from "./view";
import { title } from "./words";

/** What is being dragged: a node from the palette, or those at some addresses. */
export interface Load {
  label: string;
  node?: Node;
  guards?: boolean;
  addresses?: Address[];
}

const WORDS = { before: "before", after: "after", into: "into", around: "around", instead: "in place of", guard: "as the guard of" };

const isSelected = ({ address }: Placed): boolean => store.selection.some((other) => sameAddress(other, address));
const adds = (event: MouseEvent): boolean => event.shiftKey || event.ctrlKey || event.metaKey;

/** Follows a drag that selects the nodes that its band touches. */
function lasso({ port, nodes }: View, press: PointerEvent): void {
  const [band, start] = [h("div", { class: "band" }), port.toLocal(press)];
  const area = (event: PointerEvent) => bounds([start, port.toLocal(event)]);
  drag(port, press, [band], {
    move: (event) => float(band, port.toClient(area(event))),
    drop: (event) => (store.selection = nodes.filter((one) => !one.borrowed && overlap(one, area(event))).map(({ address }) => address)),
  });
}

export function followPointer(editor: Editor): void {
  const { view } = editor;
  const { surface } = view;
  const isKnob = ({ target }: Event) => Boolean((target as Element).closest(".tree-fold"));
  /** A press selects, and not the click, which is lost if leaving a field has the card drawn again. */
  surface.addEventListener("pointerdown", (event) => {
    const [one, note] = [view.owner(event.target), view.noteAt(event.target)];
    surface.focus({ preventScroll: true });
    if (event.button === 1 || isKnob(event)) return;
    if (note) store.selection = [note];
    else if (one && adds(event) && !one.borrowed && event.button === 0) store.pick(one.address, true);
    else if (one && (!isSelected(one) || view.current()?.borrowed)) view.go(one, false);
    else if (!one && event.button === 2) store.selection = [];
    if (event.button !== 0 || note || one?.borrowed || !(one ?? event.shiftKey)) return;
    event.preventDefault();
    if (!one) return lasso(view, event);
    const addresses = selected().some((address) => sameAddress(address, one.address)) ? selected() : [one.address];
    const label = addresses.length > 1 ? `${addresses.length} nodes` : title(one.node);
    carry(view, event, { label, addresses }, (spot) => commands.move(addresses, spot));
  });
  surface.addEventListener("click", (event) => {
    const one = view.owner(event.target);
    if (one && isKnob(event)) view.toggle(one);
    else if (adds(event) || view.noteAt(event.target)) return;
    else if (one) view.go(one, false);
    else if (event.target === surface || event.target === view.port.svg) store.selection = [];
  });
  surface.addEventListener("dblclick", (event) => {
    const { guard, open, condition, rewrite, rename } = actions;
    if (isKnob(event) || adds(event)) return;
    const wanted = (event.target as Element).closest(".pic-guard") ? [guard, open] : [open, condition, rewrite, rename];
    (wanted.map((action) => action.ready(editor)).find(Boolean) || undefined)?.();
  });
  surface.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (!document.querySelector(".menu")) showMenu(editor, event);
  });
}

/** On its middle, a node takes the drop if it can hold it or be wrapped. Otherwise the drop goes above or below. */
function sideOf(one: Placed, depth: number, load: Load, isOver: boolean): Side {
  const central = (depth > 0.25 && depth < 0.75) || isVacant(one.node) || (!one.parent && hasRoom(one.node));
  const inner = central ? sideFor(one.node, isOver ? [load.node] : []) : "after";
  if (inner !== "after") return inner;
  if (central && isOver && lacksSecond(one.node)) return "into";
  return depth < 0.5 ? "before" : "after";
}

/** The nearest node takes the drop. With Alt, it is guarded by it. */
function aim(view: View, event: PointerEvent, load: Load): [Placed, commands.Spot] | undefined {
  if (!view.surface.contains(document.elementFromPoint(event.clientX, event.clientY))) return undefined;
  const { x, y } = view.port.toLocal(event);
  const gap = (one: Placed) => Math.hypot(Math.max(one.x - x, 0, x - one.x - one.width) / 2, Math.max(one.y - y, 0, y - one.y - one.height));
  const one = view.nodes.reduce((best, other) => (gap(other) < gap(best) ? other : best));
  if (one.borrowed || load.addresses?.some((address) => startsWith(one.address, address))) return undefined;
  const side = load.guards || event.altKey ? "guard" : sideOf(one, (y - one.y) / one.height, load, gap(one) === 0);
  return [one, { address: one.address, side }];
}

/** Drags something over the tree, showing where it would land. */
export function carry(view: View, press: PointerEvent, load: Load, land: (spot: commands.Spot) => void): void {
  const { behaviour } = store;
  const [ghost, target] = [h("div", { class: "tree-ghost" }), h("div", { class: "tree-target" })];
  drag(view.port, press, [ghost, target], {
    move: (event) => {
      float(ghost, { x: event.clientX + 14, y: event.clientY + 12 });
      ghost.textContent = load.label;
      target.remove();
      const aimed = aim(view, event, load);
      if (!aimed) return;
      const [one, { side }] = aimed;
      const y = side === "before" ? one.y - 6 : one.y + one.reach.height + 4;
      float(target, view.port.toClient(side === "before" || side === "after" ? { ...one, y, height: 2 } : one));
      const words = side === "into" && lacksSecond(one.node) ? "between the rounds of" : WORDS[side];
      ghost.append(h("span", { class: "muted" }, ` ${words} ${title(one.node)}`));
    },
    drop: (event) => {
      const aimed = aim(view, event, load);
      // After an undo, say, the addresses in the load would be those of other nodes.
      if (aimed && (!load.addresses || store.behaviour === behaviour)) land(aimed[1]);
    },
  });
}
