// A place in the open behaviour or the game model, through which a form reads and edits it.
import { toast } from "../app";
import { at, store } from "../store";
import type { Address, Model } from "../types";

interface Source {
  read(): unknown;
  edit(label: string, change: (draft: unknown) => void, merge?: string): void;
}

export class Cursor<T> {
  constructor(
    private readonly source: Source,
    readonly address: Address = [],
  ) {}

  get value(): T {
    return at(this.source.read(), this.address) as T;
  }

  to<K extends keyof T & (string | number)>(key: K): Cursor<NonNullable<T[K]>> {
    return this.at([key]);
  }

  at<Part>(address: Address): Cursor<Part> {
    return new Cursor(this.source, [...this.address, ...address]);
  }

  /** A list that is left out while it is empty. */
  list<K extends keyof T & string>(key: K): Cursor<NonNullable<T[K]>> {
    const edit: Source["edit"] = (label, change, merge) => {
      const within = (draft: T) => {
        const items = (draft[key] ?? []) as unknown[];
        change(items);
        if (items.length > 0) draft[key] = items as T[K];
        else Reflect.deleteProperty(draft as object, key);
      };
      this.edit(label, within, merge);
    };
    return new Cursor({ read: () => this.value?.[key] ?? [], edit });
  }

  /** One undoable step, unless the part has gone meanwhile. */
  edit(label: string, change: (draft: T) => void, merge?: string): void {
    if (!this.value) return;
    this.source.edit(label, (draft) => change(at(draft, this.address) as T), merge);
  }

  /** Sets a field; undefined removes it. Keystrokes, which are `typed`, are undone together. */
  set<K extends keyof T & string>(key: K, value: T[K] | undefined, typed = false): void {
    if (this.value?.[key] === value) return;
    const change = (draft: T) => {
      if (value === undefined) Reflect.deleteProperty(draft as object, key);
      else draft[key] = value;
    };
    this.edit(`Set ${key}`, change, typed ? [...this.address, key].join("/") : undefined);
  }
}

/**
 * A cursor for the form of a part. A field hands over its text as the form is drawn again, by when another
 * behaviour may be open, or a change of the file may have put another part at the address.
 */
export function partAt<Part>(address: Address): Cursor<Part> {
  const identity = () => {
    const part = at<{ id?: unknown; kind?: string }>(store.behaviour, address);
    return part?.id ?? part?.kind;
  };
  const [doc, shown] = [store.doc, identity()];
  const edit: Source["edit"] = (label, ...rest) => {
    if (store.doc === doc && identity() === shown) store.edit(label, ...rest);
    else toast(`${label}: what was being edited is no longer there (select it, and try again)`, "error");
  };
  return new Cursor({ read: () => store.behaviour, edit }, address);
}

export const model = new Cursor<Model>({
  read: () => store.model,
  edit: (...edit) => store.editModel(...edit),
});
