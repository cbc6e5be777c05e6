// The text of a repository's own generator. It is saved as it is typed, and kept in the browser until then.
import { api, codeOf, messageOf } from "../api";
import { codeEditor } from "../code-editor";
import { fill, h } from "../dom";
import { store } from "../store";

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

export function sourceView(saved: () => unknown) {
  const title = h("code");
  const status = h("span", { class: "muted", role: "status" });
  const problem = h("p", { class: "generate-fault stack", role: "alert", hidden: true });
  const holder = h("div", { class: "generate-editor" });
  const element = h("section", { class: "generate-pane", hidden: true }, h("header", { class: "row" }, title, status), problem, holder);
  let shown: string | undefined;
  let destroy: (() => void) | undefined;
  let saving = Promise.resolve();

  const keyOf = (name: string) => `generator:${store.library.path}:${name}`;
  const read = (name: string) => api.call<Source>("generators.source", { name });

  function save(draft: Draft): void {
    saving = saving.then(async () => {
      const { name, base, text } = draft;
      try {
        if (text !== base) await api.call("generators.save", { name, base, text });
      } catch (error) {
        if (shown === name) report(draft, error);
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

  function report(draft: Draft, error: unknown): void {
    async function overwrite(): Promise<void> {
      draft.base = (await read(draft.name)).text;
      save(draft);
    }
    async function discard(): Promise<void> {
      localStorage.removeItem(keyOf(draft.name));
      await load(draft.name);
      await saved();
    }
    const conflict = codeOf(error) === "conflict";
    const answers = conflict
      ? [h("button", { onclick: overwrite }, "Keep mine"), h("button", { onclick: discard }, "Load the file")]
      : h("button", { onclick: () => save(draft) }, "Try again");
    fill(problem, conflict ? "The file was changed elsewhere." : messageOf(error), h("span", { class: "row" }, answers));
    fill(status, "Not saved");
    problem.hidden = false;
  }

  async function load(name: string): Promise<void> {
    await saving;
    const { file, text } = await read(name);
    if (shown !== name) return;
    const kept = localStorage.getItem(keyOf(name));
    const draft: Draft = kept ? (JSON.parse(kept) as Draft) : { name, base: text, text };
    let timer: number | undefined;
    function changed(typed: string): void {
      draft.text = typed;
      localStorage.setItem(keyOf(name), JSON.stringify(draft));
      fill(status, "Saving…");
      clearTimeout(timer);
      timer = window.setTimeout(() => save(draft), PAUSE_MS);
    }
    destroy?.();
    const view = codeEditor("Generator source", "lua", draft.text, changed);
    destroy = () => view.destroy();
    fill(holder, view.dom);
    fill(title, file);
    fill(status, "Saved as you type");
    problem.hidden = true;
    element.hidden = false;
    if (kept) save(draft);
  }

  return {
    element,
    /** Without a name it is hidden. */
    async open(name?: string): Promise<void> {
      if (name === shown) return;
      shown = name;
      element.hidden = true;
      if (name) await load(name);
    },
  };
}
