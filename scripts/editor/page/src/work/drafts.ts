// Each unsaved document of this tab has a draft in the repository. There any later server finds it, and
// there it follows the changes that any tab makes in the library.
import { api, codeOf, viewBy } from "../api";
import { store } from "../store";
import type { Doc } from "./document";
import { deliver, type Draft, hold, put, release } from "./outbox";
import { tab } from "./presence";

/** A draft of any tab, in brief. */
export interface Heading extends Pick<Draft, "id" | "tab" | "revision" | "time" | "model"> {
  title?: string;
  /** Whether the server has heard from its tab lately. */
  present: boolean;
}

const DELAY_MS = 150;

/** The draft that each document has now. */
const kept = new Map<Doc<unknown>, Draft>();
/** By id: what the server has yet to take, and what it last took. */
const [waiting, sent] = [new Map<string, Draft>(), new Map<string, Draft>()];
let sending: Promise<unknown> = Promise.resolve();
let timer: number | undefined;
let [stored, reached] = [true, true];

export const unsent = () => [...waiting.values()];
export const hasDrafts = () => kept.size + waiting.size > 0;
/** Whether some edits are neither with the server nor on their way to it from the browser's storage. */
export const atRisk = () => waiting.size > 0 && !(stored && reached);

function keep(draft: Draft): void {
  waiting.set(draft.id, draft);
  stored = hold(draft) && stored;
  clearTimeout(timer);
  // The notice about a stopped server covers that failure, and the draft goes on waiting.
  timer = window.setTimeout(() => flush().catch((error: unknown) => codeOf(error) === "offline" || Promise.reject(error)), DELAY_MS);
}

function update(): void {
  const unsaved = [store.modelDoc, ...store.docs].filter((doc) => doc.dirty) as Doc<unknown>[];
  for (const doc of new Set([...kept.keys(), ...unsaved])) {
    const { id, name, version, value } = doc;
    const [old, heading] = [kept.get(doc), { id, tab, revision: sent.get(id)?.revision, time: Date.now() }];
    if (!unsaved.includes(doc)) {
      kept.delete(doc);
      keep(heading);
    } else if (old?.value !== value || old?.version !== version || old?.name !== name) {
      const origin = version && doc.ancestor ? { version, value: doc.ancestor } : undefined;
      const draft = { ...heading, model: doc === store.modelDoc, name, version, origin, value };
      kept.set(doc, draft);
      keep(draft);
    }
  }
}

/** Brings a document in step with a draft of its id that this tab did not write. */
function catchUp(id: string, theirs: Draft | undefined): void {
  const [doc, base] = [[...kept.keys()].find((each) => each.id === id), sent.get(id)];
  const outdated = waiting.get(id);
  if (outdated) release(outdated);
  waiting.delete(id);
  sent.delete(id);
  if (!doc) return void (theirs?.tab === tab && keep({ id, tab, time: Date.now() }));
  kept.delete(doc);
  if (theirs?.tab === tab) {
    sent.set(id, theirs);
    doc.follow(base?.value ?? theirs.value, theirs.value);
    if (doc.version === base?.version) Object.assign(doc, { name: theirs.name, version: theirs.version, saved: undefined });
    store.changed(doc);
  } else {
    // A tab that took this one for closed has the draft now. The edits go on in a new one.
    doc.id = crypto.randomUUID();
  }
  store.emit("status");
}

function inOrder<Result>(task: () => Promise<Result>): Promise<Result> {
  const result = sending.then(task);
  sending = result.then(
    () => (reached = true),
    () => (reached = false),
  );
  return result;
}

async function send(): Promise<void> {
  // What is edited meanwhile joins the end of the map.
  for (const draft of waiting.values()) {
    const theirs = await put(draft, tab);
    if (theirs) {
      catchUp(draft.id, theirs);
      continue;
    }
    if (draft.value) sent.set(draft.id, draft);
    else sent.delete(draft.id);
    const newer = waiting.get(draft.id);
    waiting.delete(draft.id);
    if (newer && newer !== draft) waiting.set(draft.id, newer);
    else release(draft);
  }
  stored = true;
}

/** Sends what is waiting. */
export async function flush(): Promise<void> {
  await inOrder(send);
}

export async function fetchDraft(id: string): Promise<Draft | undefined> {
  const { text } = await api.files<{ text?: string }>("drafts.get", { id });
  return text === undefined ? undefined : (JSON.parse(text) as Draft);
}

/** Sends what is waiting, and takes in what the server has done to this tab's drafts. Gives the drafts of all tabs. */
export async function sync(): Promise<Heading[]> {
  return await inOrder(async () => {
    await send();
    await deliver();
    const all = await api.files<Heading[]>("drafts.list");
    for (const { id, revision } of [...sent.values()]) {
      const now = all.find((heading) => heading.id === id);
      if (now?.tab !== tab || now.revision !== revision) catchUp(id, await fetchDraft(id));
    }
    return all;
  });
}

/** Makes a draft that this tab has taken over the content of a document. */
export function assume(doc: Doc<unknown>, draft: Draft): void {
  const { id, name, version, origin, value } = draft;
  Object.assign(doc, { id, name, version, origin, value, saved: undefined });
  kept.set(doc, draft);
  sent.set(id, draft);
}

/** Keeps drafts from now on, and has requests go by them. A value that the server has already is not sent again. */
export function keepDrafts(): void {
  store.on("status", update);
  viewBy((given) => {
    const others = store.docs.filter((doc) => doc !== store.doc);
    return [store.modelDoc, ...others, store.doc].flatMap((doc): object[] => {
      if (!doc?.dirty) return [];
      const { id, name, value } = doc;
      if (value === given) return [{ id, name, given: true }];
      return [sent.get(id)?.value === value && !waiting.has(id) ? { id } : { id, name, model: doc === store.modelDoc, value }];
    });
  });
}
