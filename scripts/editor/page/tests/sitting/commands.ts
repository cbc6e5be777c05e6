// What a person does with the command.
import { pathOf } from "./disk";
import { marksIn } from "./marks";
import { ACTIONS, anyBehaviour, newBehaviour, newName, type Operations, type Outcome, type Room, SENSORS, usersOf } from "./operation";
import { command } from "./processes";
import { anotherRepository } from "./scripts";
import { namesIn, soundIn } from "./state";

function run({ folder, say }: Room, ...argv: string[]): Outcome {
  say(`boceto ${argv.map((word) => (word.includes(" ") ? `'${word}'` : word)).join(" ")}`);
  return command(folder, ...argv);
}

const marksOf = ({ files }: Room, name: string) => marksIn(files[pathOf(files, name)]);

/** In a library with nothing wrong, only its being taken stands in the way of a name. */
function verdictOn({ library }: Room, name: string): Outcome["mustBe"] {
  if (name in library.behaviours) return "refused";
  return !library.problems.length && soundIn(library).length === namesIn(library).length ? "done" : undefined;
}

function anyDeclaration({ dice, library }: Room) {
  const [kind, declared, pool] = dice.pick([["action", library.actions, ACTIONS], ["sensor", library.sensors, SENSORS]] as const);
  return { kind, pool, names: declared.map(({ name }) => name), chosen: dice.pick<{ name: string } | undefined>(declared) };
}

export const commands: Operations = {
  "boceto add": [1, async (room) => {
    const [name, made] = [newBehaviour(room), room.marks.fresh()];
    return { ...run(room, "add", "behaviour", name, "--description", made), made, mustBe: verdictOn(room, name) };
  }],
  "boceto rename behaviour": [2, async (room) => {
    const [name, to] = [anyBehaviour(room), newBehaviour(room)];
    return name && name !== to ? { ...run(room, "rename", "behaviour", name, to), mustBe: verdictOn(room, to) } : undefined;
  }],
  "boceto delete behaviour": [2, async (room) => {
    const name = anyBehaviour(room);
    if (!name) return undefined;
    return { ...run(room, "delete", "behaviour", name), removes: marksOf(room, name), mustBe: usersOf(room, name).length ? "refused" : undefined };
  }],
  "boceto rename a declaration": [1, async (room) => {
    const { kind, pool, names, chosen } = anyDeclaration(room);
    return chosen && run(room, "rename", kind, chosen.name, newName(room, pool, names));
  }],
  "boceto delete a declaration": [1, async (room) => {
    const { kind, chosen } = anyDeclaration(room);
    return chosen && { ...run(room, "delete", kind, chosen.name), removes: marksIn(chosen) };
  }],
  "boceto bring --replace": [1, async (room) => {
    const name = anyBehaviour(room) ?? newBehaviour(room);
    const { folder, made } = await anotherRepository(room, name);
    return { ...run(room, "bring", folder, name, "--replace"), made, removes: marksOf(room, name) };
  }],
  "boceto extract": [1, async (room) => {
    const name = anyBehaviour(room);
    return name ? run(room, "extract", name, "Outer", newBehaviour(room)) : undefined;
  }],
  "boceto inline": [1, async (room) => {
    const references = Object.entries(room.library.behaviours).flatMap(([name, behaviour]) =>
      (behaviour?.states ?? []).flatMap((state) => (state.use ? [[name, state.name]] : [])),
    );
    return references.length ? run(room, "inline", ...room.dice.pick(references)) : undefined;
  }],
  "boceto generate": [1, async (room) => {
    const name = anyBehaviour(room);
    return name ? run(room, "generate", "lua", name) : undefined;
  }],
  "boceto undo": [2, async (room) => ({ ...run(room, "undo"), reverts: true })],
  "boceto redo": [1, async (room) => ({ ...run(room, "redo"), reverts: true })],
};
