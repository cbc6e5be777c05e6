// The canvas for one level of a machine: its view, its tools and its commands.
import type { Graph } from "@antv/x6";
import { ask } from "../app";
import { graphIn, tool, type Canvas } from "../canvas";
import { h } from "../dom";
import { store } from "../store";
import type { Level, State } from "../types";
import { looseArrow } from "./cells";
import { diagram, STATE_HEIGHT } from "./diagram";
import { current, Drawing, type Item } from "./drawing";
import * as edits from "./edits";
import { followEnds } from "./ends";
import { around, clear, type Point } from "./geometry";
import { followKeys } from "./keys";
import { arrange, place, type Layouts } from "./layout";
import "./machine.css";
import { followPointer } from "./pointer";

const GRID = 10;
const SCALE = { min: 0.04, max: 3 };

export class MachineCanvas implements Canvas {
  readonly graph: Graph;
  readonly drawing: Drawing;
  private status = h("p", { class: "canvas-status machine-status", role: "status" });
  private stateTools: HTMLButtonElement[];
  /** The state that a transition being made with the button or the keyboard leaves. */
  private joining: number | undefined;
  /** Counts requests to draw, so that a layout which comes late is dropped. */
  private turn = 0;
  private fitted = false;
  private layouts: Layouts = new Map();

  constructor(element: HTMLElement, closed: AbortSignal) {
    const container = h("div", { class: "machine", tabindex: 0, role: "application", "aria-label": "State machine" });
    this.stateTools = [
      tool("Connect", "C", () => this.startJoining()),
      tool("Make initial", "I", () => this.setInitial()),
      tool("Open", "Enter", () => this.open()),
    ];
    const tools = [tool("Add state", "N", () => this.add()), this.stateTools, tool("Tidy", "L", () => this.tidy())];
    element.append(container, h("div", { class: "canvas-tools machine-tools", role: "group", "aria-label": "Machine" }, tools), this.status);
    this.graph = graphIn(element, closed, () => this.fitOnce(), {
      container,
      scaling: SCALE,
      grid: GRID,
      clickThreshold: 3,
      magnetThreshold: 2,
      preventDefaultBlankAction: false,
      interacting: { nodeMovable: false, edgeMovable: false },
      connecting: {
        allowBlank: false,
        allowEdge: false,
        createEdge: () => looseArrow(this.graph),
        validateConnection: ({ targetCell }) => !!this.drawing.figure(targetCell ?? null)?.state,
      },
    });
    this.drawing = new Drawing(this.graph, store.level);
    followPointer(this);
    followEnds(this);
    followKeys(this);
    container.addEventListener("pointerdown", () => container.focus({ preventScroll: true }));
    store.on("behaviour", () => this.draw(), closed);
    store.on("selection", () => this.showSelection(), closed);
    store.on("marks", () => this.drawing.decorate(), closed);
    closed.addEventListener("abort", () => this.turn++);
    if (document.activeElement === document.body) container.focus();
    void this.draw();
  }

  copy = () => edits.copy(this.drawing.diagram);
  paste = () => void edits.paste(() => this.drawing.diagram);
  remove = () => void edits.remove(this.drawing.diagram);

  fit(): void {
    this.graph.zoomToFit({ padding: { top: 60, right: 32, bottom: 40, left: 32 }, minScale: SCALE.min, maxScale: 1, useCellGeometry: false });
  }

  /** Adds a state at a point or, by default, at a free place near the middle of the view. */
  add(point?: Point): void {
    const size = { width: 140, height: STATE_HEIGHT };
    const taken = this.drawing.items().map(({ box }) => box);
    const { x, y } = point ? around(point, size) : clear(around(this.graph.getGraphArea().center, size), taken, 70);
    edits.addState(this.drawing.diagram, { x: GRID * Math.round(x / GRID), y: GRID * Math.round(y / GRID) });
  }

  async open(): Promise<void> {
    const state = this.state();
    if (state?.use) await store.open(state.use);
    else if (state && !state.actions.length) store.level = store.selection[0];
  }

  /** Gives up joining, else the selection, else this level. */
  back(): void {
    if (this.finishJoining(undefined)) return;
    if (store.selection.length) store.selection = [];
    else if (store.level.length) store.reveal(store.level);
  }

  async rename(): Promise<void> {
    const [state, [index]] = [this.state(), edits.selected("states")];
    const name = state && (await ask("Name of the state", state.name ?? "", "Name"));
    if (!name || name === state?.name) return;
    if (this.state() !== state) throw new Error("The behaviour changed while the state was being renamed (try again)");
    await edits.rename(this.drawing.diagram, index, name);
  }

  setInitial(): void {
    if (this.state()) edits.setInitial(edits.selected("states")[0]);
  }

  nudge({ x, y }: Point): void {
    const figures = edits.selected("states").map((index) => this.drawing.diagram.figures[index]);
    this.drawing.shift(figures, x * GRID, y * GRID);
    if (figures.length) edits.keepPlaces("Move", this.drawing.diagram, "nudge");
  }

  async tidy(): Promise<void> {
    const [turn, tidied] = [this.turn, diagram(store.holder as Level)];
    if (!tidied.figures.length) return;
    this.status.textContent = "Laying out…";
    await arrange(tidied);
    if (turn !== this.turn) return;
    this.showSelection();
    this.fitted = false;
    edits.keepPlaces("Tidy", tidied);
  }

  startJoining(): void {
    this.joining = edits.selected("states")[0];
    this.showSelection();
  }

  /** Ends the transition being made at a state, or gives it up. Tells whether there was one. */
  finishJoining(to: number | undefined): boolean {
    const from = this.joining;
    if (from === undefined) return false;
    this.joining = undefined;
    if (to === undefined) this.showSelection();
    else edits.connect(this.drawing.diagram, from, to);
    return true;
  }

  /** The selected state, if there is just one. */
  private state(): State | undefined {
    return store.selection.length === 1 ? (store.holder as Level).states[edits.selected("states")[0]] : undefined;
  }

  private async draw(): Promise<void> {
    const [turn, level] = [++this.turn, store.holder as Level | undefined];
    if (!level?.states) return;
    const next = diagram(level);
    this.joining = undefined;
    if (!this.fitted) this.status.textContent = "Laying out…";
    await place(next, this.layouts);
    if (turn !== this.turn) return;
    this.drawing.show(next);
    this.fitOnce();
    this.showSelection();
  }

  private fitOnce(): void {
    if (this.fitted || !this.graph.container.parentElement?.clientWidth) return;
    const { figures } = this.drawing.diagram;
    this.fitted = figures.length > 0 || !(store.holder as Level).states.length;
    if (figures.length) this.fit();
  }

  private showSelection(): void {
    this.drawing.decorate();
    this.drawing.showGrips();
    const state = this.state();
    const [connect, initial, open] = this.stateTools;
    connect.disabled = !state;
    initial.disabled = !state || !!state.initial;
    open.disabled = !state || state.actions.length > 0;
    const items = this.drawing.items();
    const item: Item | undefined = items[current(items)];
    if (item && !this.graph.getGraphArea().isIntersectWithRect(item.box)) this.graph.centerPoint(item.box.x, item.box.y);
    this.status.textContent = this.advice(item?.words);
  }

  private advice(selection?: string): string {
    if (this.joining !== undefined) return "Click the state to go to, or choose it with the arrow keys and press Enter.";
    if (store.selection.length > 1) return `${store.selection.length} selected`;
    if (!this.drawing.diagram.figures.length) return "Double-click anywhere, or press N, to add the first state.";
    if (this.drawing.gripped()) return `Drag an end to another state to move it. ${selection ?? ""}`;
    return selection ?? "Double-click to add a state. Drag the dot on a state to connect it. Shift-drag selects several.";
  }
}
