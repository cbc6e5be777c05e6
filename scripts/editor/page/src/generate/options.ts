// What a generator is given besides the open behaviour.
import { fill, h } from "../dom";
import type { Value } from "../types";

export interface Option {
  type: "string" | "number" | "integer" | "boolean";
  default?: Value;
  description?: string;
}

/** A field for each option. They keep `values` up to date; an empty one leaves its option at the default. */
export function optionFields(options: Record<string, Option>, values: Record<string, Value>, changed: () => void): HTMLElement[] {
  return Object.entries(options).map(([name, option]) => {
    const flag = option.type === "boolean";
    const input = flag
      ? h("input", { type: "checkbox", checked: values[name] ?? option.default ?? false })
      : h("input", { value: values[name] ?? "", placeholder: String(option.default ?? ""), spellcheck: false });
    input.addEventListener("input", () => {
      if (flag || input.value) values[name] = flag ? input.checked : input.value;
      else Reflect.deleteProperty(values, name);
      changed();
    });
    return h("label", { class: "row", title: option.description }, flag ? [input, name] : [name, input]);
  });
}

/** The library's behaviours that are generated with the open one, such as the rest of a team. */
export function companions(changed: () => void) {
  const names: string[] = [];
  const chips = h("span", { class: "generate-fields" });
  const input = h("input", { placeholder: "name ↵", spellcheck: false });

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

  return { names, element: h("form", { class: "generate-fields", onsubmit: add }, h("label", { class: "row" }, "More behaviours", input), chips) };
}
