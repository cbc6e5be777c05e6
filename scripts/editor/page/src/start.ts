// Loads the repository, and returns to what was open.
import { store } from "./store";
import { checkOpen } from "./work/disk";
import { draftId, restoreDrafts } from "./work/drafts";
import { watch } from "./work/notices";

async function reopen(key: string): Promise<void> {
  const last = JSON.parse(sessionStorage.getItem(key) ?? "{}") as { name?: string; draft?: string };
  const listed = store.library.behaviours.some(({ name }) => name === last.name);
  const name = listed ? last.name : store.library.initial;
  const draft = store.docs.find((doc) => draftId(doc) === last.draft) ?? (name ? undefined : store.docs.at(-1));
  store.on("status", () => {
    sessionStorage.setItem(key, JSON.stringify({ name: store.name, draft: store.doc && draftId(store.doc) }));
  });
  if (draft) store.show(draft);
  else if (name) await store.open(name);
  await checkOpen();
}

export async function start(): Promise<void> {
  await store.refresh();
  watch();
  if (store.library.name === undefined) return;
  await restoreDrafts();
  await reopen(`boceto.open:${store.library.path}`);
}
