import { putOff } from "./press";

export type Child = Node | string | number | false | null | undefined | Child[];

type Listeners = { [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => unknown };
export type Props = Listeners & Record<string, unknown>;

/** Their attributes give only the first value, so they are set as properties. */
const live = new Set(["value", "checked", "selected"]);

function nodes(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [typeof child === "number" ? String(child) : child];
}

/** Replaces the children of an element. Strings become text, never markup. It waits while one of its controls is pressed. */
export function fill(element: Element, ...children: Child[]): void {
  if (putOff(element, () => fill(element, children))) return;
  element.replaceChildren(...nodes(children));
}

/** Makes an element. Props are attributes (`class`, `aria-label`) and listeners (`onclick`). */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  props?: Props | null,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  fill(element, children);
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value === undefined || value === null) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2).toLowerCase(), value as EventListener);
    else if (live.has(name)) Object.assign(element, { [name]: value });
    else if (typeof value === "boolean" && !name.startsWith("aria-") && !["draggable", "spellcheck"].includes(name))
      element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/** A name that may wrap before its capitals, as in "GoalKeeper". */
export function breakable(name: string): Child {
  return name.split(/(?<=\p{Ll})(?=\p{Lu})/u).map((word, index) => [index > 0 && h("wbr"), word]);
}

/** Whether keys pressed in this element are meant as text. */
export function isTyping(target: EventTarget | null): boolean {
  return (
    target instanceof HTMLElement &&
    (target.isContentEditable || target.matches("textarea, select, input:not([type=checkbox], [type=range])"))
  );
}

/** Hands text to the browser as a file to save. */
export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
