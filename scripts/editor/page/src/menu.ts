// The context menu.
import { h } from "./dom";
import "./menu.css";

export interface MenuItem {
  label: string;
  keys?: string;
  disabled?: boolean;
  /** A line is drawn above it. */
  apart?: boolean;
  run(): unknown;
}

/** Opens a menu at a point of the window. The focus is back where it was before an item runs. */
export function menu(client: { x: number; y: number }, items: MenuItem[]): void {
  const [before, closed] = [document.activeElement as HTMLElement | null, new AbortController()];
  const close = () => {
    closed.abort();
    before?.focus({ preventScroll: true });
    list.remove();
  };
  const button = ({ label, keys, disabled, apart, run }: MenuItem) => {
    const props = { role: "menuitem", class: apart ? "apart" : undefined, disabled, "aria-label": label, "aria-keyshortcuts": keys };
    const onpointermove = ({ currentTarget }: Event) => (currentTarget as HTMLElement).focus();
    return h("button", { ...props, onpointermove, onclick: () => (close(), run()) }, label, keys && h("kbd", {}, keys));
  };
  const buttons = items.map(button);
  const usable = buttons.filter(({ disabled }) => !disabled);
  const onkeydown = (event: KeyboardEvent) => {
    const index = usable.indexOf(document.activeElement as HTMLButtonElement);
    const steps: Record<string, number | undefined> = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: -1 };
    const next = steps[event.key];
    const lettered = [...usable.slice(index + 1), ...usable].find(({ ariaLabel }) => ariaLabel?.[0].toLowerCase() === event.key);
    event.stopPropagation();
    if (event.key === "Enter" || event.key === " ") return;
    event.preventDefault();
    if (event.key === "Escape" || event.key === "Tab") close();
    else (next === undefined ? lettered : usable.at(next % usable.length))?.focus();
  };
  const list = h("div", { class: "menu", role: "menu", tabindex: -1, onkeydown, oncontextmenu: (event) => event.preventDefault() }, buttons);
  document.body.append(list);
  const within = (wanted: number, size: number, room: number) => `${Math.max(4, Math.min(wanted, room - size - 4))}px`;
  Object.assign(list.style, { left: within(client.x, list.offsetWidth, innerWidth), top: within(client.y, list.offsetHeight, innerHeight) });
  (usable.at(0) ?? list).focus({ preventScroll: true });
  for (const type of ["pointerdown", "wheel", "resize"]) {
    addEventListener(type, ({ target }) => (target instanceof Node && list.contains(target)) || close(), { signal: closed.signal, capture: true });
  }
}
