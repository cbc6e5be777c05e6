// The buttons above the tree, and the line of advice under it.
import { tool } from "../canvas";
import { fill, h } from "../dom";
import { sameAddress, store } from "../store";
import * as commands from "./commands";
import { hasRoom } from "./edits";
import { isFolded } from "./folds";
import { below, type Placed } from "./layout";
import type { View } from "./view";

/** In a larger tree, a beginner's advice would only cover nodes. */
const FEW = 8;

function advice({ nodes }: View, one?: Placed): string {
  if (store.selection.length > 1) return `${store.selection.length} selected`;
  const findings = store.marks.filter(({ address, text }) => text && one && [one.address, [...one.address, "guard"]].some((own) => sameAddress(own, address)));
  if (findings.length) return findings.map(({ text }) => text).join("; ");
  if (nodes.length === 1 && !isFolded(nodes[0].node) && hasRoom(nodes[0].node)) return "Drag a node here from the palette, or click it there.";
  return nodes.length < FEW ? "Children run from the top down. Drag nodes to move them." : "";
}

export function tools(view: View) {
  const chosen = () => (view.current() ?? view.nodes[0]).address;
  const guard = tool("Set guard", "G", () => commands.guard(chosen()));
  const open = tool("Open", "Enter", () => commands.open(chosen()));
  const fold = tool("Collapse or expand all", "Shift+Space", () => view.toggleAll());
  const status = h("p", { class: "canvas-status tree-status", role: "status" });
  function update(): void {
    const one = store.selection.length === 1 ? view.current() : undefined;
    guard.disabled = !one;
    open.disabled = one?.node.kind !== "machine" && !one?.node.use;
    fold.disabled = !view.nodes.some(({ node, address, parent }) => (parent ? below(node, address).length : isFolded(node)));
    fill(fold, view.nodes.some(({ node }) => isFolded(node)) ? "Expand all" : "Collapse all");
    status.textContent = advice(view, one);
  }
  return { elements: [h("div", { class: "canvas-tools tree-tools", role: "group", "aria-label": "Tree" }, guard, open, fold), status], update };
}
