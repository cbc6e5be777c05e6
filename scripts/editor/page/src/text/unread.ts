// Text that is not in the drawing yet, mostly because it cannot be read. The browser keeps it for its behaviour.
import { store } from "../store";
import type { Behaviour } from "../types";
import type { Doc } from "../work/document";

export interface Unread {
  text: string;
  /** The behaviour that it is an edit of. */
  over: Behaviour;
}

const known = new WeakMap<Doc<Behaviour>, { key: string; unread?: Unread }>();
const keyOf = (doc: Doc<Behaviour>) => `boceto.text:${JSON.stringify([store.library.path, doc.name ?? doc.id])}`;

function stored(key: string): Unread | undefined {
  try {
    const unread = JSON.parse(localStorage.getItem(key) ?? "null") as Partial<Unread> | null;
    return typeof unread?.text === "string" && unread.over ? { text: unread.text, over: unread.over } : undefined;
  } catch {
    return undefined;
  }
}

export function unreadOf(doc: Doc<Behaviour>): Unread | undefined {
  if (!known.has(doc)) known.set(doc, { key: keyOf(doc), unread: stored(keyOf(doc)) });
  return known.get(doc)?.unread;
}

/** Gives whether it will outlast the page. */
export function keepUnread(doc: Doc<Behaviour>, unread: Unread | undefined): boolean {
  const key = keyOf(doc);
  localStorage.removeItem(known.get(doc)?.key ?? key); // it may have been renamed
  known.set(doc, { key, unread });
  try {
    if (unread) localStorage.setItem(key, JSON.stringify(unread));
    return true;
  } catch {
    return false;
  }
}
