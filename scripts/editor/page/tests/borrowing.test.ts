import assert from "node:assert/strict";
import { keys } from "./controls";
import { editorTest, eventually } from "./harness";

const setup = `
  assert(repo:declare { actions = { "Stroll", "Pursue" }, sensors = { { "alarm", "boolean" } } })
  assert(repo:save(boceto.machine { name = "Watchman", states = { "Patrol", "Chase" } }))`;

const state = `local report = assert(repo:test())
  print(#repo.model.actions, #repo:get("Watchman").states, report.passed, report.failed)`;

editorTest("offers a pattern, takes a correction of its names, and undoes it all", { setup, name: "Watchman" }, async (editor) => {
  const { page } = editor;
  await page.getByLabel("Words to look for").fill("patrolling guard");
  await eventually(async () => assert.equal(await page.locator(".strip .hit").first().getAttribute("aria-label"), "Patrolling Guard, from patterns"));
  await page.getByRole("button", { name: "Patrolling Guard, from patterns" }).click();
  const dialog = page.getByRole("dialog");
  assert.equal(await dialog.getByLabel("Chase in this game").inputValue(), "Pursue");
  await dialog.getByLabel("Patrol in this game").selectOption("Stroll");
  await dialog.getByLabel("Patrol.speed in this game").waitFor();
  await dialog.getByLabel("Chase.speed in this game").waitFor();
  assert.match(await dialog.getByRole("list", { name: "What comes along" }).innerText(), /chases-and-attacks.jsonl holds/);
  for (const height of [400, 720]) {
    await page.setViewportSize({ width: 1280, height });
    const [frame, save] = [await dialog.boundingBox(), await dialog.getByRole("button", { name: "Save" }).boundingBox()];
    assert.ok(frame && save && save.y + save.height <= Math.min(height, frame.y + frame.height), "Save shows without scrolling");
  }
  await editor.screenshot("borrowing");
  await dialog.getByRole("button", { name: "Save" }).click();
  await page.locator(".machine [data-part=label]").nth(3).waitFor();
  assert.equal(editor.lua(state), "4\t4\t2\t0");
  assert.equal(editor.lua(`print(repo:get("Watchman"):state("Patrol").actions[1].action)`), "Stroll");
  await keys(page, "Control+z");
  await eventually(() => assert.equal(editor.lua(state), "2\t2\t0\t0"));
});

editorTest("gives an unsaved drawing back when its adaptation is undone", {}, async (editor) => {
  const { page } = editor;
  const saved = () => editor.lua(`print(table.concat(repo:names(), ", "), #repo.model.sensors > 0)`);
  await page.getByRole("button", { name: "New machine" }).first().click();
  await page.getByRole("dialog").getByRole("textbox").fill("Gate");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "More room for suggestions" }).click();
  await page.getByLabel("Also from").selectOption("Patterns");
  await page.getByLabel("Words to look for").fill("automatic door");
  await page.getByRole("button", { name: "Automatic Door, from patterns" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await page.locator(".machine [data-part=label]").first().waitFor();
  assert.equal(saved(), "Gate\ttrue");
  await editor.screenshot("borrowed");
  await keys(page, "Control+z");
  await page.locator(".machine [data-part=label]").first().waitFor({ state: "detached" });
  await eventually(() => assert.equal(saved(), "\tfalse"));
  await page.getByText("Gate", { exact: true }).first().waitFor();
  await keys(page, "Control+Shift+z");
  await page.locator(".machine [data-part=label]").first().waitFor();
  assert.equal(saved(), "Gate\ttrue");
});
