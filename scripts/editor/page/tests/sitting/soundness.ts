// No sound behaviour is broken, and what must be done or refused is.
import assert from "node:assert/strict";
import { changed, type Draft } from "./disk";
import type { Outcome } from "./operation";
import { type Lua, quote } from "./processes";
import { namesIn, soundIn, type State } from "./state";

export function checkSoundness(before: State, { refusal, mustBe, foreign, tab }: Outcome, after: State): void {
  if (mustBe) assert.equal(refusal ? "refused" : "done", mustBe, refusal);
  // A tab saves the game model even if the behaviour is refused.
  const spared = (path: string) => tab !== undefined && path.endsWith(".gm.xml");
  if (refusal) assert.deepEqual(changed(before.files, after.files).filter((path) => !spared(path)), [], "what was refused changed files");
  assert.deepEqual(Object.values(after.library.behaviours).flatMap((behaviour) => behaviour?.astray), [], "transitions lead elsewhere");
  if (foreign) return;
  const sound = soundIn(before.library);
  // If a sound behaviour's name went, a new name is taken for its own.
  const renamed = sound.some((name) => !(name in after.library.behaviours));
  for (const name of namesIn(after.library).filter((name) => sound.includes(name) || (renamed && !(name in before.library.behaviours)))) {
    assert.equal(after.library.behaviours[name]?.fault, undefined, `${name} was sound`);
  }
  assert.ok(after.library.problems.length <= before.library.problems.length, `files were broken: ${after.library.problems}`);
}

export async function faultsOfDrafts(lua: Lua, drafts: Draft[][]): Promise<State["draftFaults"]> {
  const faults = {};
  for (const own of drafts) {
    const isAlone = (draft: Draft) => own.every((other) => other === draft || other.value.name !== draft.value.name);
    const usable = own.filter((draft) => draft.model || isAlone(draft));
    if (usable.length) Object.assign(faults, (await lua(`return inside.faults_of_drafts(repo, ${quote(quote(usable))})`)).value);
  }
  return faults;
}

export function checkDraftsFollowed(before: State, after: State): void {
  const broken = Object.entries(after.draftFaults).filter(([id, fault]) => fault && before.draftFaults[id] === "");
  assert.deepEqual(broken, [], "sound drafts were broken");
  assert.ok(after.conflicts.every((count, tab) => count <= before.conflicts[tab]), "the user's own click shows as a conflict");
}
