// Keeps documents and files in step: saves the ones, and notices changes in the others.
import { api, codeOf, pin } from "../api";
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

function unlessOffline(error: unknown): undefined {
  if (codeOf(error) === "offline") throw error;
}

/** Brings the open behaviour up to date with its file. Gives its name if it was loaded again. */
async function followFile(): Promise<string | undefined> {
  const { doc } = store;
  if (doc?.name === undefined || !doc.reconcile(await fetchBehaviour(doc.name).catch(unlessOffline))) return undefined;
  store.history.forget(doc);
  if (doc === store.doc) store.show(doc);
  return doc.name;
}

/** Looks for someone else's change in the open behaviour's file. */
export function checkOpen(): Promise<void> {
  return inTurn(async () => {
    const name = await followFile();
    if (name) toast(`${name} changed on disk, and was loaded again`);
  });
}

/** Runs a task of this page that may rewrite any behaviour's file, such as a renaming. The open one follows with no notice. */
export function rewriting<Result>(task: () => Promise<Result>): Promise<Result> {
  return inTurn(async () => {
    const result = await task();
    await followFile();
    return result;
  });
}

/** Looks for a change in the game model's file. The library tells of one that cannot be read. */
export function checkModel(): Promise<void> {
  return inTurn(async () => {
    const file = await api.call<{ model: Model; version: string }>("model.get").catch(unlessOffline);
    if (!file || !store.modelDoc.reconcile({ value: file.model, version: file.version })) return;
    store.history.forget(store.modelDoc);
    store.emit("model");
  });
}

let listing: Promise<unknown> = Promise.resolve();
let nextListing: Promise<void> | undefined;

/** Listing may be slow, so no save waits for it, and calls made meanwhile share the next one. */
function list(): Promise<void> {
  nextListing ??= listing.then(async () => {
    nextListing = undefined;
    const library = await api.call<Library>("library.list");
    if (!store.library.path && library.path) pin(library.path.split("/").at(-1) ?? "");
    store.library = library;
  });
  listing = nextListing.catch(() => undefined);
  return nextListing;
}

export async function refresh(): Promise<void> {
  const known = store.library.path !== undefined;
  // The first listing settles which repository this tab shows.
  if (!known) await list();
  await Promise.all([checkModel(), checkOpen(), known && list()]);
  store.emit("library");
}

let review: AbortController | undefined;

/** Tells of the near-duplicates of what was just saved. It is advice, so a failure is passed over. */
async function warnOfDuplicates(name: string): Promise<void> {
  review?.abort();
  review = new AbortController();
  const found = await api.call<{ name: string }[]>("suggest.duplicates", { name }, review.signal).catch(() => []);
  const names = found.slice(0, 3).map((other) => other.name);
  if (found.length > names.length) names.push("others");
  if (names.length) toast(`${name} was saved. It is nearly the same as ${new Intl.ListFormat("en-GB").format(names)}.`);
}

async function saveModel(doc: Doc<Model>): Promise<void> {
  const model = doc.value;
  const { version } = await api.call<{ version: string }>("model.save", { model, version: doc.version });
  Object.assign(doc, { saved: model, version, conflict: undefined });
}

async function saveBehaviour(doc: Doc<Behaviour>): Promise<void> {
  const behaviour = doc.value;
  const request = { behaviour, version: doc.version };
  const { version } = await api.call<{ version: string }>("behaviours.save", request);
  Object.assign(doc, { name: behaviour.name, saved: behaviour, version, conflict: undefined });
  if (behaviour.name) void warnOfDuplicates(behaviour.name);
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
