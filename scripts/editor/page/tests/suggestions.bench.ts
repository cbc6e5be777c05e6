// For spec/bench/suggestions.lua. Given repositories that hold a machine named Sketch, it prints for each the mean
// seconds from a key press to fresh suggestions, and then to their thumbnails too.
import type { Page } from "playwright-core";
import { closeBrowser, startEditor, type Editor } from "./harness";

const STATES = 3;
const REPEATS = 3;

/** Runs in the page. Resolves once the next key press has had its suggestions. */
function watch() {
  const hits = document.querySelector(".hits")!;
  const times = new Promise<number[]>((resolve) => {
    let start = 0;
    let listed = 0;
    addEventListener("keydown", () => (start = performance.now()), { capture: true });
    const observer = new MutationObserver(() => {
      if (hits.ariaBusy === "true") return;
      listed ||= performance.now() - start;
      if (hits.querySelector(".hit-picture:empty")) return;
      observer.disconnect();
      resolve([listed, performance.now() - start]);
    });
    observer.observe(hits, { attributes: true, childList: true, subtree: true });
  });
  return { times };
}

async function timed(page: Page, key: string): Promise<number[]> {
  const watching = await page.evaluateHandle(watch);
  await page.keyboard.press(key);
  return watching.evaluate(({ times }) => times);
}

const editors: Editor[] = [];
try {
  for (const repository of process.argv.slice(2)) {
    const editor = await startEditor({ repository, name: "Sketch", setup: "repo:list()" });
    editors.push(editor);
    await editor.page.waitForSelector(".hits[aria-busy=false]:has(svg):not(:has(.hit-picture:empty))");
  }
  // By repository, then by edit, the times of each repeat.
  const samples = editors.map(() => Array.from({ length: 2 * STATES }, (): number[][] => []));
  for (let turn = 0; turn < REPEATS * STATES; turn++) {
    const state = turn % STATES;
    for (const [index, { page }] of editors.entries()) {
      await page.locator(`.machine [data-key='states/${state}'] .name`).click();
      samples[index]![2 * state]!.push(await timed(page, "Delete"));
      samples[index]![2 * state + 1]!.push(await timed(page, "Control+z"));
    }
  }
  for (const edits of samples) {
    const mean = (stage: number) => edits.reduce((sum, repeats) => sum + Math.min(...repeats.map((times) => times[stage]!)), 0) / edits.length;
    console.log(mean(0) / 1000, mean(1) / 1000);
  }
} finally {
  for (const editor of editors) await editor.close();
  await closeBrowser();
}
