// What the page does when files change under it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { anotherTab, answer, button, control, press, save, stateAt } from "./controls";
import { editorTest, eventually } from "./harness";

const setup = `
  assert(repo:declare { sensors = { { "near", "boolean" }, { "health", "number" } }, actions = { "Kick", "Wait" } })
  assert(repo:save(boceto.machine { name = "Inner", states = { { "Rest", action = "Wait" } } }))
  assert(repo:save(boceto.machine {
    name = "Outer",
    states = { { "In", use = "Inner" }, { "Go", action = "Kick" } },
    transitions = { { "In", "Go", when = "health > 3" } },
  }))`;

const focus = (page: Page) => page.evaluate(() => void dispatchEvent(new Event("focus")));

async function describe(page: Page, text: string): Promise<void> {
  await control(page, "Description").fill(text);
  await page.keyboard.press("Tab");
}

editorTest("runs, drafts and undo keep up with commands", { setup, name: "Outer" }, async ({ page, lua, told }) => {
  const tick = page.getByRole("region", { name: "This tick" });
  await page.getByRole("tab", { name: "Try it" }).click();
  await press(page, "Step forward");
  await tick.getByText("Wait").first().waitFor();
  lua(`local b = repo:get "Inner"; b.states[1].actions[1].action = "Kick"; assert(repo:save(b))`);
  await tick.getByText("Kick").first().waitFor();

  await describe(page, "Mine");
  lua(`assert(repo:rename("behaviour", "Outer", "Away"))`);
  await focus(page);
  await page.getByText("Conflict: Outer").waitFor();
  lua(`assert(repo:rename("behaviour", "Away", "Outer")); assert(repo:rename("sensor", "near", "close"))`);
  await focus(page);
  await page.getByText("Conflict: Outer").waitFor({ state: "detached" });
  lua(`assert(repo:rename("sensor", "health", "hp"))`);
  await focus(page);
  await told(/Outer follows .*'health' is now 'hp'/);
  await save(page);
  assert.equal(lua(`local b = repo:get "Outer"; print(b.description, b.transitions[1].when)`), "Mine\thp > 3");

  lua(`local b = repo:get "Outer"; b.description = "Theirs"; assert(repo:save(b))`);
  await focus(page);
  await told(/Outer changed on disk/);
  await press(page, "Undo");
  await told(/^error: Cannot undo .*changed elsewhere/);
  await press(page, "Skip it");
  assert.equal(await control(page, "Description").inputValue(), "Theirs");
});

editorTest("a draft follows a command that ends while the page is reading the files", { setup, name: "Outer" }, async ({ page, folder, lua, told }) => {
  await describe(page, "Mine");
  // The page has read the old game model by now, and gets the new behaviour.
  await page.route("**/api/behaviours.get", (route) => (lua(`assert(repo:rename("sensor", "health", "hp"))`), route.continue()), { times: 1 });
  await focus(page);
  await told(/Outer follows .*'health' is now 'hp'/);
  await save(page);
  assert.equal(lua(`local b = repo:get "Outer"; print(b.description, b.transitions[1].when)`), "Mine\thp > 3");

  // And the other way round: the command has written the game model, and has yet to write the behaviour.
  await describe(page, "Mine again");
  const file = join(folder, "behaviours/Outer.eco.xml");
  const old = readFileSync(file);
  lua(`assert(repo:rename("sensor", "hp", "life"))`);
  const renamed = readFileSync(file);
  writeFileSync(file, old);
  await focus(page);
  await told(/Outer follows .*'hp' is now 'life'/);
  writeFileSync(file, renamed);
  await focus(page);
  await save(page);
  assert.equal(lua(`local b = repo:get "Outer"; print(b.description, b.transitions[1].when)`), "Mine again\tlife > 3");
});

editorTest("a refused save writes nothing, and a reload or a restart loses nothing", { setup, name: "Outer" }, async ({ page, lua, told, serveAgain }) => {
  await stateAt(page, 1).click();
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("Going");
  await page.reload();
  await stateAt(page, 1).locator(".name", { hasText: "Going" }).waitFor();

  const other = await anotherTab(page);
  await other.goto(await serveAgain({ samePort: true }));
  await page.waitForURL(other.url());
  await other.close();

  await answer(page, "New machine", "Fresh");
  await control(page, "Name").fill("Inner");
  await page.keyboard.press("Tab");
  await page.getByRole("tab", { name: "Game model" }).click();
  await answer(page, "New action", "Dive");
  await press(page, "Save");
  await told(/^error: Nothing was saved/);
  assert.equal(lua("print(#repo.model.actions)"), "2");
});

editorTest("a match keeps its opponent and its map, and Generate starts on the game's target", { repository: "ctf", name: "Team Player" }, async ({ page, lua }) => {
  const east = page.getByRole("combobox", { name: "East" });
  await page.getByRole("tab", { name: "Try it" }).click();
  await press(page, "Match");
  await east.selectOption("Armed Runner");
  const map = page.getByRole("combobox", { name: "map" });
  assert.deepEqual(await map.locator("option").allTextContents(), ["forts", "warren"]);
  await map.selectOption("warren");
  await page.getByLabel("deathmatch", { exact: true }).check();
  await button(page, "Armed Runner").hover();
  await answer(page, "Rename Armed Runner", "Gunner");
  await eventually(async () => assert.equal(await east.inputValue(), "Gunner"));
  lua(`assert(repo:rename("behaviour", "Gunner", "Other"))`);
  await focus(page);
  await eventually(async () => assert.equal(await east.locator(":checked").textContent(), "Gunner (missing)"));
  assert.deepEqual([await map.inputValue(), await page.getByLabel("deathmatch", { exact: true }).isChecked()], ["warren", true]);
  await page.getByRole("tab", { name: "Generate" }).click();
  await eventually(async () => assert.equal(await page.getByRole("combobox", { name: "Target" }).inputValue(), "pogamut"));
});
