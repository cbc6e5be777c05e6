import { showPanel, type Panel } from "./app";
import { toasts } from "./dialogs";
import { h } from "./dom";
import { library } from "./library/index";
import { splitter } from "./splitter";
import { stage } from "./stage";
import { tabs } from "./tabs";
import { canvasTools, topTools, travelTools } from "./toolbars";
import { notices } from "./work/notices";

const drawing: Panel = {
  id: "canvas",
  title: "Drawing",
  mount: (element) => element.append(canvasTools, stage),
};

/** Details are tabs at the top of the side, with the strip beneath. Bottom panels are tabs under the canvas, and a page takes the canvas's place. */
export function layOut(panels: Record<"page" | "details" | "bottom", Panel[]> & { strip: Panel }): void {
  const pages = tabs("Views", [drawing, ...panels.page], false);
  const bottom = tabs("Tools", panels.bottom, true);
  const details = tabs("Details", panels.details, false);
  const strip = h("section", { id: `panel-${panels.strip.id}`, class: "strip", "aria-label": panels.strip.title });
  document.body.append(
    h("header", { class: "top" }, travelTools, pages.list, topTools),
    notices,
    library,
    h("main", { class: "pages" }, pages.bodies),
    h(
      "aside",
      { class: "side" },
      splitter("Resize the side", "--side-width", "x"),
      h("section", { class: "details", "aria-label": "Inspector" }, details.list, details.bodies),
      strip,
    ),
    h("section", { class: "bottom", "aria-label": "Tools" }, splitter("Resize the bottom", "--bottom-height", "y"), bottom.list, bottom.bodies),
    toasts,
  );
  pages.mount();
  details.mount();
  bottom.mount();
  panels.strip.mount(strip);
  showPanel("canvas");
  showPanel("inspector");
}
