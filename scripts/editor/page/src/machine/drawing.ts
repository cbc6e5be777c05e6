// Keeps an X6 graph in step with a diagram, and shows the selection and the marks on it.
import type { Cell, Graph } from "@antv/x6";
import { startsWith, store } from "../store";
import type { Address, Mark } from "../types";
import { arrowCell, arrowShapes, figureCell, labelCell } from "./cells";
import type { Arrow, Diagram, Figure } from "./diagram";
import { route, type Box, type Route } from "./geometry";

/** A state, or the label of a transition: what can be pointed at. */
export interface Item {
  address: Address;
  box: Box;
  words: string;
}

const figureId = ({ index }: Figure, place: number): string => (index === undefined ? `outside-${place}` : `states-${index}`);

const KINDS: Mark["kind"][] = ["match", "adapt", "warning", "error", "active"];

export class Drawing {
  diagram: Diagram = { figures: [], arrows: [] };
  private routes = new Map<Arrow, Route>();
  private figures = new Map<string, Figure>();
  /** What each cell was made from, so that an edit replaces only the cells that it changes. */
  private sources = new Map<string, string>();

  constructor(
    private graph: Graph,
    private level: Address,
  ) {}

  show(diagram: Diagram): void {
    const { graph } = this;
    this.diagram = diagram;
    this.figures = new Map(diagram.figures.map((figure, place) => [figureId(figure, place), figure]));
    this.routes.clear();
    this.route(diagram.arrows);
    const wanted = new Map<string, [unknown, () => Cell]>();
    for (const [id, figure] of this.figures) {
      const { state, ...looks } = figure;
      wanted.set(id, [[looks, state?.initial, state?.final, state?.name, state?.description], () => figureCell(graph, id, figure)]);
    }
    for (const [arrow, way] of this.routes) {
      const { index, lines, order, hint } = arrow;
      wanted.set(`arrow-${index}`, [way, () => arrowCell(graph, `arrow-${index}`, way)]);
      wanted.set(`transitions-${index}`, [[way.label, lines, order, hint], () => labelCell(graph, `transitions-${index}`, arrow, way)]);
    }
    const sources = new Map([...wanted].map(([id, [source]]) => [id, JSON.stringify(source)]));
    const stale = (id: string) => !sources.has(id) || sources.get(id) !== this.sources.get(id);
    graph.removeCells(graph.getCells().filter((cell) => stale(cell.id)));
    graph.addCell([...wanted].filter(([id]) => stale(id)).map(([, [, make]]) => make()));
    this.sources = sources;
    this.decorate();
  }

  /** Moves figures during a drag. Only their own arrows are routed again. */
  shift(moved: Figure[], dx: number, dy: number): void {
    for (const [id, figure] of this.figures) {
      if (!moved.includes(figure)) continue;
      figure.box.x += dx;
      figure.box.y += dy;
      this.put(id, figure.box);
    }
    const arrows = this.diagram.arrows.filter(({ source, target }) => moved.includes(source) || moved.includes(target));
    for (const [{ index }, way] of this.route(arrows)) {
      this.put(`transitions-${index}`, way.label);
      this.graph.getCellById(`arrow-${index}`).setAttrs(arrowShapes(way));
      this.sources.delete(`arrow-${index}`);
    }
  }

  figure(cell: Cell | null): Figure | undefined {
    return this.figures.get(cell?.id ?? "");
  }

  address(cell: Cell): Address | undefined {
    const [, list, index] = /^(states|transitions|arrow)-(\d+)$/.exec(cell.id) ?? [];
    return list ? [...this.level, list === "states" ? list : "transitions", Number(index)] : undefined;
  }

  items(): Item[] {
    const states = this.diagram.figures.flatMap(({ index, box, title, detail }) =>
      index === undefined ? [] : [{ address: [...this.level, "states", index], box, words: `${title}, ${detail}` }],
    );
    const labels = [...this.routes].map(([{ index, hint }, { label }]) => ({
      address: [...this.level, "transitions", index],
      box: label,
      words: hint,
    }));
    return [...states, ...labels];
  }

  decorate(): void {
    const idOf = (address: Address) =>
      startsWith(address, this.level) ? address.slice(this.level.length, this.level.length + 2).join("-") : "";
    const selected = new Set(store.selection.map(idOf));
    const marks = new Map<string, Mark[]>();
    for (const mark of store.marks) marks.set(idOf(mark.address), [...(marks.get(idOf(mark.address)) ?? []), mark]);
    for (const element of this.graph.container.querySelectorAll<SVGElement>("[data-cell-id]")) {
      const id = (element.dataset.cellId ?? "").replace("arrow", "transitions");
      const own = marks.get(id) ?? [];
      element.classList.toggle("selected", selected.has(id));
      for (const kind of KINDS) element.classList.toggle(`mark-${kind}`, own.some((mark) => mark.kind === kind));
      const hint = element.querySelector<SVGElement>(".hint");
      if (!hint) continue;
      hint.dataset.own ??= hint.textContent ?? "";
      const text = [hint.dataset.own, ...own.flatMap((mark) => mark.text ?? [])].join("\n");
      if (hint.textContent !== text) hint.textContent = text;
    }
  }

  private put(id: string, { x, y }: Box): void {
    const cell = this.graph.getCellById(id);
    if (cell.isNode()) cell.setPosition(x, y);
    this.sources.delete(id);
  }

  private route(arrows: Arrow[]): [Arrow, Route][] {
    for (const arrow of arrows) this.routes.delete(arrow);
    const boxes = this.diagram.figures.map(({ box }) => box);
    const labels = [...this.routes.values()].map(({ label }) => label);
    const found = route(arrows, boxes, labels).map((way, i): [Arrow, Route] => [arrows[i], way]);
    for (const [arrow, way] of found) this.routes.set(arrow, way);
    return found;
  }
}
