// The Variables panel: what the open behaviour declares, and the game's constants, all at hand whatever is selected.
import { api } from "../api";
import type { Panel } from "../app";
import { type Child, h } from "../dom";
import { type Cursor, model, partAt } from "../inspector/cursor";
import { box, button, field, form, group, note } from "../inspector/form";
import { sliderBeside } from "../inspector/slider";
import { valueControl, variables } from "../inspector/variables";
import { store } from "../store";
import type { Behaviour, Constant } from "../types";
import "./variables.css";

/** A constant whose value alone can be changed here. */
function tuner(constant: Constant, set: (value: Constant["value"], sliding?: boolean) => void, ...more: Child[]): HTMLElement {
  const control = valueControl(`Value of ${constant.name}`, constant, "value", set);
  const slider = constant.type === "number" && control instanceof HTMLInputElement && sliderBeside(control, () => constant, 0, (value) => set(value, true));
  const row = box("variables-tuner", field(control, constant.name), more, slider);
  row.title = constant.description ?? "";
  return row;
}

/** What a variant may change, each with the value that it has unless it does. */
function overrides(own: Cursor<Constant[]>, inherited: Constant[]): Child[] {
  const position = (name: string) => own.value.findIndex((other) => other.name === name);
  const row = (usual: Constant) => {
    const { name, type } = usual;
    const drop = () => own.edit(`Reset ${name}`, (list) => position(name) >= 0 && list.splice(position(name), 1));
    const reset = button("↺", drop, `Reset ${name}`);
    reset.disabled = position(name) < 0;
    const set = (value: Constant["value"], sliding = false) => {
      if (value === undefined) return queueMicrotask(() => (drop(), redraw()));
      const change = (list: Constant[]) => (position(name) < 0 ? list.push({ name, type, value }) : (list[position(name)].value = value));
      own.edit(`Set ${name}`, change, sliding ? name : undefined);
      reset.disabled = false;
    };
    return tuner({ ...usual, value: position(name) < 0 ? usual.value : own.value[position(name)].value }, set, reset);
  };
  return [...inherited, ...own.value.filter(({ name }) => !inherited.some((other) => other.name === name))].map(row);
}

/** The constants of the behaviour that the open variant is of, once the server has told. */
let base: { of: string; constants: Constant[] } | undefined;
let redraw = () => {};

async function loadBase(): Promise<void> {
  const of = store.behaviour?.of;
  if (!of) return;
  const constants = await api.call<Constant[]>("references.constants", { name: of }).catch(() => []);
  if (store.behaviour?.of !== of || JSON.stringify({ of, constants }) === JSON.stringify(base)) return;
  base = { of, constants };
  redraw();
}

function build(): Child[] {
  if (!store.behaviour) return [note("Open a behaviour to see its variables and constants.")];
  const behaviour = partAt<Behaviour>([]);
  const { name, of } = behaviour.value;
  if (of) return [group(`Constants of ${of}`, base?.of === of && overrides(behaviour.list("constants"), base.constants))];
  const shared = model.list("constants");
  const sharedRow = (constant: Constant, index: number) => tuner(constant, (value, sliding) => shared.to(index).set("value", value, sliding));
  const team = store.model.team.map(({ name, type, description }) => h("li", { title: description }, h("code", {}, name), ` ${type}`));
  return [
    variables("constant", name, behaviour.list("constants")),
    variables("behaviour", name, behaviour.to("variables")),
    shared.value.length > 0 && group("The game's constants", note("All behaviours share these."), shared.value.map(sharedRow)),
    team.length > 0 && group("Team variables", h("ul", { class: "variables-team" }, team)),
  ];
}

function mount(element: HTMLElement): void {
  redraw = form(element, () => (element.hidden ? [] : build()));
  const refresh = () => (redraw(), element.hidden || loadBase());
  store.on(["behaviour", "model", "view", "library"], refresh);
  for (const type of ["show", "hide"]) element.addEventListener(type, () => void refresh());
}

export const variablesPanel: Panel = { id: "variables", title: "Variables", mount };
