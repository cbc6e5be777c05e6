// What the tests find and do on the page.
import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const press = (page: Page, name: string) => button(page, name).click();
export const control = (page: Page, label: string) => page.getByRole("region", { name: "Inspector" }).getByLabel(label, { exact: true });
export const stateAt = (page: Page, index: number) => page.locator(`.machine [data-cell-id=states-${index}]`);

export async function keys(page: Page, ...all: string[]): Promise<void> {
  for (const key of all) await page.keyboard.press(key);
}

/** Presses a button that asks for a line of text, and gives it. */
export async function answer(page: Page, opener: string, text: string): Promise<void> {
  await press(page, opener);
  await page.getByRole("dialog").getByRole("textbox").fill(text);
  await page.keyboard.press("Enter");
}

/** Presses Save, and waits until everything is on disk. */
export async function save(page: Page): Promise<void> {
  await press(page, "Save");
  await page.waitForSelector(".save-status[data-state=saved]");
}

/** Drags with the mouse, from the middle of one thing to the middle of another, or to an offset from its corner. */
export async function drag(page: Page, from: Locator, to: Locator, offset?: { x: number; y: number }): Promise<void> {
  await from.hover();
  await page.mouse.down();
  const box = await to.boundingBox();
  assert.ok(box);
  const { x, y } = offset ?? { x: box.width / 2, y: box.height / 2 };
  await page.mouse.move(box.x + x, box.y + y, { steps: 4 });
  await page.mouse.up();
}

export async function anotherTab(page: Page): Promise<Page> {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await tab.waitForSelector("body[data-ready]");
  return tab;
}
