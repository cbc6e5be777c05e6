// What git and a text editor do to the files, behind Boceto's back.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { MODEL, nameIn } from "./disk";
import { marksIn } from "./marks";
import type { Operations, Outcome, Room } from "./operation";
import { command, git } from "./processes";
import { soundIn } from "./state";

const BRANCHES = ["one", "two", "three"];

export function commit(folder: string): void {
  for (const argv of [["add", "--all"], ["commit", "--quiet", "--allow-empty", "--message", "Work"]]) {
    assert.equal(git(folder, ...argv).refusal, undefined);
  }
}

/** Commits, and runs git. What then leaves the files must be in that commit. */
function afterCommit({ folder, say }: Room, ...argv: string[]): Outcome {
  say(`git commit, and git ${argv.join(" ")}`);
  commit(folder);
  const found = git(folder, "grep", "--only-matching", "-E", "m[0-9]+x", "HEAD", "--", MODEL, "behaviours").value ?? "";
  return { foreign: true, removes: [...new Set(found.split("\n"))].flatMap(marksIn), refusal: git(folder, ...argv).refusal };
}

function anotherBranch({ dice, folder }: Room): string | undefined {
  const others = git(folder, "branch").value?.match(/(?<=^ {2})\w+/gm) ?? [];
  return dice.pick(others);
}

const behaviourFiles = ({ files }: Room) => Object.keys(files).filter((path) => path !== MODEL);

function remove(room: Room, paths: string[]): Outcome | undefined {
  if (!paths.length) return undefined;
  room.say(`rm ${paths.join(" ")}`);
  for (const path of paths) rmSync(join(room.folder, path));
  return { foreign: true, removes: paths.flatMap((path) => marksIn(room.files[path])) };
}

export const outside: Operations = {
  "git branch": [1, async (room) => afterCommit(room, "checkout", "--quiet", "-b", room.dice.pick(BRANCHES))],
  "git checkout": [2, async (room) => {
    const branch = anotherBranch(room);
    return branch ? afterCommit(room, "checkout", "--quiet", branch) : undefined;
  }],
  "git merge": [2, async (room) => {
    const branch = anotherBranch(room);
    if (!branch) return undefined;
    const outcome = afterCommit(room, "merge", "--quiet", "--no-edit", branch);
    // Two branches can declare the same name without a conflict, and then nothing opens.
    const refusal = outcome.refusal ?? command(room.folder, "list").refusal;
    if (refusal) git(room.folder, "reset", "--hard", "ORIG_HEAD");
    return { ...outcome, refusal };
  }],
  "edit a file": [2, async (room) => {
    const [path, made] = [room.dice.pick(Object.keys(room.files)), room.marks.fresh()];
    // The first description is the behaviour's own, or a declaration's.
    const text = room.files[path] as string;
    const [head] = text.split("<nodos");
    const edited = /m\d+x/.test(head) ? text.replace(/m\d+x/, `$& ${made}`) : `${text}<!-- ${made} -->\n`;
    room.say(`write ${made} into ${path}`);
    writeFileSync(join(room.folder, path), edited);
    return { foreign: true, made };
  }],
  "move a file": [2, async (room) => {
    const path = room.dice.pick(behaviourFiles(room));
    const to = path && join("behaviours", room.dice.pick(["", "team", "team/old"]), basename(path));
    if (!to || existsSync(join(room.folder, to))) return undefined;
    room.say(`mv ${path} ${to}`);
    mkdirSync(dirname(join(room.folder, to)), { recursive: true });
    renameSync(join(room.folder, path), join(room.folder, to));
    return {};
  }],
  "damage or remove a file": [1, async (room) => {
    const path = room.dice.pick(behaviourFiles(room));
    if (!path || room.dice.oneIn(2)) return remove(room, path ? [path] : []);
    room.say(`damage ${path}`);
    writeFileSync(join(room.folder, path), `${room.files[path]}<<<<<<<\n`);
    return { foreign: true };
  }],
  "clear out what is broken": [1, async (room) =>
    remove(room, behaviourFiles(room).filter((path) => !soundIn(room.library).includes(nameIn(room.files[path]) ?? ""))),
  ],
};
