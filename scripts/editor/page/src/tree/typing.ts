// Typing on the drawing: names, guards, conditions and notes.
import { typeOver } from "../inline";
import { around, centre, type Box } from "../machine/geometry";
import { editInTurn, track } from "../operations";
import { at, store } from "../store";
import type { Address, Node } from "../types";
import { adder, type Spot } from "./commands";
import { newNode } from "./edits";
import type { Placed } from "./layout";
import type { View } from "./view";
import { plainGuard, title } from "./words";

const FIELD = { width: 160, height: 28 };

/** Lets the user type over a box, and makes an edit of the part at `address` with the text. */
async function retype(label: string, address: Address, typed: Promise<string | undefined>, change: (part: Node, text: string) => unknown): Promise<void> {
  const now = track(address);
  const text = await typed;
  if (text === undefined) return;
  await editInTurn(label, (draft) => {
    const found = address.length ? now() : address;
    if (!found) throw new Error(`${label}: the node is no longer there (select it, and try again)`);
    change(at(draft, found) as Node, text);
  });
}

const headOf = ({ port }: View, { x, y, width, waist }: Placed): Box => port.toClient({ x, y: y + waist - 16, width, height: 32 });

export function rename(view: View, one: Placed): Promise<void> {
  const placeholder = title({ ...one.node, name: undefined });
  const typed = typeOver(headOf(view, one), one.node.name ?? "", "name", { placeholder });
  return retype("Rename a node", one.address, typed, (node, text) => (text ? (node.name = text) : delete node.name));
}

export function typeCondition(view: View, one: Placed): Promise<void> {
  const typed = typeOver(headOf(view, one), one.node.when ?? "", "condition", { placeholder: "true" });
  return retype("Set a condition", one.address, typed, (node, text) => (node.when = text || "true"));
}

/** A guard that is a node of its own is selected instead. */
export async function typeGuard(view: View, one: Placed): Promise<void> {
  const when = plainGuard(one.node);
  if (one.node.guard && when === undefined) return void (store.selection = [[...one.address, "guard"]]);
  const box = view.port.toClient({ ...one, y: when ? one.y : one.y - 22, height: 22 });
  await retype("Set a guard", one.address, typeOver(box, when ?? "", "condition"), (node, text) =>
    text ? (node.guard = newNode("condition", { ...node.guard, when: text })) : delete node.guard,
  );
}

/** The text comes first, so that no key is lost while the server adds the node. */
export async function addCondition(view: View, spot?: Spot): Promise<void> {
  const [add, near] = [adder(spot), (spot && view.find(spot.address)) ?? view.current() ?? view.nodes[0]];
  view.port.reveal(near);
  const { x, y, height } = view.port.toClient(near);
  const when = await typeOver({ x, y: y + height + 4, ...FIELD }, "", "condition", { placeholder: "true" });
  if (when !== undefined) await add([newNode("condition", { when: when || "true" })]);
}

/** With no text, the note goes. */
export function putNote(holder: Pick<Node, "notes">, id: string, text: string): void {
  const notes = Object.entries({ ...holder.notes, [id]: text }).filter(([, words]) => words);
  if (notes.length) holder.notes = Object.fromEntries(notes);
  else delete holder.notes;
}

/** Types the note with that id of the node or the behaviour at an address, or a new one. */
export function typeNote(view: View, address: Address, id: string = crypto.randomUUID().slice(0, 8)): Promise<void> {
  const [one, old] = [view.find(address), at<Node>(store.behaviour, address)?.notes?.[id] ?? ""];
  const box = one ? { x: one.x + 8, y: one.y + one.height + 4, width: FIELD.width, height: 48 } : around(centre(view.port.visible()), FIELD);
  const typed = typeOver(view.port.toClient(box), old, "note", { placeholder: "A note" });
  return retype(old ? "Edit a note" : "Add a note", address, typed, (holder, text) => putNote(holder, id, text));
}
