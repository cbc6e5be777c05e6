// The open tree on an X6 graph: its cards, their marks and selection, and the viewport. X6 only pans and zooms it.
import type { Graph } from "@antv/x6";
import { graphIn } from "../canvas";
import { nearest } from "../picture";
import { placed, render, shape, text, tooltip, type Shape } from "../picture/shapes";
import { at, sameAddress, store } from "../store";
import type { Address, Node } from "../types";
import { rootAddress, rootNode } from "./commands";
import { Tree } from "./edits";
import { isFolded, setFolded } from "./folds";
import { below, branch, extent, layOutTree, type Placed } from "./layout";
import { plainGuard, title } from "./words";

const PADDING = 36;
/** Clears the buttons above the tree, and the advice under it. */
const HEADROOM = 60;
/** Below this, names cannot be read, so only an explicit fit goes further. */
const READABLE = 0.65;

const key = (address: Address): string => address.join("/");
const size = (node: Node): number => [...new Tree(node, []).walk()].filter(({ address }) => address.at(-1) !== "guard").length;

export class View {
  readonly graph: Graph;
  /** The nodes in view, parents first. */
  nodes: Placed[] = [];
  private elements = new Map<string, Element>();
  /** The line that leads to each of those. */
  private lines = new Map<Element, Element>();
  /** The innermost active node, which is brought into view when it changes. */
  private followed = "";
  private turn = 0;
  /** Until the user pans or zooms, the view follows the tree's size. */
  private steered = false;

  constructor(
    readonly surface: HTMLElement,
    closed: AbortSignal,
    /** Called when the nodes, their marks or the selection have been drawn. */
    private readonly shown: () => void,
  ) {
    const resized = () => {
      if (!this.steered) this.fit(READABLE);
      this.bringIntoView(nearest(this.elements, store.selection.at(-1) ?? []));
    };
    this.graph = graphIn(surface, closed, resized, {
      container: surface.appendChild(document.createElement("div")),
      preventDefaultMouseDown: false,
      scaling: { min: 0.1, max: 3 },
      guard: ({ target }) => Boolean((target as Element).closest(".tree-node")), // or X6 would take a card for the background
    });
    this.graph.on("translate", () => (this.steered = true));
    closed.addEventListener("abort", () => this.turn++);
  }

  find(address: Address): Placed | undefined {
    return this.nodes.find((one) => sameAddress(one.address, address));
  }

  /** The node selected last. */
  current(): Placed | undefined {
    return this.find(store.selection.at(-1) ?? []);
  }

  /** The node that an element of the drawing belongs to. */
  owner(target: EventTarget | null): Placed | undefined {
    return this.nodes.find(({ address }) => this.elements.get(key(address))?.contains(target as Element));
  }

  toggle(one: Placed): void {
    if (!below(one.node, one.address).length) return;
    setFolded(one.node, !isFolded(one.node));
    store.selection = [one.address];
    void this.draw(one.address);
  }

  /** Expands everything or, if nothing in view is collapsed, collapses the root's children. */
  toggleAll(): void {
    const root = this.nodes.at(0);
    if (!root) return;
    const collapse = !this.nodes.some(({ node }) => isFolded(node));
    for (const { node, address, parent } of new Tree(root.node, root.address).walk()) {
      setFolded(node, collapse && parent === root.node && below(node, address).length > 0);
    }
    if (collapse) store.selection = [];
    this.steered = false;
    void this.draw();
  }

  /** Lays the tree out again, leaving the node at `anchor` where it is on the screen. */
  async draw(anchor = rootAddress()): Promise<void> {
    const turn = ++this.turn;
    const nodes = await layOutTree(rootNode(), rootAddress(), { folded: isFolded });
    if (turn !== this.turn) return;
    const before = this.find(anchor);
    this.nodes = nodes;
    const cards = nodes.map((one) => render(this.markup(one)));
    this.elements = new Map(nodes.map(({ address }, i) => [key(address), cards[i]]));
    this.lines = new Map(nodes.flatMap((one, i) => branch(one).map((line) => [cards[i], render(line)] as const)));
    this.graph.view.stage.replaceChildren(...this.lines.values(), ...cards);
    const after = this.find(anchor);
    if (!this.steered) this.fit(READABLE);
    else if (before && after) this.graph.translateBy(0, (before.y - after.y) * this.graph.zoom());
    this.showMarks();
    this.showSelection();
  }

  private markup(one: Placed): Shape {
    const { node, address, x, y, width, height, waist } = one;
    const folds = below(node, address).length > 0;
    const folded = folds && isFolded(node);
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
      transform: `translate(${x} ${y})`,
      role: "treeitem",
      "aria-label": guard ? `${title(node)} if ${guard}` : title(node),
      "aria-level": address.slice(rootAddress().length).filter((step) => typeof step === "string").length + 1,
      ...(folds && { "aria-expanded": String(!folded) }),
    };
    const ring = shape("rect", "tree-ring", { x: -3, y: -3, width: width + 6, height: height + 6, rx: 10 });
    return shape("g", "tree-node", attrs, ring, ...one.shapes, ...(folds ? [knob] : []));
  }

  showMarks(): void {
    for (const element of this.elements.values()) element.setAttribute("class", "tree-node");
    for (const flag of this.surface.querySelectorAll(".tree-flag")) flag.remove();
    const notes = new Map<Element, string[]>();
    for (const { address, kind, text } of store.marks) {
      const element = nearest(this.elements, address);
      element?.classList.add(`mark-${kind}`);
      if (element && text) notes.set(element, [...(notes.get(element) ?? []), text]);
    }
    for (const [element, texts] of notes) {
      element.append(render(shape("g", "tree-flag", {}, tooltip(texts.join("\n")), shape("circle", "", { r: 7 }), text("", 0, 4, "!"))));
    }
    for (const [end, line] of this.lines) {
      const lit = line.classList.toggle("mark-active", end.classList.contains("mark-active"));
      // Siblings share a stretch of line, and the lit one must lie on top.
      if (lit) this.surface.querySelector(".tree-node")?.before(line);
    }
    const active = [...this.elements.values()].findLast((element) => element.classList.contains("mark-active"));
    if (active && active.id !== this.followed) this.bringIntoView(active);
    this.followed = active?.id ?? "";
    this.shown();
  }

  showSelection(): void {
    const holders = store.selection.flatMap((address) =>
      address.flatMap((step, i) => (step === "children" ? (at<Node>(store.behaviour, address.slice(0, i)) ?? []) : [])),
    );
    if (holders.some(isFolded)) {
      for (const node of holders) setFolded(node, false);
      return void this.draw();
    }
    const chosen = store.selection.map((address) => nearest(this.elements, address));
    for (const element of this.elements.values()) element.setAttribute("aria-selected", String(chosen.includes(element)));
    this.surface.setAttribute("aria-activedescendant", chosen.at(-1)?.id ?? "");
    this.bringIntoView(chosen.at(-1));
    this.shown();
  }

  private bringIntoView(element?: Element): void {
    if (!element || !this.surface.clientWidth) return;
    const [last, frame] = [element.getBoundingClientRect(), this.surface.getBoundingClientRect()];
    const shift = (before: number, after: number) => (before > 0 ? before + PADDING : after < 0 ? after - PADDING : 0);
    const [dx, dy] = [shift(frame.left - last.left, frame.right - last.right), shift(frame.top + HEADROOM - last.top - 10, frame.bottom - last.bottom)];
    if (dx || dy) this.graph.translateBy(dx, dy);
  }

  /** Shows the whole tree or, if that takes a scale under `least`, the part around its root. */
  fit(least = 0.1): void {
    const root = this.nodes.at(0);
    if (!root) return;
    const { clientWidth, clientHeight } = this.surface;
    const { width, height } = extent(this.nodes);
    const scale = Math.max(least, Math.min(1, (clientWidth - 2 * PADDING) / width, (clientHeight - HEADROOM - PADDING) / height));
    const spare = clientHeight - height * scale;
    // A tree that is too tall starts from its first branch, as far as its root stays in view.
    const top = Math.min(Math.max(HEADROOM, spare / 2), clientHeight - PADDING - (root.y + root.height) * scale);
    this.graph.scale(scale, scale);
    this.graph.translate(Math.max(PADDING, Math.min(2 * PADDING, (clientWidth - width * scale) / 2)), top);
    this.steered = false;
  }
}
