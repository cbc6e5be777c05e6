// The text of a repository's own generator. It is saved as it is typed, and kept in the browser until then.
import type { EditorView } from "@codemirror/view";
import { api, codeOf, messageOf } from "../api";
import { toast } from "../app";
import { codeEditor } from "../code-editor";
import { fill, h } from "../dom";
import { store } from "../store";
import { TEXTS } from "../work/outbox";

const PAUSE_MS = 300;

interface Source {
  file: string;
  text: string;
}

interface Draft {
  name: string;
  /** What the file held when it was last read or written. */
  base: string;
  text: string;
}

const keyOf = (name: string) => `${TEXTS}${store.library.path}:${name}`;

/** Whether the browser holds text of a generator that its file has not taken. */
export const isUnsaved = (name: string) => keyOf(name) in localStorage;

export function sourceView(saved: () => unknown) {
  const title = h("code");
  const status = h("span", { class: "muted", role: "status" });
  const problem = h("p", { class: "generate-fault stack", role: "alert", hidden: true });
  const holder = h("div", { class: "generate-editor" });
  const element = h("section", { class: "generate-pane", hidden: true }, h("header", { class: "row" }, title, status), problem, holder);
  let shown: string | undefined;
  let editor: { name: string; view: EditorView } | undefined;
  const drafts = new Map<string, Draft>();
  let saving = Promise.resolve();

  const read = (name: string) => api.call<Source>("generators.source", { name });

  function save(draft: Draft): void {
    saving = saving.then(async () => {
      const { name, base, text } = draft;
      try {
        if (text !== base) await api.call("generators.save", { name, base, text });
      } catch (error) {
        if (shown === name) report(draft, error);
        else toast(`The generator ${name} is not saved: ${messageOf(error)}`, "error");
        return;
      }
      draft.base = text;
      if (draft.text !== text) return localStorage.setItem(keyOf(name), JSON.stringify(draft));
      localStorage.removeItem(keyOf(name));
      if (shown !== name) return;
      problem.hidden = true;
      fill(status, "Saved");
      if (text !== base) void saved();
    });
  }

  /** Gives a draft a text, in the editor too if that shows it, and saves it. */
  function put(draft: Draft, text: string): void {
    draft.text = text;
    localStorage.setItem(keyOf(draft.name), JSON.stringify(draft));
    const view = editor?.name === draft.name && editor.view;
    if (view && view.state.doc.toString() !== text) view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
    save(draft);
  }

  function remember(draft: Draft, text: string, merge?: string): void {
    const before = draft.text;
    const step = { label: `Edit ${draft.name}`, subject: draft, undo: () => put(draft, before), redo: () => put(draft, text) };
    store.history.add(step, merge);
  }

  function report(draft: Draft, error: unknown): void {
    /** Either way, the text that gives way is one undo away. */
    async function settle(keepMine: boolean): Promise<void> {
      const [mine, { text: theirs }] = [draft.text, await read(draft.name)];
      const kept = keepMine ? mine : theirs;
      Object.assign(draft, { base: theirs, text: keepMine ? theirs : mine });
      remember(draft, kept);
      put(draft, kept);
      if (!keepMine) await saved();
    }
    const conflict = codeOf(error) === "conflict";
    const answers = conflict
      ? [h("button", { onclick: () => settle(true) }, "Keep mine"), h("button", { onclick: () => settle(false) }, "Load the file")]
      : h("button", { onclick: () => save(draft) }, "Try again");
    fill(problem, conflict ? "The file was changed elsewhere." : messageOf(error), h("span", { class: "row" }, answers));
    fill(status, "Not saved");
    problem.hidden = false;
  }

  function edit(draft: Draft): void {
    let timer: number | undefined;
    function changed(lines: string): void {
      if (lines === draft.text.replace(/\r\n?/g, "\n")) return;
      const typed = draft.base.includes("\r\n") ? lines.replaceAll("\n", "\r\n") : lines;
      remember(draft, typed, keyOf(draft.name));
      draft.text = typed;
      localStorage.setItem(keyOf(draft.name), JSON.stringify(draft));
      fill(status, "Saving…");
      clearTimeout(timer);
      timer = window.setTimeout(() => save(draft), PAUSE_MS);
    }
    editor?.view.destroy();
    editor = { name: draft.name, view: codeEditor("Generator source", "lua", draft.text, changed) };
    fill(holder, editor.view.dom);
    fill(status, "Saved as you type");
    problem.hidden = true;
  }

  /** Shows a generator. Without unsaved text, that is its file as it is now. */
  async function load(name: string): Promise<void> {
    await saving;
    const known = drafts.get(name)?.base;
    const { file, text } = await read(name);
    if (shown !== name || drafts.get(name)?.base !== known) return;
    const kept = localStorage.getItem(keyOf(name));
    const draft = drafts.get(name) ?? (kept ? (JSON.parse(kept) as Draft) : { name, base: text, text });
    drafts.set(name, draft);
    const outdated = !kept && draft.base !== text;
    if (outdated) {
      Object.assign(draft, { base: text, text });
      store.history.forget(draft); // Undoing would write over the other change.
    }
    if (outdated || editor?.name !== name) {
      edit(draft);
      if (kept) save(draft);
    }
    fill(title, file);
    element.hidden = false;
  }

  return {
    element,
    /** Without a name it is hidden. */
    async open(name?: string): Promise<void> {
      if (name !== shown) element.hidden = true;
      shown = name;
      if (name) await load(name);
    },
  };
}
