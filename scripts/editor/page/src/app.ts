// Where the parts of the editor plug in. Each registers itself as it is imported by main.ts.
import type { Holder } from "./types";

export { ask, choose, toast } from "./dialogs";

/** The toolbar and the shortcuts call these; a canvas handles only the keys that are its own. */
export interface Canvas {
  unmount(): void;
  exportSvg(): string;
  /** Multiplies the scale. */
  zoom(factor: number): void;
  fit(): void;
  copy(): void;
  paste(): void;
  remove(): void;
}

export interface Help {
  title: string;
  keys: [does: string, ...keys: string[]][];
}

/** Mounted afresh whenever another level is opened; it follows edits by listening to the store. */
export interface CanvasKind {
  /** Its own keys, for the help sheet. */
  help: Help;
  accepts(holder: Holder): boolean;
  mount(element: HTMLElement): Canvas;
}

/**
 * Mounted once, at the start. Side panels are stacked, bottom panels are tabs under the canvas, and a
 * page takes the canvas's place. The element gets the events "show" and "hide".
 */
export interface Panel {
  id: string;
  title: string;
  area: "side" | "bottom" | "page";
  mount(element: HTMLElement): unknown;
}

export const canvasKinds: CanvasKind[] = [];
export const panels: Panel[] = [];

export function registerCanvas(kind: CanvasKind): void {
  canvasKinds.push(kind);
}

export function registerPanel(panel: Panel): void {
  panels.push(panel);
}

/** Brings a panel to the front; "canvas" is the drawing. */
export function showPanel(id: string): void {
  document.dispatchEvent(new CustomEvent("show-panel", { detail: id }));
}

/** Puts a count or a short note beside a panel's title; "" removes it. */
export function setBadge(id: string, text: string | number): void {
  document.getElementById(`badge-${id}`)?.replaceChildren(String(text || ""));
}
