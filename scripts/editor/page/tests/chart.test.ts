import assert from "node:assert/strict";
import { editorTest, eventually } from "./harness";

const NIGHT = `assert(repo:save(boceto.machine {
  name = "Night",
  notes = { n1 = "Ask how long <b>he</b> sleeps" },
  states = { { "Watch", entry = { kind = "send", message = "hit" }, states = { "Stand", "Pace" } }, { "Duty", use = "Guard" } },
  transitions = { { "Watch", "Duty", when = "health > 90" }, { "Duty", "Pace", on = "noise" } },
}))`;

editorTest("draws a chart whole, folds it, and opens a used behaviour in place", { repository: "stealth", name: "Night", setup: NIGHT }, async (editor) => {
  const { page } = editor;
  const part = (key: string, inside = "") => page.locator(`.chart [data-key="${key}"]${inside}`);
  const chevron = (key: string) => part(key, " [data-part=fold]");
  await part("states/0").getByText("entry send hit", { exact: true }).waitFor();
  await part("/note.n1", " text").getByText("<b>he</b>").waitFor();
  await chevron("states/0").click();
  await part("transitions/1").getByText("to Pace", { exact: true }).waitFor();
  assert.equal(await part("states/0/states/1").count(), 0);

  await chevron("states/1").click();
  await part("states/1/used/states/1").waitFor();
  await page.waitForSelector(".chart[aria-busy=false] .minimap");
  // The worker that measured the text has only the names of the page's fonts.
  const cut = await page.$$eval(".chart .figure text, .chart .arrow text", (texts) =>
    texts.flatMap((text) => {
      const [own, box] = [text, text.closest(".figure, .arrow")!.querySelector(".body, .pill")!].map((one) => one.getBoundingClientRect());
      return own.left < box.left || own.right > box.right || own.top < box.top || own.bottom > box.bottom ? [text.textContent] : [];
    }),
  );
  assert.deepEqual(cut, []);

  const place = async () => (await part("states/1", " > .body").boundingBox())?.y;
  const before = await place();
  await page.locator(".minimap").click({ position: { x: 80, y: 90 } });
  const panned = await place();
  assert.ok(panned! < before!);
  await page.reload();
  await part("states/1/used/states/1").waitFor();
  assert.equal(await place(), panned, "the folds and the view are as they were");

  await page.getByRole("button", { name: "Fit to the window" }).click();
  await editor.screenshot("chart");
  await part("states/1", " [data-part=edit]").click();
  await part("states/0/states/1/states/2").waitFor();
  await eventually(async () => assert.equal(await page.locator(".library li[aria-current=true]").getAttribute("data-name"), "Guard"));
  assert.equal(await page.locator(".save-status").getAttribute("data-state"), "saved", "looking edits nothing");
});
