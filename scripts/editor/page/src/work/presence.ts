// Which tabs are open. A tab has a new id each time that it loads, so a duplicate never shares one, and it
// holds a lock of that name until it goes.
const BROWSER = "boceto.browser";
const browser = localStorage.getItem(BROWSER) ?? crypto.randomUUID();
localStorage.setItem(BROWSER, browser);

export const tab = `${browser}/${crypto.randomUUID()}`;

const LAST = "boceto.tab";
/** This tab's id before it was reloaded, or that of the tab of which it is a duplicate. */
export const formerTab = sessionStorage.getItem(LAST);
sessionStorage.setItem(LAST, tab);

const held = new Promise<void>((granted) => void navigator.locks.request(tab, () => (granted(), new Promise(() => undefined))));

/** Gives a test of whether a draft's tab is open. Of another browser's tabs, only the server can say that they are `present`. */
export async function openTabs(): Promise<(draft: { tab?: string; present?: boolean }) => boolean> {
  await held;
  const names = (await navigator.locks.query()).held?.map(({ name }) => name) ?? [];
  return ({ tab, present }) => names.includes(tab ?? "") || (Boolean(present) && !tab?.startsWith(browser));
}
