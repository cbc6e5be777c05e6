import assert from "node:assert/strict";
import { editorTest } from "./harness";

editorTest("steps, and plays a match", { repository: "soccerbots", name: "KickBall" }, async (editor) => {
  const { page } = editor;
  const panel = page.getByRole("tabpanel", { name: "Try it" });
  const press = (name: string) => panel.getByRole("button", { name, exact: true }).click();
  const lit = (state: string) => page.locator(".canvas .mark-active").getByText(state, { exact: true }).first().waitFor();

  await page.getByRole("tab", { name: "Try it" }).click();
  await press("Step forward");
  await lit("Walk Towards Ball");
  await panel.getByLabel("canKick").check();
  await press("Step forward");
  await lit("Kick");
  await editor.screenshot("try-step");
  await press("Back");
  await lit("Walk Towards Ball");
  await press("Run");
  await panel.getByText(/Tick ([3-9]|\d\d+) of/).waitFor();
  await lit("Kick");

  await press("Match");
  await panel.getByRole("img", { name: "The field" }).waitFor();
  await panel.getByLabel("East").first().selectOption("Thesis");
  await panel.getByLabel("Seconds").fill("6");
  await panel.getByLabel("Speed").selectOption("16");
  await press("Play");
  await panel.getByText("ended at 6.0 s").waitFor();
  await lit(await panel.locator("li[aria-current=true]").innerText());
  await editor.screenshot("try-match");
  await panel.getByLabel("Player to follow").selectOption({ index: 5 });
  await page.locator(".canvas .mark-active").waitFor({ state: "detached" });
  await panel.getByLabel("East").first().selectOption("Relay");
  assert.equal(await panel.getByLabel("Score").textContent(), "");
  await press("Restart");
  await panel.getByText("· 0.0 s").waitFor();
  await panel.getByRole("img", { name: "The field" }).click({ position: { x: 5, y: 100 } });
  assert.match(await panel.getByLabel("Player to follow").inputValue(), /^West/);
});

editorTest("follows every region of a player in a match", { repository: "stealth", name: "Guard" }, async (editor) => {
  const { page } = editor;
  const panel = page.getByRole("tabpanel", { name: "Try it" });
  await page.getByRole("tab", { name: "Try it" }).click();
  await panel.getByRole("button", { name: "Match", exact: true }).click();
  await panel.getByRole("img", { name: "The field" }).waitFor();
  await panel.getByRole("button", { name: "One tick" }).click();
  const active = panel.locator("li[aria-current=true]");
  await active.first().waitFor();
  assert.deepEqual(await active.allInnerTexts(), ["Alive", "Legs", "Unaware", "Patrol", "Weapon", "Holstered"]);
  await editor.screenshot("try-regions");
});
