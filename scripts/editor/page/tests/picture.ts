// Takes the two screenshots for scripts/dev/picture, which gives it a screen.
import { execFileSync, spawn } from "node:child_process";
import { join } from "node:path";
import { editorTest, program } from "./harness";

editorTest("catches a guard firing at the thief", { repository: "stealth", name: "Guard" }, async (editor) => {
  const { page, folder } = editor;
  const press = (name: string) => page.getByRole("button", { name, exact: true }).last().click();
  const keys = (line: string) => execFileSync("xdotool", line.split(" "));
  execFileSync(program, "generate love Guard Civilian Boss -o game/agents --set link=true".split(" "), { cwd: folder });
  await page.setViewportSize({ width: 1240, height: 1000 });
  for (const pane of ["library", "inspector"]) await page.getByRole("button", { name: `Show or hide the ${pane}` }).click();
  await page.getByRole("tab", { name: "Try it" }).click();
  await press("Game");
  const game = spawn("love", ["game"], { cwd: folder, env: { ...process.env, ALSOFT_DRIVERS: "null" } });
  try {
    const panel = page.getByRole("tabpanel", { name: "Try it" });
    await panel.getByRole("button", { name: /^Guard/ }).first().click();
    await panel.getByLabel("Break when").fill("active('/Alive/Weapon/Firing')");
    await page.keyboard.press("Enter");
    await panel.locator(".try-breakpoints > button").waitFor();
    keys("mousemove 500 300 keydown Right keydown Down sleep 1 keyup Down keydown shift sleep 1.8 keyup Right keyup shift");
    await panel.locator(".try-breakpoints > [aria-current=true]").waitFor();
    await press("States");
    await page.waitForTimeout(2000); // for the view to follow the active states
    await page.mouse.move(200, 300);
    await page.mouse.wheel(230, 50); // brings Firing out from under the minimap
    await page.waitForTimeout(500);
    await editor.screenshot("editor");
    execFileSync("import", ["-window", "root", join(process.env.BOCETO_SCREENSHOTS ?? ".", "game.png")]);
  } finally {
    game.kill();
  }
});
