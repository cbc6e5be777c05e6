// Back and forward through the behaviours that this tab has opened.
import { isTyping } from "./dom";
import { focusDrawing } from "./focus";
import { store } from "./store";
import type { Address, Behaviour } from "./types";
import type { Doc } from "./work/document";

interface Visit {
  doc: Doc<Behaviour>;
  place: { level: Address; selection: Address[] };
}

const visits: Visit[] = [];
let now = -1;
/** The visit that is being returned to. */
let wanted: Visit | undefined;

/** What the library calls it by now, if it is still there. */
function nameOf({ doc }: Visit): string | undefined {
  const names = doc.name === undefined ? [] : [doc.name, store.renamed.get(doc.name)];
  return names.find((name) => store.library.behaviours.some((listed) => listed.name === name));
}

const isDraft = ({ doc }: Visit) => doc.dirty && store.docs.includes(doc);

/** The nearest visit in that direction to something else that has not been deleted or discarded. */
export function visit(step: 1 | -1): Visit | undefined {
  const from = store.doc || step > 0 ? now + step : now;
  const ahead = step > 0 ? visits.slice(from) : visits.slice(0, from + 1).reverse();
  return ahead.find((one) => one.doc !== store.doc && (isDraft(one) || (nameOf(one) ?? store.name) !== store.name));
}

export async function travel(step: 1 | -1): Promise<void> {
  const target = visit(step);
  if (!target) return;
  const [name, { place }] = [nameOf(target), target];
  wanted = target;
  try {
    if (isDraft(target)) store.show(target.doc);
    else if (name) await store.open(name);
  } finally {
    wanted = undefined;
  }
  if (visits[now] === target) store.show(store.doc, place);
}

function arrive(): void {
  const { doc, level, selection } = store;
  if (!doc) return;
  if (doc !== visits[now]?.doc) {
    if (wanted && (wanted.doc === doc || nameOf(wanted) === doc.name)) now = visits.indexOf(Object.assign(wanted, { doc }));
    else visits.splice(++now, Infinity, { doc, place: { level, selection } });
    // A run that is being followed opens behaviours too, and its controls keep the keys.
    if (!isTyping(document.activeElement) && !document.activeElement?.closest(".bottom")) focusDrawing();
  }
  visits[now].place = { level, selection };
}

store.on(["behaviour", "selection"], arrive);
