// What can be added to a tree: kinds of node, the game's basic behaviours and the library's behaviours.
import { showPanel } from "../app";
import { fill, h, type Child } from "../dom";
import { samples } from "../schema";
import { store } from "../store";
import type { Node, Sample } from "../types";
import { blank, newNode } from "./edits";
import { ownFields } from "./fields";
import { family, icon } from "./words";

export interface Item {
  label: string;
  hint?: string;
  node: Node;
  /** It becomes the guard of a node, not a node beside it. */
  guards?: boolean;
}

const item = (label: string, hint: string | undefined, node: Node): Item => ({ label, hint, node });

/** A node that must name a message or a variable starts with the first that there is. */
function sampled({ label, hint, node }: Sample): Item {
  const declared: Record<string, { name: string }[] | undefined> = { message: store.model.messages, variable: store.behaviour?.variables };
  const made = newNode(node.kind, node);
  for (const { name, names = "", required } of ownFields(node.kind)) {
    const first = declared[names]?.at(0);
    if (required && first) Object.assign(made, { [name]: first.name });
  }
  return item(label, hint, made);
}

function groups(): [string, Item[]][] {
  const all = samples.map(sampled);
  const of = (...families: string[]) => all.filter(({ node }) => families.includes(family(node)));
  const guard = item("Guard", "Lets a node run only while a condition holds", newNode("condition", { when: "true" }));
  return [
    ["Branches", of("branch")],
    ["Tests", [{ ...guard, guards: true }, ...of("condition")]],
    ["Basic behaviours", store.model.actions.map(({ name, description }) => item(name, description, newNode("action", { action: name })))],
    ["Decorators", of("decorator")],
    ["Other leaves", [...of("action", "holder"), item("Anything", "Keeps a place for suggestions to fill", blank())]],
    ["Library", store.usable.map((name) => item(name, undefined, newNode("use", { use: name })))],
  ];
}

const MOST_SHOWN = 100;

export function palette(closed: AbortSignal, on: { choose(item: Item): void; press(item: Item, event: PointerEvent): void }) {
  const list = h("div", { class: "tree-items" });
  const noActions = [
    h("h3", {}, "Basic behaviours"),
    h("button", { class: "quiet tree-link", onclick: () => showPanel("model") }, "None yet: add some…"),
  ];
  const filter = h("input", {
    type: "search",
    placeholder: "Find a node",
    "aria-label": "Find a node to add",
    oninput: () => draw(),
    onkeydown: (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      list.querySelector("button")?.click();
      filter.value = "";
      draw();
    },
  });
  const button = (one: Item) =>
    h(
      "button",
      {
        class: "quiet",
        title: one.hint || one.label,
        "aria-label": `Add ${one.label}`,
        onclick: () => on.choose(one),
        onpointerdown: (event) => on.press(one, event),
      },
      h("span", { class: `tree-icon pic-badge pic-${family(one.node)}` }, one.guards ? "if" : icon(one.node)),
      h("span", {}, one.label),
    );
  function step(event: KeyboardEvent): void {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    const stops: HTMLElement[] = [filter, ...list.querySelectorAll("button")];
    stops[stops.indexOf(event.target as HTMLElement) + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  }
  function draw(): void {
    const words = filter.value.trim().toLowerCase();
    const sections = groups().flatMap(([name, items]): Child[] => {
      const found = items.filter(({ label }) => label.toLowerCase().includes(words));
      if (name === "Basic behaviours" && !items.length && !words) return noActions;
      const more = found.length > MOST_SHOWN && h("p", { class: "muted" }, `${found.length - MOST_SHOWN} more: type a name`);
      return found.length ? [h("h3", {}, name), found.slice(0, MOST_SHOWN).map(button), more] : [];
    });
    fill(list, sections.length ? sections : h("p", { class: "muted" }, "Nothing has that name."));
  }
  store.on(["model", "library", "view", "level"], draw, closed);
  draw();
  return {
    element: h("div", { class: "tree-palette", role: "group", "aria-label": "Palette", onkeydown: step }, filter, list),
    focus: () => filter.select(),
  };
}
