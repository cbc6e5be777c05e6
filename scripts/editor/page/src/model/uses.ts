// What uses the entries of the game model.
import { api, messageOf } from "../api";
import { showPanel } from "../app";
import { type Child, fill, h } from "../dom";
import { box } from "../inspector/form";
import { store } from "../store";
import type { Address } from "../types";
import type { Kind } from "./kinds";

interface Use {
  behaviour?: string;
  action?: string;
  part: string;
  path: string;
}

/** By kind and name. */
let counts: Partial<Record<string, Record<string, number>>> | undefined;
let counted = () => {};

/** How many places use an entry; nothing until that is known. */
export function countOf({ id }: Kind, name: string): number | undefined {
  const ofKind = counts?.[id] ?? {};
  return counts && (Object.hasOwn(ofKind, name) ? ofKind[name] : 0);
}

/** Sets the one listener that hears when the counts change. */
export function onCounted(listener: () => void): void {
  counted = listener;
}

async function visit(name: string, path: string): Promise<void> {
  const unsaved = store.docs.find((doc) => doc.name === undefined && doc.value.name === name);
  if (unsaved && !store.library.behaviours.some((saved) => saved.name === name)) store.show(unsaved);
  else await store.open(name);
  const { behaviour } = store;
  showPanel("canvas");
  const address = await api.call<Address>("declarations.locate", { behaviour, path });
  if (store.behaviour === behaviour) store.reveal(address);
}

/** A link to each place that uses an entry. */
export function usesOf(kind: Kind, name: string, showAction: (name: string) => void): HTMLElement {
  const element = box("model-uses", h("span", { class: "muted" }, "Looking for its uses…"));
  Object.assign(element, { role: "group", ariaLabel: "Uses" });
  const link = ({ behaviour, action, path }: Use): Child => {
    if (action) return h("button", { onclick: () => showAction(action) }, `the code of ${action}`);
    if (!behaviour) return h("code", {}, path);
    return h("button", { onclick: () => visit(behaviour, path) }, path ? `${behaviour}: ${path.replace("-->", "→")}` : behaviour);
  };
  const show = (answer: { counts: typeof counts; uses: Use[] }) => {
    const changed = JSON.stringify(counts) !== JSON.stringify(answer.counts);
    counts = answer.counts;
    const total = countOf(kind, name) ?? 0;
    const more = total - answer.uses.length;
    fill(element, h("span", { class: "muted" }, total > 1 ? `${total} places use it:` : total ? "One place uses it:" : "Nothing uses it."), answer.uses.map(link), more > 0 && `and ${more} more`);
    if (changed) counted();
  };
  const fail = (error: unknown) => fill(element, h("span", { class: "muted" }, `Its uses are not known: ${messageOf(error)}`));
  api.call<Parameters<typeof show>[0]>("declarations.uses", { kind: kind.id, name }).then(show, fail);
  return element;
}
