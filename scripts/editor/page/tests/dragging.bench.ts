// For spec/bench/dragging.lua. For each size of machine given, prints the seconds that it takes to open, and the page's
// CPU seconds for its longest task meanwhile and for each step of a drag.
import assert from "node:assert/strict";
import type { CDPSession } from "playwright-core";
import { closeBrowser, startEditor } from "./harness";
import { bigMachine } from "./machines";

const STEPS = 40;

interface Traced {
  name: string;
  pid: number;
  tid: number;
  tdur?: number;
  args?: { name?: string };
}

/** The CPU seconds of the longest task of a page's main thread, during some work. */
async function longestTask(devtools: CDPSession, work: () => Promise<unknown>): Promise<number> {
  const events: Traced[] = [];
  devtools.on("Tracing.dataCollected", ({ value }) => events.push(...(value as unknown as Traced[])));
  await devtools.send("Tracing.start", { traceConfig: { includedCategories: ["toplevel"] } });
  await work();
  await Promise.all([new Promise((done) => devtools.once("Tracing.tracingComplete", done)), devtools.send("Tracing.end")]);
  const mains = new Set(events.filter(({ args }) => args?.name === "CrRendererMain").map(({ pid, tid }) => `${pid} ${tid}`));
  assert.ok(mains.size, "the trace has no main thread");
  return events.reduce((most, { pid, tid, tdur = 0 }) => (mains.has(`${pid} ${tid}`) ? Math.max(most, tdur) : most), 0) / 1e6;
}

/** Runs in the page: clicks an entry of the library, and gives the seconds until its last state is painted. */
async function open(size: number): Promise<number> {
  const start = performance.now();
  document.querySelector<HTMLElement>(".library-thumbnail[data-name=Big]")!.click();
  while (!document.querySelector(`.chart[aria-busy=false] [data-key="states/${size - 1}"]`)) {
    if (performance.now() - start > 20_000) throw new Error("the machine did not open");
    await new Promise(requestAnimationFrame);
  }
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return (performance.now() - start) / 1000;
}

for (const size of process.argv.slice(2).map(Number)) {
  const editor = await startEditor({ repository: "soccerbots", setup: bigMachine(size) });
  try {
    const { page } = editor;
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    const busy = async () =>
      (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")!.value;
    const quiet = async () => {
      for (let last = -1, now = await busy(); now - last > 0.02; last = now, now = await busy()) await page.waitForTimeout(2000);
    };
    await quiet();
    // Findings and suggestions arrive after the drawing. They count for the longest task, and are no part of a drag.
    console.log(await longestTask(devtools, async () => (console.log(await page.evaluate(open, size)), quiet())));
    await editor.screenshot(`machine-${size}`);

    const state = page.locator('.chart [data-key="states/2"] .body');
    const start = await state.boundingBox();
    assert.ok(start);
    const at = (step: number) => ({ x: start.x + start.width / 2 + 5 * step, y: start.y + start.height / 2 });
    // Playwright's own mouse runs scripts in the page at each step of a drag, which would count as the page's work.
    const move = async (step: number) => {
      await devtools.send("Input.dispatchMouseEvent", { type: "mouseMoved", button: "left", buttons: 1, ...at(step) });
      await devtools.send("Runtime.evaluate", { expression: "new Promise(requestAnimationFrame)", awaitPromise: true });
    };
    await page.mouse.move(at(0).x, at(0).y);
    await page.mouse.down();
    await move(1);
    const before = await busy();
    for (let step = 1; step <= STEPS; step++) await move(1 + ((step - 1) % 20));
    console.log(((await busy()) - before) / STEPS);
    assert.notEqual((await page.locator(".chart-lifted .body").boundingBox())?.x, start.x, "the state did not move");
  } finally {
    await editor.close();
  }
}
await closeBrowser();
