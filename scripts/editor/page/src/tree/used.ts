// The trees of the behaviours that are opened in place, as this tab's drafts have them.
import { api, codeOf } from "../api";
import { refuse } from "../app";
import { equal, store } from "../store";
import type { Behaviour } from "../types";

export class Used {
  private known = new Map<string, Behaviour | undefined>();

  constructor(
    closed: AbortSignal,
    private readonly changed: () => void,
  ) {
    store.on(["library", "view"], () => [...this.known.keys()].map((name) => this.fetch(name, true)), closed);
  }

  /** Gives nothing at first, and tells once it has the behaviour. */
  readonly get = (name: string): Behaviour | undefined => {
    if (!this.known.has(name)) void this.fetch(name, false);
    return this.known.get(name);
  };

  /** Whether there may be a tree to show under that name. */
  mayBeTree(name: string): boolean {
    const listed = store.library.behaviours.find((other) => other.name === name) ?? unsaved(name)?.value;
    return (this.known.get(name) ?? listed ?? { kind: "machine" }).kind !== "machine";
  }

  private async fetch(name: string, again: boolean): Promise<void> {
    this.known.set(name, this.known.get(name));
    try {
      const found = await api.call<Behaviour>("trees.used", { name });
      if (equal(found, this.known.get(name))) return;
      this.known.set(name, found);
    } catch (error) {
      if (!again) refuse(error);
      if (codeOf(error) !== "offline") this.known.set(name, undefined);
    }
    this.changed();
  }
}

const unsaved = (name: string) => store.docs.find((doc) => doc.name === undefined && doc.value.name === name);

/** Opens a behaviour of the library, or else a new one that is not saved yet. */
export async function openUsed(name: string): Promise<void> {
  const doc = store.library.behaviours.some((other) => other.name === name) ? undefined : unsaved(name);
  if (doc) store.show(doc);
  else await store.open(name);
}
