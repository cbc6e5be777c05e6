// A place in the open behaviour or the game model, through which a form reads and edits it.
import { at, store } from "../store";
import type { Address, Behaviour, Model } from "../types";

interface Source {
  read(): unknown;
  edit(label: string, change: (draft: unknown) => void): void;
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
  edit(label: string, change: (draft: T) => void): void {
    if (!this.value) return;
    this.source.edit(label, (draft) => {
      change(at(draft, this.address) as T);
    });
  }

  /** Sets a field; undefined removes it. */
  set<K extends keyof T & string>(key: K, value: T[K] | undefined): void {
    if (this.value?.[key] === value) return;
    this.edit(`Set ${key}`, (draft) => {
      if (value === undefined) Reflect.deleteProperty(draft as object, key);
      else draft[key] = value;
    });
  }
}

export const behaviour = new Cursor<Behaviour>({
  read: () => store.behaviour,
  edit: (label, change) => {
    store.edit(label, change);
  },
});

export const model = new Cursor<Model>({
  read: () => store.model,
  edit: (label, change) => {
    store.editModel(label, change);
  },
});
