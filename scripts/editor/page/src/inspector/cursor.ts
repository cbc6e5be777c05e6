// A place in the open behaviour or the game model, through which a form reads and edits it.
import { at, store } from "../store";
import type { Address, Behaviour, Model } from "../types";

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

export const behaviour = new Cursor<Behaviour>({
  read: () => store.behaviour,
  edit: (...edit) => store.edit(...edit),
});

export const model = new Cursor<Model>({
  read: () => store.model,
  edit: (...edit) => store.editModel(...edit),
});
