// Loads the repository, and returns to what was open.
import { store } from "./store";
import { checkFiles, refresh } from "./work/disk";
import { keepDrafts } from "./work/drafts";
import { look, watch } from "./work/notices";
import { takeOffers } from "./work/offers";
import { receive } from "./work/outbox";
import { forgetTyping, resumeTyping } from "./work/typing";

async function reopen(key: string): Promise<void> {
  const last = JSON.parse(sessionStorage.getItem(key) ?? "{}") as { name?: string; draft?: string };
  const listed = store.library.behaviours.some(({ name }) => name === last.name);
  const name = listed ? last.name : store.library.initial;
  const draft = store.docs.find((doc) => doc.id === last.draft) ?? (name ? undefined : store.docs.at(-1));
  store.on("status", () => {
    sessionStorage.setItem(key, JSON.stringify({ name: store.name, draft: store.doc?.id }));
  });
  if (draft) store.show(draft);
  else if (name) await store.open(name);
  await checkFiles();
}

export async function start(): Promise<void> {
  receive();
  // If the address is out of date, the notice offers to reconnect.
  await refresh().catch(async (error: unknown) => {
    await look();
    throw error;
  });
  watch();
  if (store.library.name === undefined) return;
  keepDrafts();
  await takeOffers();
  await reopen(`boceto.open:${store.library.path}`);
  resumeTyping();
  forgetTyping();
  store.on("behaviour", forgetTyping);
}
