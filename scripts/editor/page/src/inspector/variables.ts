// Lists of a behaviour's variables, a basic behaviour's parameters and a message's fields.
import { api } from "../api";
import { ask } from "../app";
import { h } from "../dom";
import { renameDeclaration } from "../model/maintain";
import { store } from "../store";
import type { Behaviour, Parameter, Variable } from "../types";
import { inTurn } from "../work/disk";
import { allowanceRows } from "./allowances";
import type { Cursor } from "./cursor";
import { bind, box, button, field, group, input, remover, select } from "./form";
import { valueInput } from "./values";

const OWNERS = {
  behaviour: ["Variables", "variable"],
  action: ["Parameters", "parameter"],
  message: ["Fields", "field"],
} as const;

export function typeAndDefault(variable: Cursor<Variable>, suffix = ""): HTMLElement[] {
  const { type } = variable.value;
  const retype = (chosen = type) =>
    variable.edit("Set type", (draft) => {
      draft.type = chosen;
      delete draft.default;
    });
  const label = `Default${suffix}`;
  const usual = {
    number: () => valueInput(label, variable, "default", 0),
    boolean: () => select(label, ["false", "true"], String(variable.value.default ?? false), (text) => variable.set("default", text === "true")),
    symbol: () => input(label, ...bind(variable, "default")),
    handle: () => valueInput(label, variable, "default"),
  };
  return [field(select(`Type${suffix}`, Object.keys(usual), type, retype), "Type"), field(usual[type](), "Default")];
}

/** Renames a variable in the drawing alone. Says whether that was enough, which it is unless the library passes it. */
async function renameInDrawing(name: string, to: string): Promise<boolean> {
  const { behaviour } = store;
  const request = { behaviour, saved_as: store.nameInView, name, to };
  const renamed = await api.call<{ behaviour?: Behaviour }>("references.rename_variable", request);
  if (store.behaviour !== behaviour) throw new Error(`The behaviour changed while '${name}' was being renamed (try again)`);
  store.edit(`Rename ${name}`, (draft) => Object.assign(draft, renamed.behaviour));
  return Boolean(renamed.behaviour);
}

export function variables(kind: keyof typeof OWNERS, owner: string | undefined, list: Cursor<Parameter[]>): HTMLElement {
  const [title, noun] = OWNERS[kind];
  const rename = async (name: string) => {
    const to = await ask(`New name of ${name}`, name);
    if (!to || to === name || (kind === "behaviour" && (await inTurn(() => renameInDrawing(name, to))))) return;
    await renameDeclaration({ kind, owner: kind === "behaviour" ? store.nameInView : owner }, name, to);
  };
  const card = ({ name, direction = "in" }: Parameter, index: number) => {
    const variable = list.to(index);
    const way = () => select(`Direction of ${name}`, ["in", "out", "inout"], direction, bind(variable, "direction")[1]);
    return box(
      "form-card",
      box("form-row", h("code", {}, name), button("Rename", () => void rename(name), `Rename ${noun} ${name}`), remover(list, `${noun} ${name}`, index)),
      box("form-row", ...typeAndDefault(variable, ` of ${name}`), kind === "action" && field(way(), "Direction")),
      ...allowanceRows(variable),
    );
  };
  const add = async () => {
    const name = await ask(`Name of the new ${noun}`);
    if (list.value.some((other) => other.name === name)) throw new Error(`There is a ${noun} '${name}' already`);
    if (name) list.edit(`Add ${noun}`, (items) => items.push({ name, type: "number" }));
  };
  return group(title, ...list.value.map(card), button(`Add ${noun}`, () => void add()));
}
