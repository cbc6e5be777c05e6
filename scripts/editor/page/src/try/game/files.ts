// The dialogs that save a stretch or a recording, and that choose a file to open.
import { ask, choose, toast } from "../../dialogs";
import { h } from "../../dom";
import { labelled } from "../inputs";
import type { Command, Played } from "./seen";

const MAGIC = "BOCL"; // a recording's first bytes

export async function saveScenario(command: Command, { first = 0, position, length }: Played): Promise<void> {
  const tick = (props: object) => h("input", { type: "number", min: first + 1, max: length, ...props });
  const name = h("input", { required: true, spellcheck: false });
  const [from, to] = [tick({ placeholder: "automatic" }), tick({ value: position === first ? length : position, required: true })];
  const form = [
    h("p", { class: "muted" }, "The ticks become a test for boceto test. Without a first tick it begins after the last change of behaviour, at most 600 ticks back."),
    h("div", { class: "try-inputs game-form" }, labelled("Name", name), labelled("From tick", from), labelled("To tick", to)),
  ];
  if (!(await choose("Save as scenario", form, ["Save"]))) return;
  const params = { name: name.value.trim(), first: from.value ? from.valueAsNumber : undefined, position: to.valueAsNumber };
  const saved = await command<{ path: string }>("save_scenario", params);
  if (saved) toast(`Saved ${saved.path}`);
}

export async function saveRecording(command: Command): Promise<void> {
  const name = await ask("Name of the recording");
  const saved = name && (await command<{ path: string }>("save_recording", { name }));
  if (saved) toast(`Saved ${saved.path}`);
}

/** Gives a path in the repository, or a file from anywhere. */
export async function chooseFile(): Promise<string | File | undefined> {
  const path = h("input", { "aria-label": "File in the repository", placeholder: "recordings/run.bocl", required: true, spellcheck: false });
  const file: HTMLInputElement = h("input", { type: "file", "aria-label": "File from anywhere", onchange: () => file.closest("dialog")?.close("Open") });
  const form = [h("p", {}, "A file in the repository is followed as it grows."), path, h("p", {}, "One from anywhere else is read once."), file];
  return (await choose("Open a recording or a log", form, ["Open"])) && (file.files?.[0] ?? path.value.trim());
}

/** What a request holds of a file. Unlike `file.text()`, a reader heeds the byte-order mark of UTF-16. */
export async function upload(file: File): Promise<object> {
  const isRecording = (await file.slice(0, MAGIC.length).text()) === MAGIC;
  const read = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name}: cannot read it (open it again)`));
    if (isRecording) reader.readAsDataURL(file);
    else reader.readAsText(file);
  });
  return isRecording ? { path: file.name, bytes: read.slice(read.lastIndexOf(",") + 1) } : { path: file.name, text: read };
}
