// Clicking and dragging on the tree canvas.
import { h } from "../dom";
import { sameAddress, startsWith, store } from "../store";
import type { Address, Node } from "../types";
import type { Commands, Spot } from "./commands";
import { drag } from "./drag";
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

export class Pointer {
  constructor(
    private readonly surface: HTMLElement,
    private readonly view: View,
    private readonly commands: Commands,
  ) {
    surface.addEventListener("pointerdown", (event) => this.press(event));
    surface.addEventListener("click", (event) => this.click(event));
    surface.addEventListener("dblclick", (event) => {
      const one = view.owner(event.target);
      const target = event.target as Element;
      if (!one || target.closest(".tree-fold")) return;
      if (target.matches(".pic-guard, .pic-if")) commands.guard(one.address);
      else if (!commands.open(one.address)) void commands.rename(one.address);
    });
    view.graph.on("blank:click", ({ e }) => {
      if (!e.shiftKey) store.selection = [];
    });
  }

  private click(event: MouseEvent): void {
    const one = this.view.owner(event.target);
    if (!one) return;
    if ((event.target as Element).closest(".tree-fold")) this.view.toggle(one);
    else store.pick(one.address, event.shiftKey || event.ctrlKey || event.metaKey);
  }

  private press(event: PointerEvent): void {
    this.surface.focus({ preventScroll: true });
    if (event.button !== 0) return;
    const one = this.view.owner(event.target);
    if (one) {
      const selected = this.commands.selected();
      const addresses = selected.some((address) => sameAddress(address, one.address)) ? selected : [one.address];
      const label = addresses.length > 1 ? `${addresses.length} nodes` : title(one.node);
      this.carry(event, { label, addresses }, (spot) => this.commands.move(addresses, spot));
    } else if (event.shiftKey) {
      this.lasso(event);
    }
  }

  private lasso(press: PointerEvent): void {
    const { graph } = this.view;
    const band = h("div", { class: "tree-band" });
    const area = ({ clientX, clientY }: PointerEvent) => ({
      x: Math.min(clientX, press.clientX),
      y: Math.min(clientY, press.clientY),
      width: Math.abs(clientX - press.clientX),
      height: Math.abs(clientY - press.clientY),
    });
    graph.disablePanning();
    drag(press, {
      move: (event) => show(band, area(event)),
      drop: (event) => {
        const box = graph.clientToLocal(area(event));
        store.selection = this.view.nodes.filter((one) => box.isIntersectWithRect(one)).map((one) => one.address);
      },
      end: () => {
        band.remove();
        graph.enablePanning();
      },
    });
  }

  /** The nearest node takes the drop: on its middle if it can hold or be wrapped, else above or below. */
  private aim(event: PointerEvent, load: Load): [Placed, Spot] | undefined {
    if (!this.surface.contains(document.elementFromPoint(event.clientX, event.clientY))) return undefined;
    const { x, y } = this.view.graph.clientToLocal(event.clientX, event.clientY);
    const gap = (one: Placed) => Math.hypot(Math.max(one.x - x, 0, x - one.x - one.width) / 2, Math.max(one.y - y, 0, y - one.y - one.height));
    const one = this.view.nodes.toSorted((a, b) => gap(a) - gap(b)).at(0);
    if (!one || load.addresses?.some((address) => startsWith(one.address, address))) return undefined;
    const depth = (y - one.y) / one.height;
    const central = (depth > 0.25 && depth < 0.75) || isVacant(one.node) || (!one.parent && hasRoom(one.node));
    const inner = central ? sideFor(one.node, gap(one) ? [] : [load.node]) : "after";
    const side = load.guards ? "guard" : inner === "after" && depth < 0.5 ? "before" : inner;
    return [one, { address: one.address, side }];
  }

  /** Drags something over the tree, showing where it would land. */
  carry(press: PointerEvent, load: Load, land: (spot: Spot) => void): void {
    const { graph } = this.view;
    const { behaviour } = store;
    const [ghost, target] = [h("div", { class: "tree-ghost" }), h("div", { class: "tree-target" })];
    graph.disablePanning();
    drag(press, {
      move: (event) => {
        show(ghost, { x: event.clientX + 14, y: event.clientY + 12 });
        ghost.textContent = load.label;
        target.remove();
        const aimed = this.aim(event, load);
        if (!aimed) return;
        const [one, { side }] = aimed;
        const frame = this.surface.getBoundingClientRect();
        const creep = (before: number, after: number) => (before < RIM ? CREEP : after < RIM ? -CREEP : 0);
        const dx = load.addresses ? creep(event.clientX - frame.left, frame.right - event.clientX) : 0; // the palette's come in over the rim
        const dy = creep(event.clientY - frame.top, frame.bottom - event.clientY);
        if (dx || dy) graph.translateBy(dx, dy);
        const y = side === "before" ? one.y - 6 : one.y + one.height + 4;
        show(target, graph.localToClient(side === "before" || side === "after" ? { ...one, y, height: 2 } : one));
        ghost.append(h("span", { class: "muted" }, ` ${WORDS[side]} ${title(one.node)}`));
      },
      drop: (event) => {
        const aimed = this.aim(event, load);
        // After an undo, say, the addresses in the load would be those of other nodes.
        if (aimed && store.behaviour === behaviour) land(aimed[1]);
      },
      end: () => {
        ghost.remove();
        target.remove();
        graph.enablePanning();
      },
    });
  }
}

function show(element: HTMLElement, { x, y, width, height }: { x: number; y: number; width?: number; height?: number }): void {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` }, width !== undefined && { width: `${width}px`, height: `${height ?? 0}px` });
  document.body.append(element);
}
