// The game model's page: a list of the declarations of one kind, and the form of the one chosen.
import { ask, type Panel, toast } from "../app";
import { type Child, h } from "../dom";
import { allowances } from "../inspector/allowances";
import { model } from "../inspector/cursor";
import { bind, box, button, description, field, form, group, note, numberInput, tabList } from "../inspector/form";
import { store } from "../store";
import { code } from "./code";
import { type Kind, KINDS } from "./kinds";
import { clearSearch, listing } from "./listing";
import { remove, rename } from "./maintain";
import { usesOf } from "./uses";
import "./model.css";

interface Entry {
  name: string;
  description?: string;
  allow?: Record<string, string>;
}

/** None while the game's own settings show, in place of declarations. */
let open: Kind | undefined = KINDS[0];
let index = 0;
let redraw = () => {};

const entries = ({ list }: Kind) => (list === "constants" ? model.list(list).at<Entry[]>([]) : model.at<Entry[]>([list]));

function show(kind: Kind | undefined, position = 0): void {
  [open, index] = [kind, position];
  redraw();
}

async function add(kind: Kind): Promise<void> {
  const name = await ask(`Name of the new ${kind.noun}`);
  if (!name) return;
  const taken = entries(kind).value.findIndex((entry) => entry.name === name);
  if (taken >= 0) toast(`There is a ${kind.noun} '${name}' already`, "error");
  else entries(kind).edit(`Add ${kind.noun}`, (list) => list.push({ ...structuredClone(kind.blank), name }));
  clearSearch();
  show(kind, taken >= 0 ? taken : entries(kind).value.length - 1);
}

function kindTabs(): Child {
  const choose = (chosen: string) => show(KINDS.find(({ title }) => title === chosen));
  return tabList("Declarations", [...KINDS.map(({ title }) => title), "General"], open?.title ?? "General", choose);
}

function list(kind: Kind): Child[] {
  index = Math.max(0, Math.min(index, entries(kind).value.length - 1));
  return [button(`New ${kind.noun}`, () => void add(kind)), listing(kind, index, show)];
}

function settings(): Child[] {
  const mailbox = Object.assign(numberInput("Messages that a mailbox holds", ...bind(model, "mailbox"), "8"), { min: 1, step: 1 });
  const queue = Object.assign(numberInput("Events that a queue holds", ...bind(model, "queue"), "32"), { min: 1, step: 1 });
  return [
    description(model),
    box("form-grid", field(mailbox), field(queue)),
    group("Preamble", note("Imports and other code for the top of each generated file."), code({ Preamble: model.to("preambles") }, redraw, { palettes: false })),
    allowances(model),
  ];
}

function details(kind: Kind): Child[] {
  const entry = entries(kind).to(index);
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
    usesOf(kind, name, (action) => show(KINDS[0], store.model.actions.findIndex((other) => other.name === action))),
    ...kind.fields(entry.at([]), redraw),
    allowances(entry),
  ];
}

function mount(element: HTMLElement): void {
  const parts = Object.entries({ kinds: kindTabs, list: () => open && list(open), entry: () => (open ? details(open) : settings()) });
  const draws = parts.map(([name, build]) => form(element.appendChild(box(`model-${name}`)), () => (element.checkVisibility() ? build() : [])));
  redraw = () => draws.forEach((draw) => draw());
  store.on("model", redraw);
  element.addEventListener("show", redraw);
}

export const gameModel: Panel = { id: "model", title: "Game model", mount };
