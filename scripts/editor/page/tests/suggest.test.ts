import assert from "node:assert/strict";
import { drag, editorTest, save } from "./harness";

// Two empty states, with nothing between them yet.
const setup = `assert(repo:save(boceto.machine {
  name = "Striker",
  states = { "Midfield", "Attack" },
}))`;

editorTest("refines suggestions, and completes a sketch from one", { repository: "soccerbots", setup, name: "Striker" }, async (editor) => {
  const { page } = editor;
  const hits = page.getByRole("group", { name: "Closest behaviours" }).getByRole("button");
  const best = (name: string) => hits.first().filter({ hasText: name });
  const state = (index: number) => page.locator(`.machine [data-cell-id=states-${index}]`);
  await page.getByRole("button", { name: "Center, 100% similar" }).waitFor();
  await drag(page, state(0).locator(".handle"), state(1));
  await page.getByRole("textbox", { name: "Condition" }).fill("getMyScore - getOpponentScore <= -1");
  await page.getByRole("button", { name: "Center, 50% similar" }).waitFor();
  await page.getByRole("button", { name: "CenterForward, 100% similar" }).locator("svg").waitFor();
  assert.equal(await hits.filter({ hasText: "Striker" }).count(), 0);

  await page.getByLabel("Words to look for").fill("midfield");
  await page.locator("#panel-suggestions summary").click();
  await page.getByLabel("Attacker wanted").press("End");
  await page.waitForSelector(".hits[aria-busy=false]");
  await editor.screenshot("suggestions");
  await best("CenterForward").click();
  const dialog = page.getByRole("dialog");
  await dialog.locator("figure", { hasText: "Your sketch" }).locator(".pic-match").first().waitFor();
  assert.match(await dialog.getByRole("list", { name: "To adapt" }).innerText(), /Attacker is 3, not 5/);
  await editor.screenshot("comparison");
  await dialog.getByRole("button", { name: "Complete my sketch" }).click();
  await page.locator(".machine .label").nth(1).waitFor();
  await save(page);
  assert.equal(editor.lua(`for state in repo:get("Striker"):each_state() do print(state.use) end`), "Center\nForward");

  // The drawn condition and the borrowed one can both hold.
  await page.getByRole("tab", { name: "Findings" }).click();
  await page.locator(".finding", { hasText: "flip" }).first().click();
  await editor.screenshot("findings");
});
