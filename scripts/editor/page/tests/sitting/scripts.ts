// What a person does in Lua: in a script, or in the REPL that stays open.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { filesIn } from "./disk";
import { ACTIONS, anyBehaviour, newBehaviour, newName, type Operations, type Outcome, type Room, SENSORS, usersOf } from "./operation";
import { quote, script } from "./processes";
import { namesIn } from "./state";

async function run(room: Room, body: string): Promise<Outcome> {
  const inRepl = room.dice.oneIn(2);
  room.say(`${inRepl ? "REPL" : "script"}: ${body.replace(/\s+/g, " ")}`);
  return await (inRepl ? room.repl : script(room.folder))(body);
}

/** What a state runs, in Lua. Its arguments are what later changes to a variable or a parameter would break. */
function content(room: Room): string {
  const { dice, library } = room;
  const [use, action] = [anyBehaviour(room), dice.pick(library.actions)];
  if (use && !dice.oneIn(3)) return `{ use = ${quote(use)}, args = { ${dice.oneIn(2) ? "v = 1" : ""} } }`;
  return action ? `{ action = { ${quote(action.name)}, args = { ${action.parameters.map(({ name }) => `${name} = 1`)} } } }` : "{}";
}

export async function growByScript(room: Room, name: string): Promise<Outcome> {
  const [made, sensor] = [room.marks.fresh(), room.dice.pick(room.library.sensors)];
  const when = sensor ? quote(sensor.type === "number" ? `${sensor.name} > 1` : sensor.name) : "nil";
  return { made, ...(await run(room, `return repo:save(inside.grow(repo:get ${quote(name)}, "${made}", ${content(room)}, ${when}, ${room.dice.below(9)}))`)) };
}

/** A repository beside the sitting's with one behaviour, which may have a variable of another name. */
export async function anotherRepository({ dice, folder, marks }: Room, name: string) {
  const [other, action, made] = [join(folder, "../elsewhere/game"), dice.pick(ACTIONS), marks.fresh()];
  rmSync(other, { recursive: true, force: true });
  const { refusal } = await script(folder)(`
    local other <close> = assert(require("boceto").create(${quote(other)}, { actions = { ${quote(action)} } }))
    return other:save(inside.machine(${quote(name)}, "${made}", { action = ${quote(action)} }, "${dice.pick(["v", "v", "w"])}"))`);
  assert.equal(refusal, undefined);
  return { folder: other, paths: Object.keys(filesIn(other)).map((path) => join(other, path)), action, made };
}

export const scripts: Operations = {
  "Lua: save a new behaviour": [2, async (room) => {
    const [name, made] = [newBehaviour(room), room.marks.fresh()];
    const outcome = await run(room, `return repo:save(inside.machine(${quote(name)}, "${made}", ${content(room)}, "v"))`);
    return { ...outcome, made, mustBe: name in room.library.behaviours ? "refused" : undefined };
  }],
  "Lua: add a state": [3, async (room) => {
    const name = anyBehaviour(room);
    return name ? growByScript(room, name) : undefined;
  }],
  "Lua: take a variable away": [1, async (room) => {
    const name = room.dice.pick(namesIn(room.library).filter((used) => usersOf(room, used).length));
    const change = `b.variables = {} for t in b:each_transition() do t.when = t.description and t.when end`;
    return name ? run(room, `local b = repo:get ${quote(name)} ${change} return repo:save(b)`) : undefined;
  }],
  "Lua: declare a sensor": [1, (room) => {
    const [name, type] = [room.dice.pick(SENSORS), room.dice.pick(["boolean", "number"])];
    return run(room, `return repo:declare { sensors = { { "${name}", "${type}" } } }`);
  }],
  "Lua: declare parameters": [1, (room) => {
    const name = room.dice.oneIn(3) ? newName(room, ACTIONS, []) : (room.dice.pick(room.library.actions)?.name ?? ACTIONS[0]);
    return run(room, `return repo:declare { actions = { { ${quote(name)}, parameters = { ${room.dice.pick(["", '"speed"', '"pace"'])} } } } }`);
  }],
  "Lua: undo": [1, async (room) => ({ ...(await run(room, "return repo:undo()")), reverts: true })],
};
