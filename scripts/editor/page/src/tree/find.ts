// Finding nodes by what they say, folded away or not.
import { h } from "../dom";
import { iconButton } from "../icons";
import { sameAddress } from "../store";
import { key, type Item } from "./items";
import type { View } from "./view";
import { details, plainGuard, title } from "./words";

function wordsOf({ node }: Item): string {
  const notes = Object.values(node.notes ?? {});
  return [title(node), node.kind, plainGuard(node), ...details(node), node.description, node.disabled && "disabled", ...notes].filter(Boolean).join("\n").toLowerCase();
}

export function finder(view: View) {
  const count = h("span", { class: "muted", role: "status" });
  const field = h("input", { "aria-label": "Find in the tree", placeholder: "Find in the tree", spellcheck: false, oninput: () => step(0) });
  const onkeydown = (event: KeyboardEvent) => {
    if (event.key === "Escape") close();
    else if (event.target === field && ["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) step(event.shiftKey || event.key === "ArrowUp" ? -1 : 1);
    else return;
    event.preventDefault();
  };
  const buttons = [iconButton("up", "Previous match", () => step(-1)), iconButton("down", "Next match", () => step(1)), iconButton("close", "Close the search", close)];
  const element = h("div", { class: "tree-find", role: "search", hidden: true, onkeydown }, field, count, buttons);

  function search(): { all: Item[]; hits: Item[]; here: number } {
    const words = element.hidden ? [] : field.value.toLowerCase().split(/\s+/).filter(Boolean);
    const [all, current] = [words.length ? view.all() : [], view.current()?.address ?? []];
    const hits = all.filter((item) => words.every((word) => wordsOf(item).includes(word)));
    return { all, hits, here: all.findIndex(({ address }) => sameAddress(address, current)) };
  }

  /** Goes to the next hit or the one before. With 0 it stays on the selected node, if that is one. */
  function step(way: -1 | 0 | 1): void {
    const { all, hits, here } = search();
    const next = way < 0 ? (hits.findLast((hit) => all.indexOf(hit) < here) ?? hits.at(-1)) : (hits.find((hit) => all.indexOf(hit) >= here + way) ?? hits.at(0));
    if (next) view.go(next);
    update();
  }

  function update(): void {
    const { all, hits, here } = search();
    const [found, position] = [new Set(hits.map(({ address }) => key(address))), hits.indexOf(all[here]) + 1];
    for (const one of view.nodes) view.elementOf(one)?.classList.toggle("is-found", found.has(key(one.address)));
    count.textContent = !all.length ? "" : position ? `${position} of ${hits.length}` : `${hits.length || "None"} found`;
  }

  function close(): void {
    element.hidden = true;
    update();
    view.surface.focus({ preventScroll: true });
  }

  view.onShown(() => element.hidden || update());
  return { element, open: () => ((element.hidden = false), field.focus(), field.select(), update()) };
}
