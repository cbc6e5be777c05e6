// The middle of the page: breadcrumbs, and the canvas that suits the open level.
import { canvasKinds, showPanel, type Canvas, type CanvasKind } from "./app";
import { fill, h, isTyping } from "./dom";
import { focusDrawing } from "./focus";
import { welcome } from "./library/welcome";
import { at, levelsTo, store } from "./store";
import type { Holder } from "./types";

export const stage = h("div", { class: "stage" }, welcome);
export const breadcrumbs = h("nav", { class: "breadcrumbs", "aria-label": "Breadcrumbs" });
export let canvas: Canvas | undefined;
let mounted: CanvasKind | undefined;

function kindWanted(): CanvasKind | undefined {
  const { holder } = store;
  return holder && canvasKinds.find((kind) => kind.accepts(holder));
}

function remount(): void {
  // The keys go on working after a change of level, and work at once in a new behaviour.
  const focused = document.activeElement;
  const takesFocus = focused === document.body || focused?.closest("#panel-canvas") || store.name === undefined;
  canvas?.unmount();
  mounted = kindWanted();
  const element = h("div", { class: "canvas" });
  fill(stage, mounted ? element : welcome);
  canvas = mounted?.mount(element);
  if (takesFocus && !isTyping(focused)) focusDrawing();
}

function drawBreadcrumbs(): void {
  const levels = levelsTo(store.behaviour, store.level);
  fill(
    breadcrumbs,
    levels.map((level, index) =>
      h(
        "button",
        { "aria-current": index === levels.length - 1, onclick: () => (store.level = level) },
        at<Holder>(store.behaviour, level)?.name ?? "Unnamed",
      ),
    ),
  );
}

store.on("level", () => {
  if (store.behaviour) showPanel("canvas");
  remount();
  drawBreadcrumbs();
});
store.on("behaviour", () => {
  if (kindWanted() !== mounted) remount();
  drawBreadcrumbs();
});
