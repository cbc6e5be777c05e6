import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { editorTest, save } from "./harness";
import { bigMachine } from "./machines";

const state = (page: Page, index: number) => page.locator(`.machine [data-cell-id=states-${index}]`);
const names = (page: Page) => page.locator(".machine .name").allTextContents().then((found) => found.sort());

const NESTED = `assert(repo:save(boceto.machine {
  name = "Nested",
  states = { { "<b>Rest</b>", x = 0, y = 0 }, { "Play", x = 400, y = 0, states = { "Run", "Shoot" } } },
  transitions = { { "#1", "Play/Shoot" }, { "Play", "#1" } },
}))`;

editorTest("selects, copies, deletes, opens and exports", { name: "Nested", setup: NESTED }, async ({ page, lua }) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.locator(".machine").hover({ position: { x: 20, y: 600 } });
  await page.keyboard.down("Shift");
  await page.mouse.down();
  await page.mouse.move(300, 300, { steps: 6 });
  await state(page, 0).hover();
  await page.mouse.up();
  await state(page, 1).click();
  await page.keyboard.up("Shift");
  await press("Control+c", "Control+v");
  await state(page, 3).waitFor();
  assert.deepEqual(await names(page), ["<b>Rest</b>", "<b>Rest</b> 2", "Play", "Play 2"]);
  await press("Delete");
  await state(page, 2).waitFor({ state: "detached" });

  await state(page, 1).dblclick();
  await page.locator(".machine .name", { hasText: "Shoot" }).waitFor();
  await press("PageDown", "c", "PageDown", "Enter", "n", "i");
  await save(page);
  const inner = `local play = repo:get("Nested"):state "Play"
    print(play.transitions[1].from, play.transitions[1].to, play.states[3].initial)`;
  assert.equal(lua(inner), "Run\tShoot\ttrue");
  await page.locator(".machine .name", { hasText: "Shoot" }).click();
  await press("Delete");
  await state(page, 2).waitFor({ state: "detached" });
  await press("Escape");
  await page.locator(".machine .name", { hasText: "Play" }).waitFor();
  assert.equal(await page.locator(".machine .label").count(), 1, "the transition into Shoot went with it");

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: /SVG/ }).click()]);
  const svg = await readFile(await download.path(), "utf8");
  assert.match(svg, />&lt;b&gt;Rest&lt;\/b&gt;<\/text>/);
  assert.doesNotMatch(svg, /<b>|var\(--/);
});

editorTest("lays out 40 states with nothing on top of anything", { repository: "soccerbots", name: "Big", setup: bigMachine(40) }, async (editor) => {
  await state(editor.page, 39).waitFor();
  const boxes = await editor.page.$$eval(".machine :is(.body, .label)", (shapes) =>
    shapes.map((shape) => shape.getBoundingClientRect().toJSON() as DOMRect),
  );
  await editor.screenshot("machine-40");
  assert.equal(boxes.length, 40 + 66);
  const clashes = boxes.filter((a) => boxes.some((b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
  assert.deepEqual(clashes, []);
});
