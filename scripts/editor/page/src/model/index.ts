// The game model's page: a list of the declarations of one kind, and the form of the one chosen.
import { ask, registerPanel, toast } from "../app";
import { h } from "../dom";
import { model } from "../inspector/cursor";
import { box, button, type Content, description, form, note } from "../inspector/form";
import { store } from "../store";
import { KINDS } from "./kinds";
import { remove, rename } from "./maintain";
import "./model.css";

interface Entry {
  name: string;
  description?: string;
}

let kind = KINDS[0];
let index = 0;
let redraw = () => {};

const entries = () => model.at<Entry[]>([kind.list]);

function show(position: number, list = kind): void {
  [index, kind] = [position, list];
  redraw();
}

async function add(): Promise<void> {
  const name = await ask(`Name of the new ${kind.noun}`);
  if (!name) return;
  const taken = entries().value.findIndex((entry) => entry.name === name);
  if (taken >= 0) toast(`There is a ${kind.noun} '${name}' already`, "error");
  else entries().edit(`Add ${kind.noun}`, (list) => list.push({ ...structuredClone(kind.blank), name }));
  show(taken >= 0 ? taken : entries().value.length - 1);
}

function kindTabs(): Content[] {
  const tabs = KINDS.map((each) => h("button", { role: "tab", "aria-selected": each === kind, onclick: () => show(0, each) }, each.title));
  return [h("div", { class: "tabs", role: "tablist", "aria-label": "Declarations" }, tabs)];
}

function list(): Content[] {
  index = Math.max(0, Math.min(index, entries().value.length - 1));
  const choice = ({ name }: Entry, position: number) =>
    h("button", { class: "quiet", title: name, "aria-current": position === index, onclick: () => show(position) }, name);
  return [button(`New ${kind.noun}`, () => void add()), box("model-names", ...entries().value.map(choice))];
}

function details(): Content[] {
  const entry = entries().to(index);
  if (!entry.value) return [note(`The game model has no ${kind.title.toLowerCase()} yet. Add one with “New ${kind.noun}”.`)];
  const { name } = entry.value;
  return [
    box(
      "row",
      h("h3", {}, name),
      button("Rename", () => void rename(kind, name), `Rename ${kind.noun}`),
      button("Delete", () => void remove(kind, name), `Delete ${kind.noun}`),
    ),
    description(entry),
    ...kind.fields(entry.at([]), redraw),
  ];
}

registerPanel({
  id: "model",
  title: "Game model",
  area: "page",
  mount(element) {
    const parts = Object.entries({ kinds: kindTabs, list, entry: details });
    const draws = parts.map(([name, build]) => form(element.appendChild(box(`model-${name}`)), () => (element.checkVisibility() ? build() : [])));
    redraw = () => draws.forEach((draw) => draw());
    store.on("model", redraw);
    element.addEventListener("show", redraw);
  },
});
