// Carries out operations, and after each one checks all that must hold.
import assert from "node:assert/strict";
import { type Editor, eventually } from "../harness";
import { type Answers, checkServer, checkTab, freshAnswers } from "./agreement";
import { deal } from "./dealer";
import { Dice } from "./dice";
import { changed, draftsIn, filesIn, nameIn } from "./disk";
import { Marks } from "./marks";
import { commit } from "./outside";
import { git, repl, script } from "./processes";
import { checkDraftsFollowed, checkSoundness, faultsOfDrafts } from "./soundness";
import type { State, Survey } from "./state";
import { Tab } from "./tab";

const SURVEY = "return inside.survey(repo)";

/** A behaviour that others use, one that uses it, and one that nothing uses. */
const FURNISH = `
  assert(repo:declare { sensors = { { "near", "boolean" } }, actions = { "Wait", { "Go", parameters = { "speed" } } } })
  assert(repo:save(inside.machine("Ant", "m9001x", { action = { "Go", args = { speed = 1 } } }, "v")))
  assert(repo:save(inside.machine("Bee", "m9002x", { use = "Ant", args = { v = 1 } }, "v")))
  return repo:save(inside.grow(inside.machine("Cat", "m9003x", { action = "Wait" }, "v"), "m9004x", { use = "Bee" }, "near", 0))`;

/** How many operations of each kind were done, and how many refused. */
export type Tally = Record<string, { done: number; refused: number }>;

export async function sit({ page, folder }: Editor, seed: number, length: number, log: string[]): Promise<Tally> {
  const [dice, marks, fresh, url, tally] = [new Dice(seed), new Marks(), script(folder), page.url(), {} as Tally];
  assert.equal((await fresh(FURNISH)).refusal, undefined);
  git(folder, "init", "--quiet", "--initial-branch", "main");
  commit(folder);
  git(folder, "clean", "-dfX"); // As in a new clone, there is nothing to undo.
  const tabs = [await Tab.of(page, url), await Tab.of(await page.context().newPage(), url)];
  const open = repl(folder);
  let answers: Answers = [];

  async function survey(): Promise<Survey> {
    const { value, refusal } = await fresh<Survey>(SURVEY);
    assert.ok(value, refusal);
    return value;
  }

  /** Files that have not changed need no second fresh open. */
  async function observe(last?: State): Promise<State> {
    for (const tab of tabs) await tab.settle();
    for (const tab of tabs) await tab.focus();
    const files = filesIn(folder);
    const paths = changed(last?.files ?? {}, files);
    const library = last && !paths.length ? last.library : await survey();
    const touched = paths.flatMap((path) => [last?.files[path], files[path]]).flatMap((text) => nameIn(text) ?? []);
    if (paths.length) answers = await freshAnswers(folder, library, [...new Set(touched)]);
    const [all, seen] = [draftsIn(folder), await Promise.all(tabs.map((tab) => tab.look()))];
    const drafts = seen.map(({ id }) => all.filter(({ tab }) => tab === id));
    const conflicts = seen.map(({ notices }) => notices.split("Conflict:").length - 1);
    return { files, library, drafts, conflicts, draftFaults: await faultsOfDrafts(open.lua, drafts) };
  }

  async function checkAgreement({ library, drafts }: State): Promise<void> {
    assert.deepEqual((await open.lua(SURVEY)).value, library);
    await checkServer(url, answers);
    // A drawing with no positions comes once it has been laid out.
    for (const [index, tab] of tabs.entries()) await eventually(() => checkTab(tab, library, drafts[index]));
  }

  try {
    let before = await observe();
    const dealer = deal(dice);
    for (let count = 0; count < length; ) {
      const [kind, operation] = dealer.next().value;
      const say = (words: string) => void log.push(`${count + 1}. ${words}`);
      const outcome = await operation({ ...before, folder, dice, marks, tabs, repl: open.lua, say });
      if (!outcome) continue;
      if (outcome.refusal) log.push(`    refused: ${outcome.refusal.replace(/\s+/g, " ").replaceAll(`${folder}/`, "").slice(0, 200)}`);
      (tally[kind] ??= { done: 0, refused: 0 })[outcome.refusal ? "refused" : "done"]++;
      const after = await observe(before);
      checkSoundness(before, outcome, after);
      marks.check(before, outcome, after);
      await checkAgreement(after);
      if (outcome.followed) checkDraftsFollowed(before, after);
      before = after;
      count++;
    }
  } finally {
    await open.close();
  }
  return tally;
}
