// Stands in for node:test when spec/support/browser.lua runs the tests. It lists their titles, and then runs
// the one whose number is on each line of its input. A reply is its length in bytes, a line break and its text.
import { createInterface } from "node:readline";
import { inspect } from "node:util";

type Body = () => unknown;

const tests: { title: string; body: Body }[] = [];
const endings: Body[] = [];

export const test = (title: string, body: Body): void => void tests.push({ title, body });
export const after = (body: Body): void => void endings.push(body);

const reply = (text: string) => process.stdout.write(`${Buffer.byteLength(text)}\n${text}`);

export async function serve(): Promise<void> {
  console.log = console.error;
  // What nothing awaited fails the test that is running, or else the next one, or else the process.
  const faults: unknown[] = [];
  process.on("uncaughtException", (error) => faults.push(error));
  reply(tests.map(({ title }) => title).join("\n"));
  for await (const number of createInterface(process.stdin)) {
    try {
      await tests[Number(number) - 1].body();
    } catch (error) {
      faults.push(error);
    }
    reply(faults.splice(0).map((fault) => inspect(fault)).join("\n") || "passed");
  }
  try {
    for (const ending of endings) await ending();
  } catch (error) {
    faults.push(error);
  }
  for (const fault of faults) console.error(fault);
  process.exit(faults.length > 0 ? 1 : 0);
}
