// Until the server has taken a draft, the browser's storage holds it, so it outlasts the tab.
import { api } from "../api";
import { store } from "../store";
import type { Stored } from "./document";
import { openTabs, tab } from "./presence";

/** One without a value stands for a draft to remove. */
export interface Draft {
  id: string;
  /** The only tab that may write it, until another takes it over. */
  tab?: string;
  /** The server counts here the changes of the library that it has made the draft follow. */
  revision?: number;
  time: number;
  model?: boolean;
  name?: string;
  version?: string;
  /** What the file held, in case it has changed by the time that the draft is opened again. */
  origin?: Stored<unknown>;
  value?: unknown;
}

const CARRIED = "#drafts=";
/** Starts the storage keys of generators' unsaved texts, which go along to a new server too. */
export const TEXTS = "boceto.generator:";
const [LOOK_MS, LOOKS] = [25, 80];

const prefix = (path = store.library.path) => `boceto.draft:${path}:`;

/** Gives whether there was room. */
export function hold(draft: Draft, path?: string): boolean {
  try {
    localStorage.setItem(prefix(path) + draft.id, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

export function release({ id }: Draft): void {
  localStorage.removeItem(prefix() + id);
}

function held(): Draft[] {
  return Object.entries(localStorage).flatMap(([key, text]: [string, string]) => (key.startsWith(prefix()) ? [JSON.parse(text) as Draft] : []));
}

/** Writes a draft over that of its `owner`. If the server has another by now, it gives that and writes nothing. */
export async function put(draft: Draft, owner: string | undefined): Promise<Draft | undefined> {
  const request = { id: draft.id, owner, revision: draft.revision, text: draft.value ? JSON.stringify(draft) : undefined };
  const { text } = await api.files<{ text?: string }>("drafts.put", request);
  return text === undefined ? undefined : (JSON.parse(text) as Draft);
}

/** Sends what closed tabs left here. A draft whose file has moved on is kept beside it. */
export async function deliver(): Promise<void> {
  if (held().every((draft) => draft.tab === tab)) return;
  await navigator.locks.request(prefix(), async () => {
    const isOpen = await openTabs();
    for (const draft of held().filter((draft) => !isOpen(draft))) {
      if ((await put(draft, draft.tab)) && draft.value) await put({ ...draft, id: crypto.randomUUID() }, draft.tab);
      release(draft);
    }
  });
}

/** Gives the other tabs a moment to send their last edits. */
export async function drained(): Promise<void> {
  for (let looks = 0; looks < LOOKS && held().some((draft) => draft.tab !== tab); looks++) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  }
}

/** Takes in what `reconnect` has brought from another port. */
export function receive(): void {
  if (!location.hash.startsWith(CARRIED)) return;
  const carried = JSON.parse(decodeURIComponent(location.hash.slice(CARRIED.length))) as { path: string; drafts: Draft[]; texts?: string[][] };
  for (const [key, text] of carried.texts ?? []) if (key.startsWith(TEXTS)) localStorage.setItem(key, text);
  if (!carried.drafts.every((draft) => hold(draft, carried.path))) throw new Error("The browser's storage is full (clear this site's data, and reload)");
  history.replaceState(null, "", location.search);
}

/** Goes to a new server's address, with the edits that the old one never got. */
export async function reconnect(address: string, unsent: Draft[]): Promise<void> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== "http:" || url.hostname !== location.hostname || !url.searchParams.has("token")) {
    throw new Error("That is not the editor's address (copy the whole line that boceto edit printed)");
  }
  const isOpen = await openTabs();
  const drafts = [...held().filter((draft) => !isOpen(draft)), ...unsent];
  const texts = Object.entries(localStorage).filter(([key]) => key.startsWith(TEXTS));
  url.hash = CARRIED + encodeURIComponent(JSON.stringify({ path: store.library.path, drafts, texts }));
  const samePage = url.origin === location.origin && url.search === location.search;
  location.assign(url);
  if (samePage) location.reload();
}
