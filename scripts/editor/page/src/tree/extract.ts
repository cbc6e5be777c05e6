// Moves a subtree into a new behaviour, which the tree then uses. Both stay unsaved, and one undo takes both back.
import { api } from "../api";
import { ask, refuse, toast } from "../app";
import { store } from "../store";
import type { Address, Behaviour } from "../types";
import { inTurn } from "../work/disk";
import { Doc } from "../work/document";
import { nodeAt, tracked } from "./selection";

interface Answer {
  behaviour: Behaviour;
  extracted: Behaviour;
  notes: string[];
}

function apply(name: string, address: Address, { behaviour, extracted }: Answer): void {
  const doc = new Doc(extracted);
  const list = (listed: boolean) => {
    // Once it is saved it is the library's, which undoing an edit of another behaviour leaves alone.
    if (doc.name === undefined) store.docs = [...(listed ? [doc] : []), ...store.docs.filter((other) => other !== doc)];
    store.emit("view", "status");
  };
  list(true);
  store.replace(`Extract ${name}`, behaviour, { level: store.level, selection: [address] });
  const step = store.history.done[store.history.done.length - 1];
  const host = { ...step };
  step.undo = () => (host.undo(), list(false));
  step.redo = () => (list(true), host.redo());
}

export async function extract(address: Address): Promise<void> {
  const target = tracked([address]);
  const name = await ask("Name of the new behaviour", nodeAt(address)?.name ?? "");
  if (!name) return;
  await inTurn(async () => {
    const [{ behaviour }, now] = [store, target().at(0)];
    const answer = now && (await api.call<Answer>("trees.extract", { behaviour, address: now, name }));
    if (!answer || store.behaviour !== behaviour) throw new Error("The behaviour changed while the subtree was being extracted (try again)");
    apply(name, now, answer);
    toast([`${name} is a new behaviour, and is saved with this one.`, ...answer.notes].join("\n"));
  }).catch(refuse);
}
