// The programs that work on the repository beside the editor: the command, scripts, a REPL and git.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { program } from "../harness";

export interface Answer<Value = unknown> {
  value?: Value;
  /** Why nothing was done. */
  refusal?: string;
}

/** Runs the body of a Lua function, with `repo` and inside.lua's `inside` at hand. */
export type Lua = <Value>(body: string) => Promise<Answer<Value>>;

/** The sitting's texts are spelt in Lua as they are in JSON. */
export const quote = JSON.stringify;

const OPENING = `inside = dofile(${quote(resolve("tests/sitting/inside.lua"))})\n`;
const call = (body: string) => `inside.answer(function() ${body.replace(/\n/g, " ")} end)\n`;

function read<Value>(line: string): Answer<Value> {
  const answer = JSON.parse(line) as Answer<Value> & { raised?: string };
  assert.equal(answer.raised, undefined, `Lua raised an error: ${answer.raised}`);
  return answer;
}

function boceto(folder: string, argv: string[], input?: string) {
  const { status, stdout, stderr } = spawnSync(program, ["-C", folder, ...argv], { input, encoding: "utf8" });
  assert.ok((status === 0 || status === 1) && !stderr.includes("traceback"), `boceto ${argv.join(" ")} ended with ${status}\n${stderr}`);
  return { stdout, refusal: status ? stderr.trim() : undefined };
}

export const command = (folder: string, ...argv: string[]): Answer => ({ refusal: boceto(folder, argv).refusal });

/** Each call is a new process, which opens the repository afresh. */
export const script =
  (folder: string): Lua =>
  async (body) => {
    const { stdout, refusal } = boceto(folder, ["run", "-"], OPENING + call(body));
    return refusal ? { refusal } : read(stdout);
  };

/** One process, which keeps the repository open. */
export function repl(folder: string): { lua: Lua; close(): Promise<unknown> } {
  const child = spawn(program, ["-C", folder, "repl"]);
  const [lines, exited] = [createInterface(child.stdout)[Symbol.asyncIterator](), once(child, "exit")];
  let complaints = "";
  child.stderr.on("data", (text) => (complaints += text));
  child.stdin.write(OPENING);
  return {
    async lua(body) {
      child.stdin.write(call(body));
      const { done, value } = await lines.next();
      assert.ok(!done, `the REPL ended\n${complaints}`);
      return read(value);
    },
    close: () => (child.stdin.end(), exited),
  };
}

export function git(folder: string, ...argv: string[]): Answer<string> {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  const { status, stdout, stderr } = spawnSync("git", [...author, ...argv], { cwd: folder, env, encoding: "utf8" });
  return status === 0 ? { value: stdout } : { refusal: `${stdout}${stderr}`.trim() };
}
