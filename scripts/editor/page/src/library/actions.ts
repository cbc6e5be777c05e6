// What the library's buttons do. Whatever changes a file is a step that can be undone.
import { api, pin } from "../api";
import { ask, choose, toast } from "../dialogs";
import { h } from "../dom";
import { store } from "../store";
import { newNode } from "../tree/edits";
import type { Behaviour } from "../types";
import { fetchBehaviour, inTurn, rewriting } from "../work/disk";
import type { Doc } from "../work/document";
import { flush } from "../work/drafts";

export function record(label: string, undo: () => Promise<unknown>, redo: () => Promise<unknown>): Promise<void> {
  const refreshing = (task: () => Promise<unknown>) => () => task().finally(() => store.refresh());
  store.history.add({ label, undo: refreshing(undo), redo: refreshing(redo) });
  return store.refresh();
}

/** Takes behaviours out of the library, and puts them back in the opposite order. */
function shelf(names: string[]) {
  const removed: Behaviour[] = [];
  return {
    async remove() {
      for (const name of names) {
        const { value } = await fetchBehaviour(name);
        await inTurn(async () => {
          await api.call("library.delete", { name });
          if (store.name === name && !store.doc?.dirty) store.show(undefined);
        });
        removed.unshift(value);
      }
    },
    async restore() {
      for (const behaviour of removed.splice(0)) await api.call("behaviours.save", { behaviour });
    },
  };
}

function freeName(stem: string): string {
  const taken = new Set([...store.library.behaviours, ...store.docs.map((doc) => doc.value)].map(({ name }) => name));
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem} ${number}`;
  return name;
}

export async function create(kind: Behaviour["kind"]): Promise<void> {
  const name = await ask(`Name of the new ${kind}`, freeName(kind === "tree" ? "Tree" : "Machine"));
  if (!name) return;
  if (store.library.behaviours.some((entry) => entry.name === name)) {
    return toast(`There is a behaviour called ${name} already (choose another name)`, "error");
  }
  const behaviour: Behaviour = { kind, name, properties: {}, variables: [], states: [], transitions: [] };
  if (kind === "tree") behaviour.root = newNode("sequence");
  store.openUnsaved(behaviour);
}

export async function copy(name: string): Promise<void> {
  const to = await ask(`Name of the copy of ${name}`, freeName(name));
  if (!to) return;
  await api.call("library.copy", { name, to });
  const { remove, restore } = shelf([to]);
  await record(`Copy ${name}`, remove, restore);
  await store.open(to);
}

/** Open documents follow, and one that was in conflict stays so. */
function move(name: string, to: string): Promise<void> {
  return rewriting(async () => {
    const before = await fetchBehaviour(name);
    await api.call("library.rename", { name, to });
    const after = await fetchBehaviour(to);
    for (const doc of store.docs.filter((doc) => doc.name === name && doc.version === before.version)) {
      const value = doc.dirty ? { ...doc.value, name: to } : after.value;
      Object.assign(doc.load(after), { name: to, value });
      if (doc === store.doc) store.show(doc);
    }
  });
}

export async function rename(name: string): Promise<void> {
  const to = await ask(`New name of ${name}`, name);
  if (!to || to === name) return;
  await move(name, to);
  await record(`Rename ${name}`, () => move(to, name), () => move(name, to));
}

export async function remove(name: string): Promise<void> {
  if (!(await choose(`Delete ${name}?`, h("p", {}, "Its file is removed from the repository. Undo brings it back."), ["Delete"]))) return;
  const { remove, restore } = shelf([name]);
  await remove();
  await record(`Delete ${name}`, restore, remove);
}

export async function discard(doc: Doc<Behaviour>): Promise<void> {
  const redo = async () => {
    store.docs = store.docs.filter((other) => other !== doc);
    if (doc !== store.doc) return store.emit("status");
    store.show(undefined);
    if (doc.name && store.library.behaviours.some(({ name }) => name === doc.name)) await store.open(doc.name);
  };
  store.history.add({ label: "Discard changes", undo: () => store.show(doc), redo });
  await redo();
}

interface Report {
  added: string[];
  unchanged: string[];
  notes: { file?: string; message: string }[];
}

async function importFiles(chosen: File[]): Promise<void> {
  const files = await Promise.all(chosen.map(async (file) => ({ name: file.name, bytes: await base64(file) })));
  const { added, unchanged, notes } = await api.call<Report>("library.import", { files });
  const { remove, restore } = shelf(added.toReversed());
  await (added.length ? record("Import", remove, restore) : store.refresh());
  if (added[0]) await store.open(added[0]);
  const lines = [
    added.length > 0 && `Added: ${added.join(", ")}`,
    unchanged.length > 0 && `Already here: ${unchanged.join(", ")}`,
    ...notes.map(({ message }) => message),
  ];
  await choose("Imported", h("ul", { class: "report" }, lines.map((line) => line && h("li", {}, line))), []);
}

/** Files go as bytes, since an XML file names its own encoding. */
async function base64(file: File): Promise<string> {
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}

export function chooseImport(): void {
  const input: HTMLInputElement = h("input", { type: "file", multiple: true, onchange: () => importFiles([...(input.files ?? [])]) });
  input.click();
}

export async function enter(method: "open" | "create", name: string): Promise<void> {
  await flush();
  await api.call(`library.${method}`, { name });
  pin(name);
  location.reload();
}

export async function createRepository(): Promise<void> {
  const name = await ask("Name of the new repository");
  if (name) await enter("create", name);
}
