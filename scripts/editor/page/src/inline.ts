// Typing a name, a condition or a note on the drawing itself.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { api } from "./api";
import { h } from "./dom";
import "./inline.css";
import { completion, type Name } from "./inspector/completion";
import type { Box } from "./machine/geometry";
import { store } from "./store";

type Kind = "name" | "condition" | "note";

interface Field {
  element: HTMLElement;
  text(): string;
  focus(): void;
  close?(): void;
}

export interface Typing {
  /** Shown while nothing is typed. */
  placeholder?: string;
  /** Where the text is by now, if the drawing has moved it. It is asked on every frame. */
  follow?(): Box | undefined;
}

const PAUSE_MS = 200;

/** The last that the server gave, which serve until it answers again. */
let [names, keywords]: [Name[], string[]] = [[], []];

function plainField(kind: "name" | "note", value: string, hint?: string): Field {
  const props = { value, placeholder: hint, spellcheck: false, autocomplete: "off" };
  const element = kind === "name" ? h("input", { ...props, "aria-label": "New name", "data-field": "Name" }) : h("textarea", { ...props, "aria-label": "Note" });
  return { element, text: () => element.value, focus: () => (element.focus({ preventScroll: true }), element.select()) };
}

function conditionField(doc: string, hint = "always"): Field {
  const scope = { variables: store.behaviour?.variables, constants: store.behaviour?.constants };
  const problem = h("p", { role: "status" });
  let timer: number | undefined;
  const text = () => view.state.doc.toString();
  // These only help, so the text can be typed without them.
  const ask = <Result>(method: string, params = {}) => api.call<Result>(`conditions.${method}`, { ...scope, ...params }).catch(() => undefined);
  const check = async () => {
    const asked = text();
    const reading = await ask<{ problem?: string }>("read", { text: asked });
    if (asked === text()) problem.textContent = reading?.problem ?? "";
  };
  const view: EditorView = new EditorView({
    doc,
    selection: { anchor: 0, head: doc.length },
    extensions: [
      history(),
      completion(() => names, () => keywords),
      keymap.of([...defaultKeymap.filter(({ key }) => key !== "Enter" && key !== "Escape"), ...historyKeymap]),
      placeholder(hint),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "New condition" }),
      EditorView.updateListener.of(({ docChanged }) => {
        if (!docChanged) return;
        clearTimeout(timer);
        problem.textContent = "";
        timer = window.setTimeout(() => void check(), PAUSE_MS);
      }),
    ],
  });
  void ask<Name[]>("names").then((found = names) => (names = found));
  void ask<string[]>("keywords").then((found = keywords) => (keywords = found));
  return { element: h("div", {}, view.dom, problem), text, focus: () => view.focus(), close: () => (clearTimeout(timer), view.destroy()) };
}

/**
 * Opens a field over a box of the window, at once, so that no key is lost. Enter, Tab or leaving it gives the text, and
 * Escape gives nothing. In a note, Shift+Enter breaks the line.
 */
export function typeOver(client: Box, text: string, kind: Kind, { placeholder: hint, follow }: Typing = {}): Promise<string | undefined> {
  const before = document.activeElement as HTMLElement | null;
  const field = kind === "condition" ? conditionField(text, hint) : plainField(kind, text, hint);
  const frame = h("div", { class: `inline inline-${kind}` }, field.element);
  const put = ({ x, y, width, height }: Box) => {
    Object.assign(frame.style, { minWidth: `${Math.min(width, 320)}px`, minHeight: kind === "note" ? `${height}px` : "" });
    const left = kind === "condition" ? x + (width - frame.offsetWidth) / 2 : x;
    const top = kind === "note" ? y : y + (height - Math.min(frame.offsetHeight, 28)) / 2;
    const within = (wanted: number, room: number) => `${Math.round(Math.max(4, Math.min(wanted, room - 4)))}px`;
    Object.assign(frame.style, { left: within(left, innerWidth - frame.offsetWidth), top: within(top, innerHeight - frame.offsetHeight) });
  };
  const keepUp = () => {
    if (!frame.isConnected) return;
    put((client = follow?.() ?? client));
    requestAnimationFrame(keepUp);
  };
  document.body.append(frame);
  keepUp();
  field.focus();

  return new Promise((resolve) => {
    const closed = new AbortController();
    const options = { signal: closed.signal };
    const finish = (result: string | undefined, returning = true) => {
      closed.abort();
      if (returning) before?.focus({ preventScroll: true });
      field.close?.();
      frame.remove();
      resolve(result?.trim());
    };
    let untouched = true;
    const keydown = (event: KeyboardEvent) => {
      const { key, shiftKey, isComposing } = event;
      const chord = event.ctrlKey || event.metaKey ? key.toLowerCase() : undefined;
      if (isComposing) return;
      // Saving goes on to the page. With nothing typed, undo is meant for the edit that opened the field.
      if (chord === "s") return finish(field.text());
      if (chord === "z" && !shiftKey && untouched) {
        event.preventDefault();
        event.stopPropagation();
        finish(undefined);
        return void store.history.move("undo");
      }
      event.stopPropagation();
      if (event.defaultPrevented || !["Enter", "Tab", "Escape"].includes(key) || (key === "Enter" && shiftKey && kind === "note")) return;
      event.preventDefault();
      finish(key === "Escape" ? undefined : field.text());
    };
    frame.addEventListener("keydown", keydown, options);
    frame.addEventListener("input", () => (untouched = false), options);
    // Going to another window is not leaving the field.
    frame.addEventListener("focusout", () => (document.hasFocus() || !frame.contains(document.activeElement)) && finish(field.text(), false), options);
  });
}
