// For spec/bench/dragging.lua: prints the page's CPU seconds for each step of a drag, for each size of machine given.
import assert from "node:assert/strict";
import { closeBrowser, startEditor } from "./harness";
import { bigMachine } from "./machines";

const STEPS = 40;

const ON_A_GRID = `
  local saved = assert(repo:get "Big")
  for i, state in ipairs(saved.states) do state.x, state.y = 400 * ((i - 1) % 7), 180 * ((i - 1) // 7) end
  assert(repo:save(saved))`;

for (const size of process.argv.slice(2).map(Number)) {
  const editor = await startEditor({ repository: "soccerbots", setup: bigMachine(size) + ON_A_GRID });
  try {
    const { page } = editor;
    await page.locator(".library").getByText("Big", { exact: true }).filter({ visible: true }).first().click();
    const state = page.locator(".machine [data-cell-id=states-2] .body");
    const start = await state.boundingBox();
    assert.ok(start);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    const busy = async () =>
      (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")!.value;
    const at = (step: number) => ({ x: start.x + start.width / 2 + 10 * step, y: start.y + start.height / 2 });
    // Playwright's own mouse runs scripts in the page at each step of a drag, which would count as the page's work.
    const move = async (step: number) => {
      await devtools.send("Input.dispatchMouseEvent", { type: "mouseMoved", button: "left", buttons: 1, ...at(step) });
      await devtools.send("Runtime.evaluate", { expression: "new Promise(requestAnimationFrame)", awaitPromise: true });
    };
    // Findings and suggestions arrive after opening, and drawing them is no part of a drag.
    for (let last = -1, now = await busy(); now - last > 0.02; last = now, now = await busy()) await page.waitForTimeout(2000);
    await page.mouse.move(at(0).x, at(0).y);
    await page.mouse.down();
    await move(1);
    const before = await busy();
    for (let step = 1; step <= STEPS; step++) await move(1 + (step % 20));
    console.log(((await busy()) - before) / STEPS);
    assert.notEqual((await state.boundingBox())?.x, start.x, "the state did not move");
  } finally {
    await editor.close();
  }
}
await closeBrowser();
