// What the page is showing. Values are replaced, never changed in place: use `edit` and `editModel`.
import { at, equal, levelsTo, sameAddress } from "./address";
import { busy } from "./busy";
import { empty } from "./schema";
import type { Address, Behaviour, Holder, Library, Mark, Model } from "./types";
import { fetchBehaviour } from "./work/disk";
import { Doc } from "./work/document";
import { History } from "./work/history";

export * from "./address";

/**
 * "status" is any change in what is saved, in conflict or can be undone. "view" is a change in the behaviours
 * that the open one may use, saved or not.
 */
export type Topic = "behaviour" | "model" | "selection" | "level" | "marks" | "library" | "saved" | "status" | "view" | "hints";

const noModel: Model = empty.Model();
const top = { level: [] as Address, selection: [] as Address[] };

function changed<Value>(value: Value, change: (draft: Value) => void): Value {
  const draft = structuredClone(value);
  change(draft);
  return draft;
}

class Store {
  library: Library = { behaviours: [], problems: [], repositories: [] };
  /** Every behaviour opened in this tab or restored from a draft, oldest first. */
  docs: Doc<Behaviour>[] = [];
  doc: Doc<Behaviour> | undefined;
  readonly modelDoc = Object.assign(new Doc(noModel), { saved: noModel as Model | undefined });
  readonly history = new History(() => this.emit("status"));
  /** What each behaviour that the editor has renamed is called now. */
  readonly renamed = new Map<string, string>();
  private place = top;
  private opening = 0;
  private marksBySource = new Map<string, Mark[]>();
  private events = new EventTarget();

  get behaviour(): Behaviour | undefined {
    return this.doc?.value;
  }

  get model(): Model {
    return this.modelDoc.value;
  }

  /** The open behaviour's name in the library; none until it is first saved. */
  get name(): string | undefined {
    return this.doc?.name;
  }

  /** The name by which the server's view of the drafts has the open behaviour. A new one is there only if its name is free. */
  get nameInView(): string | undefined {
    const typed = this.behaviour?.name;
    return this.name ?? (this.library.behaviours.some(({ name }) => name === typed) ? undefined : typed);
  }

  /** The behaviours that the open one may use: the library's, and new ones that are not saved yet. */
  get usable(): string[] {
    const unsaved = this.docs.flatMap(({ name, value }) => (name === undefined && value.name ? [value.name] : []));
    return [...new Set([...this.library.behaviours.map(({ name }) => name), ...unsaved])].filter((name) => name !== this.nameInView);
  }

  noteRenaming(name: string, to: string): void {
    for (const [first, last] of this.renamed) if (last === name) this.renamed.set(first, to);
    this.renamed.set(name, to);
  }

  /** Whether `save` has anything to write. */
  get dirty(): boolean {
    return this.modelDoc.dirty || Boolean(this.doc?.dirty);
  }

  /** Listens for good, or until `signal` is aborted. */
  on(topics: Topic | Topic[], listener: () => unknown, signal?: AbortSignal): void {
    for (const topic of [topics].flat()) this.events.addEventListener(topic, () => listener(), { signal });
  }

  emit(...topics: Topic[]): void {
    for (const topic of topics) this.events.dispatchEvent(new Event(topic));
  }

  /** The state whose tree is open, or the node whose machine is; `[]` is the behaviour itself. Setting it clears the selection. */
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

  /** Selects something alone or, when `adding`, puts it in the selection or takes it out. */
  pick(address: Address, adding: boolean): void {
    const others = this.selection.filter((other) => !sameAddress(other, address));
    this.selection = !adding ? [address] : others.length < this.selection.length ? others : [...others, address];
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
    const { doc, place } = this;
    if (doc) this.step(doc, label, changed(doc.value, change), merge, () => this.show(doc, place));
  }

  /** One undoable step to a value that was made elsewhere, in which the level and the selection are at `next`. */
  replace(label: string, value: Behaviour, next: typeof top): void {
    const { doc, place } = this;
    if (doc) this.step(doc, label, value, undefined, (undone) => this.show(doc, undone ? place : next), () => this.show(doc, next));
  }

  /** One undoable step to a whole value, whether or not its document is showing. */
  rewrite(doc: Doc<Behaviour>, label: string, value: Behaviour, merge?: string): void {
    this.step(doc, label, value, merge, () => this.show(doc));
  }

  editModel(label: string, change: (draft: Model) => void, merge?: string): void {
    this.step(this.modelDoc, label, changed(this.model, change), merge, () => this.changed(this.modelDoc));
  }

  /** `showAgain` is called when the step is undone or redone. */
  private step<Value>(doc: Doc<Value>, label: string, after: Value, merge: string | undefined, showAgain: (undone: boolean) => void, show = () => this.changed(doc)): void {
    const before = doc.value;
    if (equal(before, after)) return;
    const restore = (value: Value) => {
      const recall = doc.remember(value);
      return () => ((doc.value = recall()), showAgain(value === before));
    };
    this.history.add({ label, subject: doc, undo: restore(before), redo: restore(after) }, merge);
    doc.value = after;
    show();
  }

  /** Tells of a document whose value was replaced, whether or not it is showing. */
  changed(doc: Doc<unknown>): void {
    if (doc === this.doc) this.show(this.doc);
    else this.emit(doc === this.modelDoc ? "model" : "view", "status");
  }

  /** Shows a document as it is now, keeping whatever of the level and the selection still exists. */
  show(doc: Doc<Behaviour> | undefined, place = doc === this.doc ? this.place : top): void {
    const [switched, before] = [doc !== this.doc, this.place];
    const exists = (address: Address) => at(doc?.value, address) !== undefined;
    if (doc && !this.docs.includes(doc)) this.docs.push(doc);
    if (switched) this.marksBySource.clear();
    this.doc = doc;
    this.place = exists(place.level) ? { level: place.level, selection: place.selection.filter(exists) } : top;
    const reselected = !equal(before.selection, this.selection);
    if (switched || !sameAddress(before.level, this.level)) this.emit("level");
    this.emit("behaviour");
    if (switched || reselected) this.emit("selection");
    if (switched) this.emit("marks");
    this.emit("status");
  }

  /** Opens a behaviour of the library, with its unsaved edits if it has any. */
  async open(name: string): Promise<void> {
    const turn = ++this.opening;
    const known = this.docs.filter((doc) => doc.name === name);
    const edited = known.findLast((doc) => doc.dirty);
    if (edited) return this.show(edited);
    const file = await busy(`Opening ${name}`, fetchBehaviour(name));
    if (turn !== this.opening) return;
    const doc = known.at(-1) ?? Object.assign(new Doc(file.value).load(file), { name });
    if (doc.reconcile(file)) this.history.forget(doc);
    this.show(doc);
  }

  /** Opens a behaviour that has no file yet. What was open keeps its unsaved edits. */
  openUnsaved(behaviour: Behaviour): void {
    this.opening++;
    this.show(new Doc(structuredClone(behaviour)));
  }
}

export const store = new Store();
