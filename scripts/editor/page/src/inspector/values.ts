// Fields for named values: properties, and the arguments of a call.
import { store } from "../store";
import type { Parameter, Value } from "../types";
import type { Cursor } from "./cursor";
import { bind, box, type Content, field, group, input, numberInput } from "./form";

type Values = Record<string, Value>;

/** A number or a boolean where the text spells one, or else the text. */
export function literal(text?: string): Value | undefined {
  if (text === "true" || text === "false") return text === "true";
  return text !== undefined && /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

export function valueInput<T, K extends keyof T & string>(label: string, part: Cursor<T>, key: K, placeholder?: Value) {
  const set = (text?: string) => {
    part.set(key, literal(text) as T[K]);
  };
  return input(label, part.value[key], set, placeholder?.toString());
}

const others = (values: Values, declared: { name: string }[]) =>
  Object.keys(values).filter((key) => !declared.some(({ name }) => name === key));

export function properties(values: Cursor<Values>, title?: string): Content {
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
export function argumentsOf(call: Cursor<{ args?: Values }>, parameters: Parameter[]): Content {
  const args = call.value.args ?? {};
  const argument = (name: string, caption = name, usual?: Value) => {
    const set = (text?: string) => {
      call.edit(`Set ${name}`, (draft) => {
        const value = literal(text);
        draft.args ??= {};
        if (value === undefined) Reflect.deleteProperty(draft.args, name);
        else draft.args[name] = value;
      });
    };
    return field(input(name, args[name], set, usual?.toString()), caption);
  };
  const fields = [
    ...parameters.map(({ name, type, direction = "in", default: usual }) =>
      argument(name, `${name} (${direction === "in" ? type : `${type} variable`})`, usual),
    ),
    ...others(args, parameters).map((name) => argument(name)),
  ];
  return fields.length > 0 && box("form-grid", ...fields);
}
