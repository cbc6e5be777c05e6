import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { drag, keys, save, stateAt } from "./controls";
import { editorTest } from "./harness";
import { bigMachine } from "./machines";

const names = (page: Page) => page.locator(".machine .name").allTextContents().then((found) => found.sort());

async function exported(page: Page): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: /SVG/ }).click()]);
  return readFile(await download.path(), "utf8");
}

const NESTED = `assert(repo:save(boceto.machine {
  name = "Nested",
  states = { { "<b>Rest</b>", x = 0, y = 0 }, { "Play", x = 400, y = 0, states = { "Run", "Shoot" } } },
  transitions = { { "#1", "Play/Shoot" }, { "Play", "#1" } },
}))`;

editorTest("selects, copies, deletes, opens and exports", { name: "Nested", setup: NESTED }, async ({ page, lua }) => {
  await page.locator(".machine").hover({ position: { x: 20, y: 600 } });
  await page.keyboard.down("Shift");
  await page.mouse.down();
  await page.mouse.move(300, 300, { steps: 6 });
  await stateAt(page, 0).hover();
  await page.mouse.up();
  await stateAt(page, 1).click();
  await page.keyboard.up("Shift");
  await keys(page, "Control+c", "Control+v");
  await stateAt(page, 3).waitFor();
  assert.deepEqual(await names(page), ["<b>Rest</b>", "<b>Rest</b> 2", "Play", "Play 2"]);
  let requests = 0;
  page.on("request", (request) => (requests += Number(request.url().endsWith("behaviours.edit"))));
  await keys(page, "Delete");
  await stateAt(page, 2).waitFor({ state: "detached" });
  assert.equal(requests, 1);

  await stateAt(page, 1).dblclick();
  await page.locator(".machine .name", { hasText: "Shoot" }).waitFor();
  await keys(page, "PageDown", "c", "PageDown", "Enter", "n", "i");
  await save(page);
  const inner = `local play = repo:get("Nested"):state "Play"
    print(play.transitions[1].from, play.transitions[1].to, play.states[3].initial)`;
  assert.equal(lua(inner), "Run\tShoot\ttrue");
  await page.locator(".machine .name", { hasText: "Shoot" }).click();
  await keys(page, "Delete");
  await stateAt(page, 2).waitFor({ state: "detached" });
  await keys(page, "Escape");
  await page.locator(".machine .name", { hasText: "Play" }).waitFor();
  assert.equal(await page.locator(".machine .label").count(), 1, "the transition into Shoot went with it");

  const svg = await exported(page);
  assert.match(svg, />&lt;b&gt;Rest&lt;\/b&gt;<\/text>/);
  assert.doesNotMatch(svg, /<b>|var\(--/);
});

const MARKUP = `"><script>1</script>&amp;`;

const CRAMPED = `assert(repo:save(boceto.machine {
  name = "Cramped",
  states = { { "A", x = 0, y = 0 }, { "B", x = 300, y = 0 }, { [[${MARKUP}]], description = [[${MARKUP}]], x = 0, y = 70 } },
  transitions = { { "A", "B", when = "elapsed() > 1" }, { "A", "B", when = "elapsed() > 2" } },
}))`;

editorTest("tidies, zooms, moves ends and sets the order", { name: "Cramped", setup: CRAMPED }, async (editor) => {
  const { page } = editor;
  const click = (name: string) => page.getByRole("button", { name }).click();
  const label = (index: number) => page.locator(`.machine [data-cell-id=transitions-${index}]`);
  const width = async () => (await stateAt(page, 0).locator(".body").boundingBox())!.width;
  await stateAt(page, 2).waitFor();
  await click("Tidy");
  await page.waitForSelector(".save-status[data-state=unsaved]");

  const fitted = await width();
  await click("Zoom in");
  assert.ok((await width()) > 1.2 * fitted);
  await stateAt(page, 0).hover();
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, 100);
  await page.keyboard.up("Control");
  await page.waitForFunction((most) => document.querySelector(".machine [data-cell-id=states-0] .body")!.getBoundingClientRect().width < most, 1.2 * fitted);
  await click("Fit to the window");
  assert.ok(Math.abs((await width()) - fitted) < 1);

  await stateAt(page, 0).click();
  await click("Move transition 2 up");
  await label(0).locator(".condition", { hasText: "> 2" }).waitFor();
  assert.equal(await label(0).locator(".order").textContent(), "1");

  await label(0).click();
  await drag(page, page.locator(".machine .grip.to"), stateAt(page, 2));
  await label(1).click();
  await drag(page, page.locator(".machine .grip.from"), stateAt(page, 1));
  await drag(page, page.locator(".machine .grip.to"), page.locator(".machine-status"));
  await editor.screenshot("machine-ends");
  await drag(page, stateAt(page, 2).locator(".body"), page.locator(".machine-status"));
  await drag(page, stateAt(page, 2).locator(".handle"), stateAt(page, 0));
  await save(page);
  const saved = editor.lua(`local b = repo:get "Cramped"
    for t, from, to in b:each_transition() do print(from.name, to.name, t.when) end
    print(b.states[2].y - b.states[1].y > 100, b.states[3].y > b.states[2].y)`);
  assert.deepEqual(saved.split("\n"), [`A\t${MARKUP}\telapsed() > 2`, "B\tB\telapsed() > 1", `${MARKUP}\tA\tnil`, "true\ttrue"]);

  const parts = await page.evaluate(
    (svg) => [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("*")].map((one) => [one.tagName, one.textContent]),
    await exported(page),
  );
  assert.deepEqual([...new Set(parts.map(([tag]) => tag))].sort(), ["g", "path", "rect", "svg", "text", "title"]);
  assert.ok(parts.some(([tag, words]) => tag === "text" && words === MARKUP));
  assert.ok(parts.some(([tag, words]) => tag === "title" && words === `${MARKUP}\n${MARKUP}`));
});

/** Fails if states or labels touch, or if a label is not on its own arrow. */
async function assertClear(page: Page, count: number): Promise<void> {
  const boxes = await page.$$eval(".machine :is(.body, .label)", (shapes) =>
    shapes.map((shape) => shape.getBoundingClientRect().toJSON() as DOMRect),
  );
  assert.equal(boxes.length, count);
  const clashes = boxes.filter((a) => boxes.some((b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
  assert.deepEqual(clashes, []);
  const threads = await page.$$eval(".machine .thread", (all) => all.map((thread) => (thread as SVGPathElement).getTotalLength()));
  assert.equal(Math.max(...threads), 0);
}

editorTest("keeps labels apart and on their arrows", { repository: "soccerbots", name: "Big", setup: bigMachine(40) }, async (editor) => {
  const { page } = editor;
  await stateAt(page, 39).waitFor();
  await editor.screenshot("machine-40");
  await assertClear(page, 40 + 66);
  await page.locator(".library [data-name=Goalkeeper]").first().click();
  await page.locator(".machine .name", { hasText: "GoToGoal" }).waitFor();
  await assertClear(page, 3 + 5);
});

editorTest("says what a state does on entry, if it does nothing else", { repository: "patterns", name: "Automatic Rifle" }, async ({ page }) => {
  await page.locator(".machine").getByText("entry: Shoot").waitFor();
  assert.equal(await page.locator(".machine").getByText("empty", { exact: true }).count(), 1);
});
