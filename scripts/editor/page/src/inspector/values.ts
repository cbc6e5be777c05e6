// Fields for named values: properties, and the arguments of a call.
import type { Child } from "../dom";
import { store } from "../store";
import type { Parameter, Value } from "../types";
import type { Cursor } from "./cursor";
import { bind, box, field, group, input, numberInput } from "./form";

type Values = Record<string, Value>;

/** A number or a boolean where the text spells one, or else the text. */
function literal(text?: string): Value | undefined {
  if (text === "true" || text === "false") return text === "true";
  return text !== undefined && /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

export function valueInput<T, K extends keyof T & string>(label: string, part: Cursor<T>, key: K, placeholder?: Value) {
  const set = (text?: string) => part.set(key, literal(text) as T[K]);
  return input(label, part.value[key], set, placeholder?.toString());
}

const others = (values: Values, declared: { name: string }[]) =>
  Object.keys(values).filter((key) => !declared.some(({ name }) => name === key));

export function properties(values: Cursor<Values>, title?: string): Child {
  const declared = store.model.properties;
  const fields = declared.map(({ name, min, max, default: usual, description }) => {
    const ranged = min !== undefined && max !== undefined;
    const control = ranged
      ? Object.assign(numberInput(name, ...(bind(values, name) as [Value, (value?: number) => void]), usual?.toString()), { min, max })
      : valueInput(name, values, name, usual);
    control.title = description ?? "";
    return field(control, ranged ? `${name} (${String(min)}–${String(max)})` : name);
  });
  fields.push(...others(values.value, declared).map((name) => field(valueInput(name, values, name))));
  const grid = box("form-grid", ...fields);
  return fields.length > 0 && (title ? group(title, grid) : grid);
}

/** A field for each parameter, and for each argument that has none. */
export function argumentsOf(call: Cursor<{ args?: Values }>, parameters: Parameter[]): Child {
  const args = call.to("args");
  const argument = (name: string, caption = name, usual?: Value | number[]) => field(valueInput(name, args, name, Array.isArray(usual) ? `vec${usual.length}(${usual.join(", ")})` : usual), caption);
  const fields = [
    ...parameters.map(({ name, type, direction = "in", default: usual }) =>
      argument(name, `${name} (${direction === "in" ? type : `${type} variable`})`, usual),
    ),
    ...others(call.value.args ?? {}, parameters).map((name) => argument(name)),
  ];
  return fields.length > 0 && box("form-grid", ...fields);
}
