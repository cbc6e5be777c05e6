// The dialogs that save a recording, and that choose a file to open.
import { ask, choose, toast } from "../../dialogs";
import { h } from "../../dom";
import type { Command } from "./seen";

const MAGIC = "BOCL"; // a recording's first bytes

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
