// Forms that are drawn again whenever what they show changes, and the fields that they are made of.
import { h } from "../dom";
import type { Cursor } from "./cursor";
import "./form.css";

export type Content = HTMLElement | false | undefined;

const CONTROLS = "input, select, textarea, button, .cm-content";
let typing = false;
let cleanups: (() => void)[] = [];

/** Makes an edit that the form already shows, so that it is not drawn again under the user's hands. */
export function quietly(edit: () => void): void {
  const before = typing;
  typing = true;
  try {
    edit();
  } finally {
    typing = before;
  }
}

/** While a form is being built: runs `cleanup` when it is next drawn. */
export function onRedraw(cleanup: () => void): void {
  cleanups.push(cleanup);
}

/** Keeps `element` filled by `build`, and returns the function that draws it again. */
export function form(element: HTMLElement, build: () => Content[]): () => void {
  let own: (() => void)[] = [];
  const controls = () => [...element.querySelectorAll<HTMLElement>(CONTROLS)];
  /** A field hands over what was typed when it loses the focus. */
  const leave = () => {
    const focused = controls().indexOf(document.activeElement as HTMLElement);
    const left = controls()[focused];
    left?.blur();
    return () => {
      if (!left) return;
      const twins = controls().filter((control) => left.ariaLabel && control.ariaLabel === left.ariaLabel);
      (twins.length === 1 ? twins[0] : (controls()[focused] ?? controls().at(-1)))?.focus();
    };
  };
  const draw = () => {
    if (typing) return;
    const comeBack = leave();
    for (const cleanup of own) cleanup();
    own = cleanups = [];
    element.replaceChildren(...present(build()));
    comeBack();
  };
  element.classList.add("form");
  draw();
  return draw;
}

export const present = (content: Content[]) => content.filter((part) => !!part);

export function box(className: string, ...content: Content[]): HTMLElement {
  return h("div", { class: className }, ...present(content));
}

export function group(title: string, ...content: Content[]): HTMLElement {
  return h("fieldset", {}, h("legend", {}, title), ...present(content));
}

/** A control under its own label. */
export function field(control: HTMLElement, caption = control.ariaLabel ?? ""): HTMLElement {
  return h("label", { class: "form-field" }, h("span", {}, caption), control);
}

export function note(text: string): HTMLElement {
  return h("p", { class: "form-note" }, text);
}

export function button(text: string, act: () => void, label = text): HTMLButtonElement {
  return h("button", { type: "button", class: text.length === 1 ? "form-icon" : undefined, "aria-label": label, title: label, onclick: act }, text);
}

type Setter<T> = (value: T | undefined) => void;

function typed<E extends HTMLInputElement | HTMLTextAreaElement>(control: E, value: string, set: Setter<string>): E {
  control.value = value;
  control.addEventListener("change", () => {
    quietly(() => {
      set(control.value.trim() || undefined);
    });
  });
  return control;
}

export function input(label: string, value: unknown, set: Setter<string>, placeholder = ""): HTMLInputElement {
  const control = h("input", { type: "text", "aria-label": label, placeholder, autocomplete: "off" });
  control.spellcheck = false;
  return typed(control, (value as string | number | boolean | undefined)?.toString() ?? "", set);
}

export function numberInput(label: string, value: unknown, set: Setter<number>, placeholder = ""): HTMLInputElement {
  const parse = (text?: string) => {
    set(text === undefined ? undefined : Number(text));
  };
  return Object.assign(input(label, value, parse, placeholder), { type: "number", step: "any" });
}

export type Choice = string | readonly [value: string, text: string];

/** The choice "" stands for no value. A value that is no choice is shown all the same. */
export function select<T extends string>(
  label: string,
  value: T | undefined,
  choices: readonly Choice[],
  set: Setter<T>,
): HTMLSelectElement {
  const pairs = choices.map((choice) => (typeof choice === "string" ? ([choice, choice] as const) : choice));
  const current = value ?? "";
  if (!pairs.some(([key]) => key === current)) pairs.unshift([current, current]);
  const control = h("select", { "aria-label": label }, ...pairs.map(([key, text]) => new Option(text, key)));
  control.value = current;
  control.addEventListener("change", () => {
    set((control.value || undefined) as T | undefined);
  });
  return control;
}

export function checkbox(label: string, value: boolean | undefined, set: Setter<true>): HTMLElement {
  const control = h("input", { type: "checkbox" });
  control.checked = !!value;
  control.addEventListener("change", () => {
    set(control.checked || undefined);
  });
  return h("label", { class: "form-check" }, control, label);
}

/** The value of a field and its setter, to spread into a control's arguments. */
export function bind<T, K extends keyof T & string>(part: Cursor<T>, key: K): [T[K], Setter<T[K]>] {
  return [
    part.value[key],
    (value) => {
      part.set(key, value);
    },
  ];
}

export function description(part: Cursor<{ description?: string }>): HTMLElement {
  const [value, set] = bind(part, "description");
  return field(typed(h("textarea", { "aria-label": "Description", rows: 2 }), value ?? "", set));
}

function shift<T>(items: T[], index: number, other: number): void {
  items.splice(other, 0, ...items.splice(index, 1));
}

/** Buttons that `move` an item of a list past those at two other places, where there are any. */
export function movers<T>(list: Cursor<T[]>, name: string, index: number, before?: number, after?: number, move = shift<T>): HTMLElement[] {
  const mover = (text: string, way: string, other = -1) => {
    const control = button(text, () => list.edit(`Move ${name}`, (items) => move(items, index, other)), `Move ${name} ${way}`);
    control.disabled = !(other in list.value);
    return control;
  };
  return [mover("↑", "up", before), mover("↓", "down", after)];
}

export function remover<T>(list: Cursor<T[]>, name: string, index: number): HTMLElement {
  const remove = () => {
    list.edit(`Remove ${name}`, (items) => items.splice(index, 1));
  };
  return button("×", remove, `Remove ${name}`);
}

const unfolded = new Set<string>();

/** Fields that few need. They show if `used`, or once the user has asked for them. */
export function folded(title: string, used: boolean, ...content: Content[]): HTMLElement {
  const summary = h("summary", {}, title);
  const details = h("details", {}, summary, box("form", ...content));
  details.open = used || unfolded.has(title);
  summary.addEventListener("click", () => (details.open ? unfolded.delete(title) : unfolded.add(title)));
  return details;
}
