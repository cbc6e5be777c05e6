import { editorTest } from "./harness";

editorTest("steps", { repository: "soccerbots", name: "KickBall" }, async (editor) => {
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
});
