// Notes on a chart. Each belongs to a level, which has its text and its place.
import { typeOver } from "../inline";
import { track } from "../operations";
import { at, store } from "../store";
import type { Address, Behaviour, State } from "../types";
import type { MachineCanvas } from "./canvas";
import { setEntries } from "./edits";
import type { Point } from "./geometry";
import { spell } from "./scene/figures";
import type { Figure } from "./scene/types";

const NOTE = { width: 160, height: 48 };

export const newNoteId = (): string => crypto.randomUUID().slice(0, 8);

export const textOf = (note: Figure): string => at<State>(store.behaviour, note.address)?.notes?.[note.note ?? ""] ?? "";

/** Writes a note at a point of its level, or with no text takes it away. */
export function putNote(draft: Behaviour, address: Address | undefined, id: string, text?: string, corner?: Point): void {
  const level = address && at<State>(draft, address);
  if (!level) return;
  setEntries(level, "notes", { [id]: text || undefined });
  if (corner || !text) setEntries(level, "layout", { [`note.${id}`]: text && corner ? spell(corner) : undefined });
}

export async function addNote({ chart, view, selection }: MachineCanvas, address: Address, corner: Point): Promise<void> {
  const [level, place] = [track(address), chart.local(address, corner)];
  const follow = () => view.toClient({ ...corner, ...NOTE });
  const text = await typeOver(follow(), "", "note", { placeholder: "A note", follow });
  const [id, now] = [newNoteId(), level()];
  if (!text || !now) return;
  store.edit("Add a note", (draft) => (chart.placesOf()(draft), putNote(draft, now, id, text, place)));
  selection.point([[...now, "notes", id]]);
}

export async function editNote({ view }: MachineCanvas, note: Figure): Promise<void> {
  const [level, follow] = [track(note.address), () => view.toClient(note.box)];
  const text = await typeOver(follow(), textOf(note), "note", { follow });
  if (text !== undefined) store.edit(text ? "Edit a note" : "Delete a note", (draft) => putNote(draft, level(), note.note ?? "", text));
}
