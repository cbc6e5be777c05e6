// No gesture changes what it was not aimed at.
import assert from "node:assert/strict";
import { button, control, drag, keys, press, save, stateAt } from "./controls";
import { editorTest, eventually } from "./harness";

const setup = `assert(repo:declare { sensors = { { "a", "number" }, { "blocked", "boolean" } }, actions = { "Go" } })
  assert(repo:save(boceto.machine { name = "Part", states = { "Go", "Stop" }, transitions = { { "Go", "Stop", when = "a < 0.4" } } }))
  assert(repo:save(boceto.machine {
    name = "Mine",
    states = {
      { "A", x = 0, y = 0.5 }, { "B", x = 400, y = 0, initial = true }, { "C", x = 0, y = 300 },
      { "D", x = 400, y = 300, states = { "In" } },
    },
    transitions = { { "*", "C", when = "blocked" }, { "C", "D/In" } },
  }))`;

const OUTLINE = `local mine = repo:get "Mine"
  for _, state in ipairs(mine.states) do
    print(state.name, state.initial and "initial", state.use, #state.actions, #state.states)
  end
  for t, from, to in mine:each_transition() do print(from and from.name or t.from, to.name, t.when) end`;

editorTest("changes only what a gesture on a machine is aimed at", { name: "Mine", setup }, async (editor) => {
  const { page } = editor;
  const saved = async () => (await save(page), editor.lua(OUTLINE).replace(/\tnil/g, "").replace(/\t/g, " ").split("\n"));
  const states = ["A 0 0", "B initial 0 0", "C 0 0", "D 0 1"];

  // The second drag starts where the first transition, which is selected, leaves its state.
  for (const target of [1, 2]) {
    await stateAt(page, 0).locator(".body").hover();
    const dot = (await stateAt(page, 0).locator(".handle").boundingBox())!;
    await page.mouse.move(dot.x + dot.width / 2, dot.y + dot.height / 2);
    await page.mouse.down();
    const box = (await stateAt(page, target).locator(".body").boundingBox())!;
    await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 4 });
    await page.mouse.up();
  }
  const transitions = ["* C blocked", "C In", "A B", "A C"];
  assert.deepEqual(await saved(), [...states, ...transitions]);
  assert.equal(editor.lua(`print(repo:get("Mine").states[1].y)`), "0.5");

  await stateAt(page, 0).locator(".name").click();
  await keys(page, "Control+a", "Control+x", "Control+v");
  await page.getByText("4 selected").waitFor();
  await drag(page, stateAt(page, 2).locator(".name"), stateAt(page, 2), { x: 30, y: 70 });
  assert.deepEqual(await saved(), [...states, ...transitions]);

  // The open state is given an action, and then a new state is asked for.
  await stateAt(page, 0).locator(".name").click();
  await keys(page, "Enter");
  await page.getByText("to add the first state").waitFor();
  await control(page, "Add action").selectOption("Go");
  await press(page, "Add state");
  await stateAt(page, 3).locator(".name").click();
  await control(page, "Runs").selectOption("actions");
  assert.deepEqual(await saved(), ["A 1 0", "B initial 0 0", "C 0 0", "D 0 0", "State 5 0 0", "* C blocked", "A B", "A C"]);

  const unfinished = "a < 0.3 and not blocked and";
  const label = page.locator(".machine [data-cell-id=transitions-1]");
  await label.click();
  await control(page, "Condition").fill(unfinished);
  await stateAt(page, 2).locator(".name").click();
  await page.getByText("Searching without what is unfinished").waitFor();
  await page.waitForSelector(".hits[aria-busy=false]");
  await page.locator(".hit", { hasText: "Part" }).click();
  await button(page, "Insert as a composite").click();
  await stateAt(page, 2).getByText("uses Part").waitFor();
  await label.click();
  await eventually(async () => assert.equal(await control(page, "Condition").innerText(), unfinished));
});
