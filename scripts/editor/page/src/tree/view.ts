// The open tree on an X6 graph: its cells, their marks and selection, and the viewport.
import { Edge, Graph, Node as Cell } from "@antv/x6";
import { nearest } from "../picture";
import { placed, render, shape, text, tooltip, type Shape } from "../picture/shapes";
import { sameAddress, startsWith, store } from "../store";
import type { Address, Node } from "../types";
import type { Commands } from "./commands";
import { blank, Tree } from "./edits";
import { below, branch, layOutTree, type Placed } from "./layout";
import { plainGuard, title } from "./words";

const PADDING = 36;
/** Below this, names cannot be read, so only an explicit fit goes further. */
const READABLE = 0.65;

const key = (address: Address): string => address.join("/");
const size = (node: Node): number => [...new Tree(node, []).walk()].filter(({ address }) => address.at(-1) !== "guard").length;

export class View {
  readonly graph: Graph;
  /** The nodes in view, parents first. */
  nodes: Placed[] = [];
  private elements = new Map<string, Element>();
  private turn = 0;
  /** Until the user pans or zooms, the view follows the tree's size. */
  private steered = false;
  private resizes: ResizeObserver;

  constructor(
    private readonly surface: HTMLElement,
    private readonly commands: Commands,
  ) {
    const container = surface.appendChild(document.createElement("div"));
    this.graph = new Graph({
      container,
      width: surface.clientWidth,
      height: surface.clientHeight,
      async: false,
      interacting: false,
      preventDefaultMouseDown: false,
      scaling: { min: 0.1, max: 3 },
      panning: { enabled: true, eventTypes: ["leftMouseDown", "mouseWheel"] },
      mousewheel: { enabled: true, modifiers: ["ctrl", "meta"], factor: 1.1 },
    });
    this.graph.on("translate", () => (this.steered = true));
    this.resizes = new ResizeObserver(() => {
      if (!surface.clientWidth) return;
      this.graph.resize(surface.clientWidth, surface.clientHeight);
      if (!this.steered) this.fit(READABLE);
    });
    this.resizes.observe(surface);
  }

  dispose(): void {
    this.turn++;
    this.resizes.disconnect();
    this.graph.dispose();
  }

  isFolded(address: Address): boolean {
    return this.commands.folded.some((other) => sameAddress(other, address));
  }

  find(address: Address): Placed | undefined {
    return this.nodes.find((one) => sameAddress(one.address, address));
  }

  /** The node that an element of the drawing belongs to. */
  owner(target: EventTarget | null): Placed | undefined {
    return this.nodes.find(({ address }) => this.elements.get(key(address))?.contains(target as Element));
  }

  toggle(one: Placed): void {
    const { commands } = this;
    if (!below(one.node, one.address).length) return;
    const others = commands.folded.filter((address) => !sameAddress(address, one.address));
    commands.folded = this.isFolded(one.address) ? others : [...others, one.address];
    store.selection = [one.address];
    void this.draw(one.address);
  }

  /** Lays the tree out again, leaving the node at `anchor` where it is on the screen. */
  async draw(anchor = this.commands.root): Promise<void> {
    const turn = ++this.turn;
    const { root } = this.commands;
    const nodes = await layOutTree(this.commands.node(root) ?? blank(), root, { folded: (address) => this.isFolded(address) });
    if (turn !== this.turn) return;
    const before = this.find(anchor);
    this.nodes = nodes;
    const cells = nodes.map((one) => new Cell({ x: one.x, y: one.y, width: one.width, height: one.height, zIndex: 1, markup: this.markup(one) }));
    this.graph.resetCells([...nodes.flatMap((one) => (one.parent ? line(one.parent, one) : [])), ...cells]);
    this.elements = new Map([...this.surface.querySelectorAll("[data-address]")].map((element) => [element.getAttribute("data-address") ?? "", element]));
    const after = this.find(anchor);
    if (!this.steered) this.fit(READABLE);
    else if (before && after) this.graph.translateBy(0, (before.y - after.y) * this.graph.zoom());
    this.showMarks();
    this.showSelection();
  }

  private markup(one: Placed): Shape[] {
    const { node, address, width, height, waist } = one;
    const [folds, folded] = [below(node, address).length > 0, this.isFolded(address)];
    const count = folded ? `+${size(node) - 1}` : "−";
    const breadth = folded ? 10 + 7 * count.length : 16;
    const knob = placed(
      folded ? "tree-fold tree-folded" : "tree-fold",
      { x: width - 7, y: waist },
      tooltip(folded ? "Expand" : "Collapse"),
      shape("rect", "", { y: -8, width: breadth, height: 16, rx: 8 }),
      text("", breadth / 2, 4, count),
    );
    const guard = plainGuard(node);
    const attrs = {
      id: `node-${address.join("-")}`,
      "data-address": key(address),
      role: "treeitem",
      "aria-label": guard ? `${title(node)} if ${guard}` : title(node),
      "aria-level": address.slice(this.commands.root.length).filter((step) => typeof step === "string").length + 1,
      ...(folds && { "aria-expanded": String(!folded) }),
    };
    const ring = shape("rect", "tree-ring", { x: -3, y: -3, width: width + 6, height: height + 6, rx: 10 });
    return [shape("g", "tree-node", attrs, ring, ...one.shapes, ...(folds ? [knob] : []))];
  }

  showMarks(): void {
    for (const element of this.elements.values()) element.setAttribute("class", "tree-node");
    for (const flag of this.surface.querySelectorAll(".tree-flag")) flag.remove();
    const notes = new Map<Element, string[]>();
    for (const { address, kind, text } of store.marks) {
      const element = nearest(this.elements, address);
      element?.classList.add(`pic-${kind}`);
      if (element && text) notes.set(element, [...(notes.get(element) ?? []), text]);
    }
    for (const [element, texts] of notes) {
      element.append(render(shape("g", "tree-flag", {}, tooltip(texts.join("\n")), shape("circle", "", { r: 7 }), text("", 0, 4, "!"))));
    }
  }

  showSelection(): void {
    const { commands, graph } = this;
    const hides = (fold: Address) =>
      store.selection.some((address) => address[fold.length] === "children" && startsWith(address, fold));
    if (commands.folded.some(hides)) {
      commands.folded = commands.folded.filter((fold) => !hides(fold));
      return void this.draw();
    }
    const chosen = store.selection.map((address) => nearest(this.elements, address));
    for (const element of this.elements.values()) element.setAttribute("aria-selected", String(chosen.includes(element)));
    this.surface.setAttribute("aria-activedescendant", chosen.at(-1)?.id ?? "");
    const last = chosen.at(-1)?.getBoundingClientRect();
    if (!last) return;
    const frame = this.surface.getBoundingClientRect();
    const shift = (before: number, after: number) => (before > 0 ? before + PADDING : after < 0 ? after - PADDING : 0);
    const [dx, dy] = [shift(frame.left - last.left, frame.right - last.right), shift(frame.top - last.top, frame.bottom - last.bottom)];
    if (dx || dy) graph.translateBy(dx, dy);
  }

  /** Shows the whole tree or, if that takes a scale under `least`, the part around its root. */
  fit(least = 0.1): void {
    const root = this.nodes.at(0);
    if (!root) return;
    const { clientWidth, clientHeight } = this.surface;
    const width = Math.max(...this.nodes.map((one) => one.x + one.width));
    const height = Math.max(...this.nodes.map((one) => one.y + one.height));
    const scale = Math.max(least, Math.min(1, (clientWidth - 2 * PADDING) / width, (clientHeight - 2 * PADDING) / height));
    const spare = clientHeight - height * scale;
    const top = spare >= 0 ? spare / 2 : Math.min(PADDING, Math.max(spare - PADDING, clientHeight / 2 - root.y * scale));
    this.graph.scale(scale, scale);
    this.graph.translate(Math.max(PADDING, Math.min(2 * PADDING, (clientWidth - width * scale) / 2)), top);
    this.steered = false;
  }
}

function line(parent: Placed, child: Placed): Edge {
  const [source, first, second, target] = branch(parent, child);
  return new Edge({
    source,
    target,
    vertices: [first, second],
    zIndex: 0,
    markup: [{ tagName: "path", selector: "line", className: "pic-line" }],
    attrs: { line: { connection: true } },
  });
}
