import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { anotherTab, answer, button, save } from "./controls";
import { editorTest } from "./harness";

const setup = `
  assert(repo:declare { sensors = { { "near", "boolean" } }, actions = { "Kick", "Wait" } })
  assert(repo:save(boceto.machine {
    name = "Keeper",
    states = { { "Cover", action = "Wait" }, { "Clear", action = "Kick" } },
    transitions = { { "Cover", "Clear", when = "near" } },
  }))`;

const description = (page: Page) => page.getByRole("complementary").getByLabel("Description").first();

async function describe(page: Page, text: string): Promise<void> {
  await description(page).fill(text);
  await page.keyboard.press("Tab");
}

editorTest("two tabs never write over each other", { setup, name: "Keeper" }, async ({ page, lua, screenshot }) => {
  const saved = () => lua(`print(repo:get("Keeper").description)`);
  const other = await anotherTab(page);
  await describe(page, "Mine");
  await describe(other, "Theirs");
  await save(other);
  await button(page, "Save").click();
  await page.getByText("Conflict: Keeper was changed").waitFor();
  await screenshot("two-tabs");
  assert.equal(saved(), "Theirs");
  await button(page, "Use the file").click();
  assert.equal(await description(page).inputValue(), "Theirs");
  await page.keyboard.press("Control+z");
  await page.getByText("Conflict: Keeper was changed").waitFor();
  assert.equal(await description(page).inputValue(), "Mine");
  await button(page, "Use the file").click();

  // The other tab turns to another repository, and this one's listing never comes.
  await answer(other, "New repository", "other");
  await other.getByText("First steps").waitFor();
  await other.close();
  await page.route("**/library.list", () => undefined);
  for (const text of ["Once", "Twice"]) {
    await describe(page, text);
    await save(page);
    assert.equal(saved(), text);
  }
  await page.unroute("**/library.list");
  await page.reload();
  await page.locator(".library-entry[aria-label=Keeper]").waitFor();
});

editorTest("the game model's edits count at once, and are never lost", { setup, name: "Keeper" }, async ({ page, lua, serveAgain, told }) => {
  const actions = () => lua(`for _, action in ipairs(repo.model.actions) do io.write(action.name, ";") end`);
  const searched = page.waitForResponse((reply) => reply.url().endsWith("suggest.search") && Boolean(reply.request().postData()?.includes("Dive")));
  await page.getByRole("tab", { name: "Game model" }).click();
  await answer(page, "New action", "Dive");
  assert.ok((await searched).ok());
  await page.waitForFunction(() => !Object.keys(localStorage).some((key) => key.startsWith("boceto.draft")));

  // A new server on another port has only the repository to go by.
  lua(`assert(repo:declare { actions = { "Run" } })`);
  await page.goto(await serveAgain());
  await page.getByText("Conflict: the game model").waitFor();
  await page.getByRole("tab", { name: "Game model" }).click();
  await button(page, "Dive").waitFor();
  await button(page, "Save").click();
  await told(/^error: .*game model was changed/);
  assert.equal(actions(), "Kick;Wait;Run;");
  await button(page, "Use the file").click();
  await button(page, "Run").waitFor();
  await page.keyboard.press("Control+z");
  await button(page, "Compare").click();
  assert.match(await page.getByRole("list", { name: "Changes in: The file" }).innerText(), /^\+ .*Run$/);
  await page.getByRole("dialog").getByRole("button", { name: "Merge" }).click();
  await button(page, "Run").waitFor();
  await button(page, "Dive").waitFor();
  await page.keyboard.press("Control+z");
  await button(page, "Keep mine…").click();
  await button(page, "Replace").click();
  await page.waitForSelector(".save-status[data-state=saved]");
  assert.equal(actions(), "Kick;Wait;Dive;");
});
