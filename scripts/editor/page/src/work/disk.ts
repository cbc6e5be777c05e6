// Keeps documents and files in step: saves the ones, and notices changes in the others.
import { api, codeOf } from "../api";
import { ask, toast } from "../dialogs";
import { store } from "../store";
import type { Behaviour, Library, Model } from "../types";
import type { Doc, Stored } from "./document";

let queue: Promise<unknown> = Promise.resolve();

/** A look at a file must not overlap a write to it, which would seem to be someone else's. */
export function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  const result = queue.then(task).finally(() => store.emit("status"));
  queue = result.catch(() => undefined);
  return result;
}

export async function fetchBehaviour(name: string): Promise<Stored<Behaviour>> {
  const { behaviour, version } = await api.call<{ behaviour: Behaviour; version: string }>("behaviours.get", { name });
  return { value: behaviour, version };
}

/** Looks for a change in the open behaviour's file. */
export function checkOpen(): Promise<void> {
  return inTurn(async () => {
    const { doc } = store;
    if (doc?.name === undefined) return;
    const file = await fetchBehaviour(doc.name).catch((error: unknown) => {
      if (codeOf(error) === "offline") throw error;
      return undefined;
    });
    if (!doc.reconcile(file)) return;
    store.history.forget(doc);
    if (doc === store.doc) store.show(doc);
    toast(`${doc.name} changed on disk, and was loaded again`);
  });
}

export async function refresh(): Promise<void> {
  await inTurn(async () => {
    const library = await api.call<Library>("library.list");
    // Another tab has turned the server to another repository. This one's drafts stay with its own.
    if (store.library.path && library.path !== store.library.path) return location.reload();
    store.library = library;
    const { model, model_version: version } = library;
    if (model && version && store.modelDoc.reconcile({ value: model, version })) {
      store.history.forget(store.modelDoc);
      store.emit("model");
    }
    store.emit("library");
  });
  await checkOpen();
}

async function saveModel(doc: Doc<Model>): Promise<void> {
  const model = doc.value;
  const { version } = await api.call<{ version: string }>("model.save", { model, version: doc.version });
  Object.assign(doc, { saved: model, version, conflict: undefined });
}

async function saveBehaviour(doc: Doc<Behaviour>): Promise<void> {
  const behaviour = doc.value;
  const request = { behaviour, version: doc.version };
  const { version, warning } = await api.call<{ version: string; warning?: string }>("behaviours.save", request);
  Object.assign(doc, { name: behaviour.name, saved: behaviour, version, conflict: undefined });
  if (warning) toast(warning);
}

export async function save(): Promise<void> {
  const { doc, modelDoc } = store;
  if (doc?.dirty && !doc.value.name) {
    const name = await ask("Name of the behaviour");
    if (!name) return;
    store.edit("Rename", (draft) => void (draft.name = name));
  }
  try {
    await inTurn(async () => {
      if (modelDoc.dirty) await saveModel(modelDoc);
      if (doc?.dirty) await saveBehaviour(doc);
    });
  } catch (error) {
    if (codeOf(error) === "conflict") await refresh();
    throw error;
  }
  store.emit("saved");
  await refresh();
}
