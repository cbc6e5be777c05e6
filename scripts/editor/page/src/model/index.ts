// The game model's page: a list of the declarations of one kind, and the form of the one chosen.
import { ask, type Panel, toast } from "../app";
import { h } from "../dom";
import { model } from "../inspector/cursor";
import { bind, box, button, type Content, description, field, form, group, note, numberInput } from "../inspector/form";
import { store } from "../store";
import { code } from "./code";
import { KINDS } from "./kinds";
import { remove, rename } from "./maintain";
import "./model.css";

interface Entry {
  name: string;
  description?: string;
}

let kind = KINDS[0];
/** Whether the game's own settings show, in place of declarations. */
let general = false;
let index = 0;
let redraw = () => {};

const entries = () => model.at<Entry[]>([kind.list]);

function show(position: number, list = kind): void {
  [index, kind, general] = [position, list, false];
  redraw();
}

function showGeneral(): void {
  general = true;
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
  const tab = (title: string, selected: boolean, onclick: () => void) => h("button", { role: "tab", "aria-selected": selected, onclick }, title);
  const tabs = [...KINDS.map((each) => tab(each.title, !general && each === kind, () => show(0, each))), tab("General", general, showGeneral)];
  return [h("div", { class: "tabs", role: "tablist", "aria-label": "Declarations" }, tabs)];
}

function list(): Content[] {
  if (general) return [];
  index = Math.max(0, Math.min(index, entries().value.length - 1));
  const choice = ({ name }: Entry, position: number) =>
    h("button", { class: "quiet", title: name, "aria-current": position === index, onclick: () => show(position) }, name);
  return [button(`New ${kind.noun}`, () => void add()), box("model-names", ...entries().value.map(choice))];
}

function settings(): Content[] {
  const mailbox = Object.assign(numberInput("Messages that a mailbox holds", ...bind(model, "mailbox"), "8"), { min: 1, step: 1 });
  return [
    description(model),
    box("form-grid", field(mailbox)),
    group("Preamble", note("Imports and other code for the top of each generated file."), code({ Preamble: model.to("preambles") }, redraw, { palettes: false })),
  ];
}

function details(): Content[] {
  if (general) return settings();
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

function mount(element: HTMLElement): void {
  const parts = Object.entries({ kinds: kindTabs, list, entry: details });
  const draws = parts.map(([name, build]) => form(element.appendChild(box(`model-${name}`)), () => (element.checkVisibility() ? build() : [])));
  redraw = () => draws.forEach((draw) => draw());
  store.on("model", redraw);
  element.addEventListener("show", redraw);
}

export const gameModel: Panel = { id: "model", title: "Game model", mount };
