import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { drag, editorTest, save } from "./harness";

const RULES = [
  ["health <= 0", "Lie"],
  ["health < 25", "Flee"],
  ["enemy and distance < 2", "Strike"],
  ["enemy", "Chase"],
  ["tired", "Rest"],
  ["not arrived", "Walk"],
];

const setup = `
  assert(repo:declare {
    sensors = { { "health", "number" }, { "distance", "number" }, { "enemy", "boolean" }, { "tired", "boolean" }, { "arrived", "boolean" } },
    actions = { "Lie", "Flee", "Strike", "Chase", "Rest", "Walk" },
  })
  assert(repo:save(boceto.tree { name = "Sentry", root = { kind = "foreign", type = "?" } }))
  assert(repo:save(boceto.machine { name = "Shift", states = { { "Duty", tree = { sequence = {
    { selector = { "Strike", "Chase" } },
    "Rest",
    { name = "<b>Round</b>", states = { { "Go", action = "Walk" } } },
  } } } } }))`;

const node = (page: Page, name: string) => page.getByRole("treeitem", { name: new RegExp(`^${name}`) });
const offer = (page: Page, name: string) => page.getByRole("button", { name: `Add ${name}`, exact: true });

/** Waits until the canvas shows these nodes, each indented by its depth. */
async function shows(page: Page, ...wanted: string[]): Promise<void> {
  const outline = (items: Element[]) => items.map((item) => " ".repeat(Number(item.ariaLevel) - 1) + String(item.ariaLabel));
  let found: string[] = [];
  for (let tries = 0; tries < 200 && found.join() !== wanted.join(); tries++) {
    await page.waitForTimeout(25);
    found = await page.getByRole("treeitem").evaluateAll(outline);
  }
  assert.deepEqual(found, wanted);
}

async function dragAbove(page: Page, from: Locator, to: Locator): Promise<void> {
  await from.hover();
  await page.mouse.down();
  const box = await to.boundingBox();
  assert.ok(box);
  await page.mouse.move(box.x + 30, box.y + 2, { steps: 4 });
  await page.mouse.up();
}

editorTest("builds the six-guard tree, saves and reloads it", { setup, name: "Sentry" }, async (editor) => {
  const { page } = editor;
  await offer(page, "Priority").click();
  for (const action of ["Flee", "Strike", "Chase", "Rest"]) await offer(page, action).click();
  await shows(page, "Priority", " Flee", " Strike", " Chase", " Rest");
  await drag(page, offer(page, "Walk"), node(page, "Priority"));
  await offer(page, "Lie").click();
  await shows(page, "Priority", " Flee", " Strike", " Chase", " Rest", " Walk", " Lie");
  await dragAbove(page, node(page, "Lie"), node(page, "Flee"));
  await shows(page, "Priority", ...RULES.map(([, action]) => ` ${action}`));
  for (const [when, action] of RULES) {
    if (action === "Lie") await drag(page, offer(page, "Guard"), node(page, action));
    else for (const key of ["ArrowDown", "g"]) await page.keyboard.press(key);
    await page.getByRole("dialog").getByRole("textbox").fill(when);
    await page.keyboard.press("Enter");
    await node(page, `${action} if`).waitFor();
  }
  await editor.screenshot("tree");
  await save(page);
  await page.reload();
  await shows(page, "Priority", ...RULES.map(([when, action]) => ` ${action} if ${when}`));
  const stored = editor.lua(`for _, rule in ipairs(repo:get("Sentry").root.children) do print(rule.guard.when, rule.action) end`);
  assert.equal(stored, RULES.map((rule) => rule.join("\t")).join("\n"));
});

editorTest("rearranges a tree inside a state", { setup, name: "Shift" }, async ({ page }) => {
  const round = " <b>Round</b>";
  await page.locator(".canvas").getByText("Duty", { exact: true }).last().dblclick();
  await node(page, "Strike").click();
  await node(page, "Chase").click({ modifiers: ["Shift"] });
  await dragAbove(page, node(page, "Chase"), node(page, "Rest"));
  await shows(page, "Sequence", " Selector", " Strike", " Chase", " Rest", round);
  await page.keyboard.press("Alt+ArrowRight");
  await drag(page, offer(page, "Invert"), node(page, "Sequence"));
  await shows(page, "Invert", " Sequence", "  Selector", "   Strike", "   Chase", "  Rest", ` ${round}`);
  await page.keyboard.press("Control+z");
  await shows(page, "Sequence", " Selector", "  Strike", "  Chase", " Rest", round);

  await drag(page, node(page, "Selector"), node(page, "Chase")); // into itself: refused
  await node(page, "Selector").locator(".tree-fold").click();
  await shows(page, "Sequence", " Selector", " Rest", round);
  await page.keyboard.press("Control+c");
  await node(page, "Rest").click();
  await page.keyboard.press("Control+v");
  await shows(page, "Sequence", " Selector", " Rest", " Selector", "  Strike", "  Chase", round);
  await page.keyboard.press("Delete");
  await shows(page, "Sequence", " Selector", " Rest", round);

  await node(page, "<b>").dblclick();
  await page.locator(".canvas").getByText("Go", { exact: true }).last().waitFor();
});
