// A field hands over its text when it loses the focus, which closing or reloading the page does not take from it.
import { isTyping } from "../dom";
import { store } from "../store";
import type { Address } from "../types";

/** Text whose edit needs the server, and so could not be made in time. */
interface Typed {
  doc?: string;
  at: Address;
  label: string;
  text: string;
}

const KEY = "boceto.typed";
const FIELDS = ".form input:not([type=search]), dialog input, .inline input";

/** The field whose typing has not been handed over yet. */
export let typedIn: EventTarget | null = null;
addEventListener("input", ({ target }) => (typedIn = target), true);
addEventListener("change", () => (typedIn = null), true);

export function handOver(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLElement && isTyping(field))) return;
  field.blur();
  field.focus();
}

/** For a page that is about to go. Gives whether all that was typed is in the documents now. */
export function settleTyping(): boolean {
  const [field, before] = [document.activeElement, [store.behaviour, store.model]];
  const pending = field === typedIn && field instanceof HTMLInputElement && field.matches(FIELDS) && field;
  const at = store.selection[0] ?? store.level;
  handOver();
  if (!pending || store.behaviour !== before[0] || store.model !== before[1]) return true;
  const typed: Typed = { doc: store.behaviour?.name, at, label: pending.dataset.field ?? pending.ariaLabel ?? "", text: pending.value };
  if (pending.closest("#panel-inspector, [data-field]")) sessionStorage.setItem(KEY, JSON.stringify(typed));
  return false;
}

/** Types that text again, after a reload. */
export function resumeTyping(): void {
  const typed = JSON.parse(sessionStorage.getItem(KEY) ?? "null") as Typed | null;
  if (!typed || typed.doc !== store.behaviour?.name) return;
  store.reveal(typed.at);
  const field = [...document.querySelectorAll<HTMLInputElement>("#panel-inspector input")].find(({ ariaLabel }) => ariaLabel === typed.label);
  if (!field || field.value === typed.text) return;
  field.value = typed.text;
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

// If the page stays after all, or once the text is typed again, the edit arrives.
export function forgetTyping(): void {
  sessionStorage.removeItem(KEY);
}
