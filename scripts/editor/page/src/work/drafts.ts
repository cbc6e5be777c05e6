// Unsaved work is kept in the repository, so that any later server finds it. Until the server has
// taken a change, the browser's storage holds it.
import { api, codeOf } from "../api";
import { store } from "../store";
import type { Behaviour, Model } from "../types";
import { Doc } from "./document";

/** One without a value stands for a draft to remove. */
interface Draft {
  id: string;
  time: number;
  model?: boolean;
  name?: string;
  version?: string;
  value?: unknown;
}

const DELAY_MS = 150;
const CARRIED = "#drafts=";
/** Starts the storage keys of generators' unsaved texts, which go along to a new server too. */
export const TEXTS = "boceto.generator:";
/** After a reload, a tab goes on with its own draft of the game model even if another's is newer. */
const OWN_MODEL = "boceto.model-draft";

const waiting = new Map<string, Draft>();
/** The draft that each document has now. */
const kept = new Map<Doc<unknown>, Draft>();
let sending = Promise.resolve();
let timer: number | undefined;

const prefix = () => `boceto.draft:${store.library.path}:`;

function keep(draft: Draft): void {
  waiting.set(draft.id, draft);
  clearTimeout(timer);
  // The notice about a stopped server covers that failure, and the draft goes on waiting.
  timer = window.setTimeout(() => flush().catch((error: unknown) => codeOf(error) === "offline" || Promise.reject(error)), DELAY_MS);
  try {
    localStorage.setItem(prefix() + draft.id, JSON.stringify(draft));
  } catch {
    // The storage is full. The server still gets the draft, and until then leaving the page asks first.
    addEventListener("beforeunload", warn);
  }
}

function warn(event: Event): void {
  if (waiting.size) event.preventDefault();
}

/** Sends what is waiting. */
export function flush(): Promise<void> {
  const sent = sending.then(async () => {
    for (const draft of [...waiting.values()]) {
      const text = draft.value ? JSON.stringify(draft) : undefined;
      await api.call("drafts.put", { id: draft.id, text });
      if (waiting.get(draft.id) !== draft) continue;
      waiting.delete(draft.id);
      localStorage.removeItem(prefix() + draft.id);
    }
  });
  sending = sent.catch(() => undefined);
  return sent;
}

function update(): void {
  const unsaved = [store.modelDoc, ...store.docs].filter((doc) => doc.dirty) as Doc<unknown>[];
  for (const doc of new Set([...kept.keys(), ...unsaved])) {
    const [old, time] = [kept.get(doc), Date.now()];
    const { id, name, version, value } = doc;
    if (!unsaved.includes(doc)) {
      kept.delete(doc);
    } else if (old?.value !== value || old?.version !== version) {
      const draft = { id, time, model: doc === store.modelDoc, name, version, value };
      kept.set(doc, draft);
      if (draft.model) sessionStorage.setItem(OWN_MODEL, id);
      keep(draft);
    }
    if (old && kept.get(doc)?.id !== old.id) keep({ id: old.id, time });
  }
}

/** Makes documents of the repository's drafts, and keeps drafts from now on. */
export async function restoreDrafts(): Promise<void> {
  const local = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
  const unsent = local.map((key) => JSON.parse(localStorage[key] as string) as Draft);
  if (location.hash.startsWith(CARRIED)) {
    const carried = JSON.parse(decodeURIComponent(location.hash.slice(CARRIED.length))) as { path: string; drafts: Draft[]; texts?: string[][] };
    for (const [key, text] of carried.texts ?? []) if (key.startsWith(TEXTS)) localStorage.setItem(key, text);
    for (const draft of carried.drafts) {
      if (carried.path === store.library.path) unsent.push(draft);
      else localStorage.setItem(`boceto.draft:${carried.path}:${draft.id}`, JSON.stringify(draft));
    }
    history.replaceState(null, "", location.search);
  }
  const stored = (await api.call<string[]>("drafts.list")).map((text) => JSON.parse(text) as Draft);
  unsent.forEach(keep);
  const drafts = [...new Map([...stored, ...unsent].map((draft) => [draft.id, draft])).values()];
  const live = drafts.filter((draft) => draft.value).sort((a, b) => a.time - b.time);

  const model = live.find(({ id }) => id === sessionStorage.getItem(OWN_MODEL)) ?? live.findLast((draft) => draft.model);
  if (model) {
    const { modelDoc } = store;
    const file = { value: modelDoc.value, version: modelDoc.version ?? "" };
    Object.assign(modelDoc, { value: model.value as Model, version: model.version, saved: undefined }).reconcile(file);
    kept.set(modelDoc, model);
    store.emit("model");
  }
  for (const draft of live.filter(({ model }) => !model)) {
    const doc = Object.assign(new Doc(draft.value as Behaviour), { name: draft.name, version: draft.version });
    store.docs.push(doc);
    kept.set(doc, draft);
  }
  store.on("status", update);
}

/** The id of a document's draft, which outlasts a reload. */
export function draftId(doc: Doc<unknown>): string | undefined {
  return kept.get(doc)?.id;
}

/** Goes to a new server's address, with the edits that the old one never got. */
export function reconnect(address: string): void {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== "http:" || url.hostname !== location.hostname || !url.searchParams.has("token")) {
    throw new Error("That is not the editor's address (copy the whole line that boceto edit printed)");
  }
  const texts = Object.entries(localStorage).filter(([key]) => key.startsWith(TEXTS));
  url.hash = CARRIED + encodeURIComponent(JSON.stringify({ path: store.library.path, drafts: [...waiting.values()], texts }));
  const samePage = url.origin === location.origin && url.search === location.search;
  location.assign(url);
  if (samePage) location.reload();
}
