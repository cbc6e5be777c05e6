import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { editorTest, save } from "./harness";

const setup = `
  assert(repo:declare {
    sensors = { { "canKick", "boolean" }, { "ball distance", "number", bodies = { lua = "game.ball" } } },
    actuators = { { "kick", arity = 0, bodies = { lua = "game.kick()" } } },
    actions = { "Cover", { "Run", parameters = { { "speed", default = 1 } } } },
    properties = { { "Attacker", min = 0, max = 5, default = 2 } },
  })
  assert(repo:save(boceto.machine {
    name = "Keeper",
    states = { { "Wait", action = "Cover" }, { "Clear", action = "Run" } },
    transitions = { { "Wait", "Clear", when = "canKick" }, { "Clear", "Wait" } },
  }))
  assert(repo:save(boceto.tree { name = "Chaser", root = { priority = { "Run", "Cover" } } }))`;

const options = { setup, name: "Keeper" };
const state = (page: Page, name: string) => page.locator(".canvas").locator(".x6-node", { hasText: name }).first();

editorTest("edits a state, a node, and a condition as rows and as text", options, async (editor) => {
  const { page } = editor;
  const inspector = page.getByRole("region", { name: "Inspector" });
  const control = (label: string) => inspector.getByLabel(label, { exact: true });
  await control("Attacker").fill("4");
  await state(page, "Wait").click();
  await control("Name").fill("<b>Hold</b>");
  await control("Name").press("Enter");
  await state(page, "<b>Hold</b>").waitFor();
  await control("Add action").selectOption("Run");
  await control("speed").fill("0.5");
  await control("Move action 2 up").click();
  await editor.screenshot("inspector-state");

  await inspector.getByRole("button", { name: "→ Clear" }).click();
  const text = control("Condition");
  await control("Value 1").selectOption("false");
  await control("Add row to condition").click();
  await control("Sensor 2").selectOption("`ball distance`");
  await control("Comparator 2").selectOption("<=");
  assert.equal(await text.textContent(), "not canKick and `ball distance` <= 0");

  await text.fill("canKik");
  await inspector.getByText("did you mean 'canKick'?").waitFor();
  await text.fill("");
  await text.pressSequentially("elapsed() > 20 or canK");
  await page.locator(".cm-completionLabel", { hasText: "canKick" }).click();
  await control("Sensor 2").locator("option:checked", { hasText: "canKick" }).waitFor({ state: "attached" });
  assert.equal(await inspector.locator(".form-problem").textContent(), "");
  assert.equal(await control("Join 2").inputValue(), "or");
  assert.equal(await control("Value 1").inputValue(), "20");
  await editor.screenshot("inspector-transition");

  await save(page);
  const saved = editor.lua(`local b = repo:get "Keeper"
    local step = b.states[1].actions[1]
    print(b.properties.Attacker, b.states[1].name, step.action, step.args.speed, b:transition("<b>Hold</b>", "Clear").when)`);
  assert.deepEqual(saved.split("\t"), ["4", "<b>Hold</b>", "Run", "0.5", "elapsed() > 20 or canKick"]);

  await page.getByRole("complementary", { name: "Library" }).getByText("Chaser").first().click();
  await state(page, "Run").click();
  await control("speed").fill("2");
  await control("Add row to guard").click();
  await editor.screenshot("inspector-node");
  await save(page);
  assert.equal(editor.lua(`local node = repo:get("Chaser"):node "Run"; print(node.guard.when, node.args.speed)`), "canKick\t2");
});

editorTest("writes a basic behaviour, and renames and deletes declarations", options, async (editor) => {
  const { page } = editor;
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const answer = async (text: string) => {
    await page.getByRole("dialog").getByRole("textbox").fill(text);
    await press("OK");
  };
  await page.getByRole("tab", { name: "Game model" }).click();
  await press("New basic behaviour");
  await answer("Shoot");
  await page.getByRole("heading", { name: "Shoot" }).waitFor();
  const code = page.getByRole("textbox", { name: "Code", exact: true });
  await code.pressSequentially("if ");
  await press("Insert ball distance");
  await page.keyboard.type(" < 1 then ");
  await press("Insert kick");
  await page.keyboard.type(" end");
  await editor.screenshot("model");
  await page.getByLabel("Add target").selectOption("c");
  await code.fill("kick();");
  await save(page);
  const bodies = editor.lua(`local b = repo:declaration("action", "Shoot").bodies; print(b.lua, b.c)`);
  assert.equal(bodies, "if game.ball < 1 then game.kick() end\tkick();");

  await page.getByRole("tab", { name: "Sensors" }).click();
  await press("Delete sensor");
  await page.locator(".toast-error", { hasText: "Keeper" }).waitFor();
  await press("Rename sensor");
  await answer("inReach");
  await page.getByRole("heading", { name: "inReach" }).waitFor();
  assert.equal(editor.lua(`print(repo:get("Keeper").transitions[1].when)`), "inReach");

  await press("ball distance");
  await press("Delete sensor");
  await page.getByText("ball distance is deleted").waitFor();
  assert.equal(editor.lua("print(#repo.model.sensors)"), "1");
  await page.keyboard.press("Control+z");
  await page.getByRole("button", { name: "ball distance", exact: true }).waitFor();
  assert.equal(editor.lua("print(repo.model.sensors[2].bodies.lua)"), "game.ball");
});
