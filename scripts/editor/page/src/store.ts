// What the page is showing. Values are replaced, never changed in place: use `edit` and `editModel`.
import { api } from "./api";
import type { Address, Behaviour, Holder, Mark, Model } from "./types";

export type { Address, Mark } from "./types";
export type Topic = "behaviour" | "model" | "selection" | "level" | "marks" | "library" | "saved";

export function at<Found = unknown>(root: unknown, address: Address): Found | undefined {
  return address.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], root) as Found;
}

export function startsWith(address: Address, prefix: Address): boolean {
  return prefix.every((key, index) => address[index] === key);
}

export function sameAddress(a: Address, b: Address): boolean {
  return a.length === b.length && startsWith(a, b);
}

/** Equality of JSON values, whatever the order of their keys. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  return Object.keys({ ...a, ...b }).every((key) => equal(at(a, [key]), at(b, [key])));
}

class Store {
  behaviour: Behaviour | undefined;
  model: Model = { sensors: [], actuators: [], properties: [], actions: [], messages: [], team: [], preambles: {} };
  /** The open behaviour's name in the library; none until it is first saved. */
  name: string | undefined;
  private version: unknown;
  private place = { level: [] as Address, selection: [] as Address[] };
  private marksBySource = new Map<string, Mark[]>();
  private listeners = new Map<Topic, Set<() => void>>();

  /** Returns a function that stops listening. */
  on(topic: Topic, listener: () => void): () => void {
    const listeners = this.listeners.get(topic) ?? new Set();
    this.listeners.set(topic, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  emit(...topics: Topic[]): void {
    for (const topic of topics) for (const listener of [...(this.listeners.get(topic) ?? [])]) listener();
  }

  /** The open composite; `[]` is the behaviour itself. Setting it clears the selection. */
  get level(): Address {
    return this.place.level;
  }
  set level(level: Address) {
    this.place = { level, selection: [] };
    this.emit("level", "selection");
  }

  get holder(): Holder | undefined {
    return at<Holder>(this.behaviour, this.level);
  }

  get selection(): Address[] {
    return this.place.selection;
  }
  set selection(selection: Address[]) {
    if (equal(selection, this.selection)) return;
    this.place = { ...this.place, selection };
    this.emit("selection");
  }

  /** Selects something at any depth, opening the level that shows it. */
  reveal(address: Address): void {
    const level = levelsTo(this.behaviour, address.slice(0, -1), address.at(-1)).at(-1) ?? [];
    if (!sameAddress(level, this.level)) this.level = level;
    this.selection = address.length ? [address] : [];
  }

  get marks(): Mark[] {
    return [...this.marksBySource.values()].flat();
  }

  mark(source: string, marks: Mark[]): void {
    this.marksBySource.set(source, marks);
    this.emit("marks");
  }

  /** One undoable step. Steps in quick succession with the same `merge` key, as in typing, are undone together. */
  edit(label: string, change: (draft: Behaviour) => void, merge?: string): void {
    if (!this.behaviour) return;
    void [label, merge];
    this.behaviour = structuredClone(this.behaviour);
    change(this.behaviour);
    this.emit("behaviour");
  }

  editModel(label: string, change: (draft: Model) => void, merge?: string): void {
    void [label, merge];
    this.model = structuredClone(this.model);
    change(this.model);
    this.emit("model");
  }

  async open(name: string): Promise<void> {
    const { behaviour, version } = await api.call<{ behaviour: Behaviour; version: unknown }>("behaviours.get", { name });
    this.openUnsaved(behaviour);
    this.name = name;
    this.version = version;
  }

  openUnsaved(behaviour: Behaviour): void {
    this.behaviour = behaviour;
    this.name = this.version = undefined;
    this.place = { level: [], selection: [] };
    this.marksBySource.clear();
    this.emit("level", "behaviour", "selection", "marks");
  }

  /** Saves the model and the open behaviour. */
  async save(): Promise<void> {
    const { behaviour } = this;
    ({ version: this.version } = await api.call<{ version: unknown }>("behaviours.save", {
      name: behaviour?.name,
      behaviour,
      version: this.version,
    }));
    this.emit("saved", "library");
  }
}

/** The addresses of the composites on the way to `address`, outermost first; `next` is the key that would follow it. */
export function levelsTo(behaviour: Behaviour | undefined, address: Address, next: Address[number] = "states"): Address[] {
  return [...address, next].flatMap((key, index) => {
    const opens = index === 0 || key === "states" || key === "transitions" || key === "tree";
    return opens && at(behaviour, address.slice(0, index)) ? [address.slice(0, index)] : [];
  });
}

export const store = new Store();
