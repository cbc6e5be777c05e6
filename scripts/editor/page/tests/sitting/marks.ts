// No edit is gone. Each edit bears a mark of its own, and this keeps account of where every mark must be.
import assert from "node:assert/strict";
import { changed, type Draft, type Files, MODEL, pathOf } from "./disk";
import type { Outcome } from "./operation";
import type { State } from "./state";

/** The marks in a text, or in a value's JSON, each once. */
export const marksIn = (value: unknown): string[] => [...new Set(JSON.stringify(value ?? "").match(/m\d+x/g))];

/** A mark counts once for each file that has it, so that a copy cannot hide the loss of its original. */
const tally = (files: Files): string[] => Object.values(files).flatMap(marksIn);

function without(marks: string[], ...others: string[][]): string[] {
  const rest = [...marks];
  for (const mark of others.flat()) if (rest.includes(mark)) rest.splice(rest.indexOf(mark), 1);
  return rest;
}

/** The files as a tab shows them. */
function overlaid(files: Files, drafts: Draft[]): Files {
  const placeOf = ({ id, model, name }: Draft) => (model ? MODEL : (name && pathOf(files, name)) || id);
  return { ...files, ...Object.fromEntries(drafts.map((draft) => [placeOf(draft), JSON.stringify(draft.value)])) };
}

export class Marks {
  private count = 0;
  /** The tab in which each mark was typed. */
  private authors = new Map<string, number>();
  /** Those that no file has had yet, and which must therefore be in their tab's drafts. */
  private unsaved = new Set<string>();
  /** Those that their author undid or gave up. A later save may take them out of a file. */
  private withdrawn = new Set<string>();
  /** Every change that Boceto made to a file. */
  private changes: { path: string; before?: string; after?: string }[] = [];

  /** A mark for a new edit, which an operation must report as `made`. */
  fresh(): string {
    return `m${++this.count}x`;
  }

  check(before: State, outcome: Outcome, after: State): void {
    const { tab, made, refusal } = outcome;
    if (made && !refusal && tab !== undefined) {
      this.authors.set(made, tab);
      this.unsaved.add(made);
    } else if (made && !refusal) {
      assert.ok(tally(after.files).includes(made), `no file has the edit ${made}`);
    }
    for (const mark of outcome.givesUp ?? []) if (this.unsaved.has(mark)) this.withdrawn.add(mark);
    if (outcome.reverts && tab !== undefined) this.withdrawOne(tab, before, after);
    this.checkFiles(before.files, outcome, after.files);
    this.checkDrafts(after);
  }

  /** A step of a tab's history holds at most one edit, and it is that tab's own. */
  private withdrawOne(tab: number, before: State, after: State): void {
    const [old, now] = [before, after].map(({ files, drafts }) => tally(overlaid(files, drafts[tab])));
    const own = without(old, now).filter((mark) => this.authors.get(mark) === tab && !this.withdrawn.has(mark));
    if (own.length === 1) this.withdrawn.add(own[0]);
  }

  private checkFiles(before: Files, { removes = [], reverts, foreign }: Outcome, after: Files): void {
    const changes = changed(before, after).map((path) => ({ path, before: before[path], after: after[path] }));
    // An undo may drop what a file has only if it takes back an earlier change, and nothing has come since.
    const undone = changes.filter(
      (change) => reverts && this.changes.some((old) => old.path === change.path && old.after === change.before && old.before === change.after),
    );
    const lost = without(tally(before), tally(after), removes, ...undone.map((change) => marksIn(change.before)));
    assert.deepEqual(lost.filter((mark) => !this.withdrawn.has(mark)), [], "edits are gone from the files");
    if (!foreign) this.changes.push(...changes);
  }

  private checkDrafts({ files, drafts }: State): void {
    for (const mark of [...tally(files), ...this.withdrawn]) this.unsaved.delete(mark);
    const lost = [...this.unsaved].filter((mark) => !marksIn(drafts[this.authors.get(mark) as number]).includes(mark));
    assert.deepEqual(lost, [], "unsaved edits are gone from their tab's drafts");
  }
}
