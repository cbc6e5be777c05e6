// Renaming and deleting declarations. Both reach into the library's files, so the server does them at once.
import { api } from "../api";
import { ask, choose, toast } from "../app";
import { h } from "../dom";
import { record } from "../library/actions";
import { store } from "../store";
import type { Model } from "../types";
import { rewriting } from "../work/disk";
import type { Kind } from "./kinds";

interface Report {
  notes?: { file?: string; line?: number; message: string }[];
}

function change(method: string, params: object): Promise<Report> {
  return rewriting(() => api.call<Report>(`model.${method}`, { ...params, version: store.modelDoc.version }));
}

/** Whether the files now hold all that the page does. */
async function saved(verb: string): Promise<boolean> {
  const why = h("p", {}, `To ${verb} it, Boceto looks through the saved behaviours and game model.`);
  if (store.dirty && (await choose("Save your changes first?", why, ["Save and continue"]))) await store.save();
  return !store.dirty;
}

function tell({ notes = [] }: Report): void {
  const items = notes.map(({ file, line, message }) => h("li", {}, `${[file, line].filter(Boolean).join(":")}: ${message}`));
  if (items.length > 0) void choose("Code to look at", h("ul", {}, items), []);
}

export async function rename({ id: kind }: Kind, name: string): Promise<void> {
  const to = await ask(`New name of ${name}`, name);
  if (to && to !== name) await renameEverywhere({ kind }, name, to);
}

/** Renames a declaration of a kind or, given its owner, a variable, a parameter or a field. */
export async function renameEverywhere(what: { kind: string; owner?: string }, name: string, to: string): Promise<void> {
  if (!(await saved("rename"))) return;
  const redo = () => change("rename", { ...what, name, to });
  const report = await redo();
  await record(`Rename ${name}`, () => change("rename", { ...what, name: to, to: name }), redo);
  tell(report);
}

export async function remove({ id: kind, list }: Kind, name: string): Promise<void> {
  const position = (model?: Model) => model?.[list].findIndex((entry) => entry.name === name) ?? -1;
  if (store.modelDoc.saved && position(store.modelDoc.saved) < 0) {
    return store.editModel(`Delete ${name}`, (draft) => draft[list].splice(position(draft), 1));
  }
  if (!(await saved("delete"))) return;
  const index = position(store.model);
  const entry = store.model[list][index];
  const undo = () => {
    const model = store.modelDoc.saved ?? store.model;
    const entries: unknown[] = model[list];
    return change("save", { model: { ...model, [list]: entries.toSpliced(index, 0, entry) } });
  };
  const redo = () => change("delete", { kind, name });
  const report = await redo();
  await record(`Delete ${name}`, undo, redo);
  toast(`${name} is deleted. Undo brings it back.`);
  tell(report);
}
