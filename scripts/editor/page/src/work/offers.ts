// The drafts of closed tabs. A tab takes them over as it loads, and later when the user asks for one.
import { toast } from "../dialogs";
import { store } from "../store";
import type { Behaviour } from "../types";
import { Doc } from "./document";
import { assume, fetchDraft, type Heading, sync } from "./drafts";
import { put } from "./outbox";
import { formerTab, openTabs, tab } from "./presence";

/** Oldest first. */
export let offers: Heading[] = [];

export async function findOffers(): Promise<void> {
  const all = await sync();
  const isOpen = await openTabs();
  offers = all.filter((draft) => !isOpen(draft)).sort((a, b) => a.time - b.time);
  store.emit("status");
}

/** Gives nothing if another tab was quicker. */
async function claim({ id, tab: owner }: Heading) {
  offers = offers.filter((offer) => offer.id !== id);
  const draft = await fetchDraft(id);
  return draft && draft.tab === owner && !(await put({ ...draft, tab }, owner)) ? { ...draft, tab } : undefined;
}

/** Makes a closed tab's draft this tab's. Gives its document, if it is of a behaviour. */
export async function take(offer: Heading): Promise<Doc<Behaviour> | undefined> {
  const { modelDoc } = store;
  if (offer.model && modelDoc.dirty) return void toast("The game model has unsaved changes in this tab too (save them first, or open a new tab)", "error");
  const draft = await claim(offer);
  const doc = draft && !draft.model ? new Doc(draft.value as Behaviour) : undefined;
  if (draft && doc) {
    assume(doc, draft);
    store.docs.push(doc);
  } else if (draft) {
    const file = { value: modelDoc.value, version: modelDoc.version ?? "" };
    assume(modelDoc, draft);
    modelDoc.reconcile(file);
    store.history.forget(modelDoc);
    store.emit("model");
  }
  store.emit("view", "status");
  return doc;
}

export async function decline(offer: Heading): Promise<void> {
  const { id, time } = offer;
  await put({ id, time }, offer.tab);
  await findOffers();
}

/** A tab that was reloaded goes on with its own drafts. Any other takes all those of behaviours, and the last of the game model. */
export async function takeOffers(): Promise<void> {
  await findOffers();
  const own = offers.filter((offer) => offer.tab === formerTab);
  const wanted = own.length ? own : offers;
  const model = wanted.findLast((offer) => offer.model);
  for (const offer of wanted) if (!offer.model || offer === model) await take(offer);
}
