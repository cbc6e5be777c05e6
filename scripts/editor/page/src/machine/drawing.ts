// Keeps an X6 graph in step with a diagram, and shows the selection and the marks on it.
import type { Cell, Graph } from "@antv/x6";
import { sameAddress, startsWith, store } from "../store";
import type { Address, Mark } from "../types";
import { arrowCell, arrowShapes, bendArrow, figureCell, GRIPS, gripsCell, labelCell, moveNode } from "./cells";
import type { Arrow, Diagram, Figure } from "./diagram";
import { selected } from "./edits";
import type { Box } from "./geometry";
import { lift, type Lift } from "./lift";
import { route, type Route } from "./routing";

/** A state, or the label of a transition: what can be pointed at. */
export interface Item {
  address: Address;
  box: Box;
  words: string;
}

/** The index of the item that was selected last, or -1. */
export const current = (items: Item[]): number => items.findIndex(({ address }) => sameAddress(address, store.selection.at(-1) ?? []));

const figureId = ({ index }: Figure, place: number): string => (index === undefined ? `outside-${place}` : `states-${index}`);

const KINDS: Mark["kind"][] = ["match", "adapt", "warning", "error", "active"];

export class Drawing {
  diagram: Diagram = { figures: [], arrows: [] };
  private routes = new Map<Arrow, Route>();
  private figures = new Map<string, Figure>();
  /** What each cell was made from, so that an edit replaces only the cells that it changes. */
  private sources = new Map<string, string>();
  private lifted: Lift | undefined;

  constructor(
    private graph: Graph,
    private level: Address,
  ) {}

  show(diagram: Diagram): void {
    const { graph } = this;
    this.drop();
    this.diagram = diagram;
    this.figures = new Map(diagram.figures.map((figure, place) => [figureId(figure, place), figure]));
    this.routes.clear();
    const wanted = new Map<string, [unknown, () => Cell]>();
    for (const [id, figure] of this.figures) {
      const { state, ...looks } = figure;
      wanted.set(id, [[looks, state?.initial, state?.final, state?.name, state?.description], () => figureCell(graph, id, figure)]);
    }
    for (const [arrow, way] of this.route(diagram.arrows)) {
      const { index, lines, order, hint } = arrow;
      wanted.set(`arrow-${index}`, [arrowShapes(way), () => arrowCell(graph, `arrow-${index}`, way)]);
      wanted.set(`transitions-${index}`, [[way.label, lines, order, hint], () => labelCell(graph, `transitions-${index}`, arrow, way)]);
    }
    const sources = new Map([...wanted].map(([id, [source]]) => [id, JSON.stringify(source)]));
    const stale = (id: string) => !sources.has(id) || sources.get(id) !== this.sources.get(id);
    graph.removeCells(graph.getCells().filter((cell) => stale(cell.id)));
    graph.addCell([...wanted].filter(([id]) => stale(id)).map(([, [, make]]) => make()));
    this.sources = sources;
    this.decorate();
  }

  /** Readies figures to be shifted many times, until `drop`. */
  lift(moved: Figure[]): void {
    const figures = [...this.figures].flatMap(([id, figure]) => (moved.includes(figure) ? [id] : []));
    const arrows = this.arrowsAt(moved).flatMap(({ index }) => [`arrow-${index}`, `transitions-${index}`]);
    this.lifted ??= lift(this.graph, new Set([...figures, ...arrows]));
  }

  drop(): void {
    this.lifted?.drop();
    this.lifted = undefined;
  }

  /** Moves figures during a drag. Only their own arrows are routed again. */
  shift(moved: Figure[], dx: number, dy: number): void {
    for (const [id, figure] of this.figures) {
      if (!moved.includes(figure)) continue;
      figure.box.x += dx;
      figure.box.y += dy;
      this.put(id, figure.box);
    }
    this.lifted?.align();
    for (const [{ index }, way] of this.route(this.arrowsAt(moved))) {
      this.put(`transitions-${index}`, way.label);
      bendArrow(this.graph, `arrow-${index}`, way);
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
    const labels = this.diagram.arrows.map((arrow) => ({
      address: [...this.level, "transitions", arrow.index],
      box: (this.routes.get(arrow) as Route).label,
      words: arrow.hint,
    }));
    return [...states, ...labels];
  }

  /** The transition whose ends can be dragged: the selected one, if nothing else is. */
  gripped(): { index: number; route: Route } | undefined {
    const [index] = selected("transitions");
    const route = store.selection.length === 1 ? this.routes.get(this.diagram.arrows[index]) : undefined;
    return route && { index, route };
  }

  showGrips(): void {
    const gripped = this.gripped();
    this.graph.removeCell(GRIPS);
    if (gripped) this.graph.addNode(gripsCell(this.graph, gripped.route, this.diagram.figures));
  }

  /** Lights up an arrow and its label together, given either. */
  hover(cell: Cell, on: boolean): void {
    const index = /^(?:transitions|arrow)-(\d+)$/.exec(cell.id)?.[1];
    if (index === undefined) return;
    for (const id of [`arrow-${index}`, `transitions-${index}`]) this.graph.findViewByCell(id)?.container.classList.toggle("hovered", on);
  }

  decorate(): void {
    const idOf = (address: Address) =>
      startsWith(address, this.level) ? address.slice(this.level.length, this.level.length + 2).join("-") : "";
    const chosen = new Set(store.selection.map(idOf));
    const marks = new Map<string, Mark[]>();
    for (const mark of store.marks) marks.set(idOf(mark.address), [...(marks.get(idOf(mark.address)) ?? []), mark]);
    for (const element of this.graph.container.querySelectorAll<SVGElement>("[data-cell-id]")) {
      const id = (element.dataset.cellId ?? "").replace("arrow", "transitions");
      const own = marks.get(id) ?? [];
      element.classList.toggle("selected", chosen.has(id));
      for (const kind of KINDS) element.classList.toggle(`mark-${kind}`, own.some((mark) => mark.kind === kind));
      const hint = element.querySelector<SVGElement>("title");
      if (!hint) continue;
      hint.dataset.own ??= hint.textContent ?? "";
      const text = [hint.dataset.own, ...own.flatMap((mark) => mark.text ?? [])].join("\n");
      if (hint.textContent !== text) hint.textContent = text;
    }
  }

  private arrowsAt(figures: Figure[]): Arrow[] {
    return this.diagram.arrows.filter(({ source, target }) => figures.includes(source) || figures.includes(target));
  }

  private put(id: string, box: Box): void {
    const cell = this.graph.getCellById(id);
    if (cell.isNode()) moveNode(cell, box);
    this.sources.delete(id);
  }

  private route(arrows: Arrow[]): [Arrow, Route][] {
    route(arrows, this.diagram.figures.map(({ box }) => box), this.routes);
    return arrows.map((arrow) => [arrow, this.routes.get(arrow) as Route]);
  }
}
