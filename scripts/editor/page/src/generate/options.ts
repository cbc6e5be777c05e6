// What a generator is given besides the open behaviour.
import { type Child, fill, h } from "../dom";
import { store } from "../store";
import type { Value } from "../types";

export interface Option {
  type: "string" | "number" | "integer" | "boolean";
  default?: Value;
  description?: string;
}

function explained(label: Child, description?: string): HTMLElement {
  return h("div", { class: "generate-option" }, h("label", { class: "row" }, label), h("small", {}, description));
}

/** A field for each option. They keep `values` up to date. Text that has a default starts as that, so that it can be emptied. */
export function optionFields(options: Record<string, Option>, values: Record<string, Value>, changed: () => void): HTMLElement[] {
  return Object.entries(options).map(([name, option]) => {
    const flag = option.type === "boolean";
    const filled = option.type === "string" && option.default !== undefined;
    const input = flag
      ? h("input", { type: "checkbox", checked: String(values[name] ?? option.default).toLowerCase() === "true" })
      : h("input", { value: values[name] ?? (filled ? option.default : ""), placeholder: filled ? "" : option.default, spellcheck: false });
    input.addEventListener("input", () => {
      if (flag || filled || input.value) values[name] = flag ? input.checked : input.value;
      else Reflect.deleteProperty(values, name);
      changed();
    });
    return explained(flag ? [input, name] : [name, input], option.description);
  });
}

/** The library's behaviours that are generated with the open one, such as the rest of a team. */
export function companions(changed: () => void) {
  const names: string[] = [];
  const chips = h("span", { class: "generate-fields" });
  const known = h("datalist", { id: "generate-companions" });
  const offer = () => fill(known, store.usable.map((name) => new Option(name)));
  const input = h("input", { placeholder: "name ↵", spellcheck: false, list: known.id, onfocus: offer });

  function draw(): void {
    const drop = (index: number) => () => (names.splice(index, 1), draw(), input.focus());
    fill(chips, names.map((name, index) => h("button", { type: "button", "aria-label": `Leave out ${name}`, onclick: drop(index) }, `${name} ×`)));
    changed();
  }

  function add(event: Event): void {
    event.preventDefault();
    if (input.value.trim()) names.push(input.value.trim());
    input.value = "";
    draw();
  }

  const field = explained(["More behaviours", input], "Generated with the open one, such as the rest of a team");
  return { names, element: h("form", { class: "generate-fields", onsubmit: add }, field, known, chips) };
}
