// What the repository remembers generating, and what is said when files are written.
import { api, codeOf, messageOf } from "../api";
import { choose, toast } from "../app";
import { fill, h } from "../dom";
import { store } from "../store";
import type { Value } from "../types";

interface Generation {
  target: string;
  behaviours: string[];
  options: Record<string, Value>;
  folder?: string;
  line: number;
}

export type Report = Record<"paths" | "changed" | "removed" | "obsolete" | "skipped" | "notes", string[]>;

/** Writes, and asks before replacing a file that is not as Boceto left it. */
export async function withConsent(write: (force: boolean) => Promise<Report>): Promise<Report | undefined> {
  try {
    return await write(false);
  } catch (error) {
    if (codeOf(error) !== "exists") throw error;
    const reasons = messageOf(error).split("\n").map((line) => h("p", {}, line.replace(/ \([^(]*\)$/, "")));
    return (await choose("Replace these files?", reasons, ["Replace"])) && write(true);
  }
}

export function toastReport(report?: Report): void {
  if (!report) return;
  const files = ({ length }: string[]) => `${length} ${length === 1 ? "file" : "files"}`;
  const done = [report.changed.length && `Wrote ${files(report.changed)}.`, report.removed.length && `Removed ${files(report.removed)}.`];
  toast(done.filter(Boolean).join(" ") || "No file had to change.");
  const notes = [
    ...report.obsolete.map((path) => `${path} is no longer generated, and was edited (delete it, or move it away)`),
    ...report.skipped.map((path) => `${path} was passed over, as it is outside the repository or hidden (name it once with boceto generate -o)`),
    ...report.notes,
  ];
  if (notes.length) toast(notes.join("\n"), "error");
}

function title({ target, behaviours, options, folder = "generated" }: Generation): string {
  const settings = Object.entries(options).map(([key, value]) => `${key}=${String(value)}`);
  return `${target}: ${behaviours.join(", ") || "nothing more"}${settings.length ? ` (${settings.join(", ")})` : ""} in ${folder}/`;
}

export function rememberedView() {
  let generations: Generation[] = [];
  const rows = h("div", { class: "generate-remembered" });
  const element = h("details", { open: true, hidden: true }, h("summary", { class: "muted" }, "Remembered"), rows);

  async function forget({ target, behaviours, line }: Generation): Promise<void> {
    toastReport(await api.call<Report>("generate.forget", { target, others: behaviours, position: line }).finally(load));
  }

  async function generateAll(): Promise<void> {
    toastReport(await withConsent((force) => api.call<Report>("generate.all", { force })));
    await load();
  }

  function row(generation: Generation): HTMLElement {
    const button = h("button", { "aria-label": `Forget ${title(generation)}`, onclick: () => forget(generation) }, "Forget");
    return h("div", { class: "row" }, title(generation), button);
  }

  async function load(): Promise<void> {
    let fault: string | undefined;
    generations = await api.call<Generation[]>("generate.remembered").catch((error: unknown) => ((fault = messageOf(error)), []));
    const all = h("button", { onclick: generateAll }, "Generate all from the saved files");
    fill(rows, fault ? h("p", { class: "generate-fault" }, fault) : [all, generations.map(row)]);
    element.hidden = !fault && !generations.length;
  }

  /** The generation that best fits the open behaviour. */
  function find(target?: string): Generation | undefined {
    const fitting = generations.filter((each) => each.target === (target ?? each.target));
    return fitting.find(({ behaviours }) => behaviours.includes(store.name ?? "")) ?? fitting.at(0);
  }

  return { element, load, find };
}
