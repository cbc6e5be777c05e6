// The keys of the tree canvas. Those that every canvas has are the page's.
import type { Help } from "../canvas";
import { sameAddress, store } from "../store";
import * as commands from "./commands";
import type { Placed } from "./layout";
import type { View } from "./view";

const WAYS: Partial<Record<string, "up" | "down" | "out" | "in">> = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "out", ArrowRight: "in" };

function neighbour(nodes: Placed[], one: Placed, way: string): Placed | undefined {
  if (way === "out") return one.parent;
  if (way === "in") return nodes.find(({ parent }) => parent === one);
  const depth = (node: Placed): number => (node.parent ? depth(node.parent) + 1 : 0);
  const column = nodes.filter((other) => depth(other) === depth(one));
  return column[column.indexOf(one) + (way === "up" ? -1 : 1)];
}

/** Returns whether the key was one of ours. */
export function handleKey(event: KeyboardEvent, view: View, findNode: () => void): boolean {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const one = view.current();
  const way = WAYS[key];
  if (event.ctrlKey || event.metaKey) {
    if (key === "a") store.selection = view.nodes.map(({ address }) => address).reverse();
    return key === "a";
  }
  if (way && event.altKey) {
    commands.nudge(way);
  } else if (way) {
    const next = one ? neighbour(view.nodes, one, way) : view.nodes.at(0);
    const kept = event.shiftKey ? store.selection : [];
    if (next) store.selection = [...kept.filter((address) => !sameAddress(address, next.address)), next.address];
    else if (one && way === "in") view.toggle(one);
  } else if (key === "a") findNode();
  else if (key === " " && event.shiftKey) view.toggleAll();
  else if (!one) return false;
  else if (key === "Escape") store.selection = [];
  else if (key === " ") view.toggle(one);
  else if (key === "g") commands.guard(one.address);
  else if (key === "F2") void commands.rename(one.address);
  else return key === "Enter" && commands.open(one.address);
  return true;
}

export const help: Help = {
  title: "Trees",
  keys: [
    ["Add a node", "A"],
    ["Select", "Arrows"],
    ["Select more", "Shift+Arrows"],
    ["Select all", "Ctrl+A"],
    ["Move", "Alt+Arrows"],
    ["Set the guard", "G"],
    ["Rename", "F2"],
    ["Collapse or expand", "Space"],
    ["Collapse or expand all", "Shift+Space"],
    ["Open", "Enter"],
  ],
};
