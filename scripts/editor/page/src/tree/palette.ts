// What can be added to a tree: kinds of node, the game's basic behaviours and the library's behaviours.
import { showPanel } from "../app";
import { fill, h, type Child } from "../dom";
import { store } from "../store";
import type { Node } from "../types";
import { blank, newNode } from "./edits";
import { family, icon } from "./words";

export interface Item {
  label: string;
  hint?: string;
  node: Node;
  /** It becomes the guard of a node, not a node beside it. */
  guards?: boolean;
}

const item = (label: string, hint: string | undefined, node: Node): Item => ({ label, hint, node });

function groups(): [string, Item[]][] {
  const message = store.model.messages.at(0)?.name ?? "?";
  const variable = store.behaviour?.variables.at(0)?.name ?? "?";
  const condition = newNode("condition", { when: "true" });
  return [
    ["Branches", [
      item("Sequence", "Runs its children in turn while they succeed", newNode("sequence")),
      item("Selector", "Tries its children in turn until one succeeds", newNode("selector")),
      item("Priority", "Runs the first child whose guard holds", newNode("priority")),
      item("Parallel", "Runs all its children at once", newNode("parallel")),
    ]],
    ["Tests", [
      { ...item("Guard", "Lets a node run only while a condition holds", condition), guards: true },
      item("Condition", "Succeeds if it holds, and otherwise fails", condition),
    ]],
    ["Basic behaviours", store.model.actions.map(({ name, description }) => item(name, description, newNode("action", { action: name })))],
    ["Decorators", [
      item("Invert", "Swaps success and failure", newNode("map", { success: "failure", failure: "success" })),
      item("Always", "Succeeds however its child ends", newNode("map", { success: "success", failure: "success" })),
      item("Loop", "Runs its child again and again", newNode("loop")),
      item("Retry", "Runs its child until it succeeds", newNode("loop", { stop: "success", times: 3 })),
      item("Timeout", "Fails if its child takes too long", newNode("timeout", { duration: 1000 })),
      item("Cooldown", "Rests its child after it ends", newNode("cooldown", { duration: 1000 })),
      item("Limit", "Lets its child start only so many times", newNode("limit", { times: 1 })),
      item("Scope", "Gives its child copies of the variables", newNode("scope", { outputs: [] })),
    ]],
    ["Other leaves", [
      item("Wait", "Succeeds after a time", newNode("wait", { duration: 1000 })),
      item("Result", "Returns a fixed status", newNode("result", { status: "success" })),
      item("Set", "Assigns a variable", newNode("set", { variable, value: 0 })),
      item("Send", "Posts a message to the team", newNode("send", { message })),
      item("Receive", "Takes a message, or fails", newNode("receive", { message })),
      item("Machine", "Runs a state machine drawn inside it", newNode("machine", { states: [], transitions: [] })),
      item("Anything", "Keeps a place for suggestions to fill", blank()),
    ]],
    ["Library", store.usable.map((name) => item(name, undefined, newNode("use", { use: name })))],
  ];
}

const MOST_SHOWN = 100;

export function palette(on: { choose(item: Item): void; press(item: Item, event: PointerEvent): void }) {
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
      h("span", { class: `tree-icon tree-${family(one.node)}` }, one.guards ? "if" : icon(one.node)),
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
  draw();
  return {
    element: h("div", { class: "tree-palette", role: "group", "aria-label": "Palette", onkeydown: step }, filter, list),
    focus: () => filter.select(),
    stops: (["model", "library", "view", "level"] as const).map((topic) => store.on(topic, draw)),
  };
}
