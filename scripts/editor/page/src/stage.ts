// The middle of the page: breadcrumbs, and the canvas that suits the open level.
import { canvasKinds, showPanel, type Canvas, type CanvasKind } from "./app";
import { fill, h } from "./dom";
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
  canvas?.unmount();
  mounted = kindWanted();
  const element = h("div", { class: "canvas" });
  fill(stage, mounted ? element : welcome);
  canvas = mounted?.mount(element);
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
