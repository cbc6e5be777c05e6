// Every process agrees with a fresh open.
import assert from "node:assert/strict";
import { serve } from "../harness";
import type { Draft } from "./disk";
import { NAMES } from "./operation";
import { soundIn, type Survey } from "./state";
import type { Tab } from "./tab";

type Question = [route: string, params: object];
export type Answers = { question: Question; answer: unknown }[];

/** Questions that change nothing, for the server's own process and for each worker that reads the library. */
function questionsOn(library: Survey, touched: string[]): Question[] {
  const user = (names: string[]) => ({ kind: "machine", name: "Probe", states: [{ name: "Idle" }, ...names.map((use) => ({ use }))] });
  const behaviour = user(soundIn(library));
  return [
    ["library.list", {}],
    ["model.get", {}],
    ...touched.flatMap((name): Question[] => [
      ["behaviours.get", { name }],
      ["library.copy", { name, to: name }], // It is refused, in one way or another.
    ]),
    ["findings.of", { behaviour: user(NAMES) }],
    ["suggest.search", { behaviour }],
    ["generate.preview", { behaviour, target: "lua" }],
    ["stepping.start", { behaviour }],
    ["match.choices", {}],
  ];
}

async function ask(address: string, questions: Question[]): Promise<Answers> {
  const url = new URL(address);
  const headers = { Authorization: `Bearer ${url.searchParams.get("token")}`, "Content-Type": "application/json" };
  const answers = questions.map(async (question) => {
    const [route, params] = question;
    const response = await fetch(new URL(`/api/${route}`, url), { method: "POST", headers, body: JSON.stringify(params) });
    const answer = (await response.json()) as { message?: string };
    const mayFail = "name" in params || route === "match.choices";
    assert.ok(response.ok || (mayFail && response.status < 500), `${route}: ${answer.message}`);
    // A run's id, and the count of changes that a process has seen, are its own.
    return { question, answer: { ...answer, id: undefined, changes: undefined } };
  });
  return await Promise.all(answers);
}

/** What a server that has just started says of the library, and of the behaviours last touched. */
export async function freshAnswers(folder: string, library: Survey, touched: string[]): Promise<Answers> {
  const server = await serve(folder);
  return await ask(server.url, questionsOn(library, touched)).finally(server.stop);
}

export async function checkServer(address: string, fresh: Answers): Promise<void> {
  const answers = await ask(address, fresh.map(({ question }) => question));
  for (const [index, answer] of answers.entries()) assert.deepEqual(answer, fresh[index]);
}

export async function checkTab(tab: Tab, library: Survey, drafts: Draft[]): Promise<void> {
  const seen = await tab.look();
  const model = drafts.find((draft) => draft.model)?.value ?? library;
  assert.deepEqual(seen.listed, library.listed, "a tab lists other behaviours");
  const titles = drafts.flatMap((draft) => (draft.model ? [] : [draft.value.name]));
  assert.deepEqual(seen.unsaved.toSorted(), titles.toSorted(), "a tab's unsaved work is not what its drafts hold");
  if (seen.actions) assert.deepEqual(seen.actions, model.actions.map(({ name }) => name), "a tab shows another game model");
  if (seen.open && seen.states && !seen.isDraft) {
    assert.deepEqual(seen.states, library.behaviours[seen.open]?.states.map(({ name }) => name).sort(), `a tab shows another ${seen.open}`);
  }
}
