// Beside a card that is pointed at or has the focus: what completing the drawing from it would give.
import { fill, h } from "../dom";
import { store } from "../store";
import type { Hit } from "./compare";
import { completedPicture, completion } from "./complete";

const PAUSE_MS = 350;

export const preview = h("figure", { class: "hit-preview", "aria-label": "Preview of Complete", hidden: true });
let timer: ReturnType<typeof setTimeout> | undefined;
let turn = 0;

function hide(): void {
  clearTimeout(timer);
  turn++;
  preview.hidden = true;
}

async function show({ name }: Hit): Promise<void> {
  const mine = turn;
  const drawn = await completedPicture(await completion(store.behaviour, name));
  if (mine !== turn) return;
  fill(preview, h("figcaption", {}, `Completed from ${name}`, h("span", { class: "key key-adapt" }), h("span", { class: "muted" }, "added")), h("div", {}, drawn));
  preview.hidden = false;
}

/** The listeners of a card. If completing fails there is no preview, and the card's dialog says why. */
export function previewing(hit: Hit) {
  function start(): void {
    hide();
    if (store.behaviour && !hit.uses_this) timer = setTimeout(() => show(hit).catch(() => undefined), PAUSE_MS);
  }
  const onfocus = (event: FocusEvent) => (event.target as Element).matches(":focus-visible") && start();
  return { onpointerenter: start, onfocus, onpointerleave: hide, onblur: hide, onpointerdown: hide };
}

export { hide as hidePreview };
store.on("behaviour", hide);
