import { showPanel, type Panel } from "./app";
import { toasts } from "./dialogs";
import { h } from "./dom";
import { library } from "./library/index";
import { splitter } from "./splitter";
import { stage } from "./stage";
import { tabs } from "./tabs";
import { canvasTools, topTools } from "./toolbars";
import { notices } from "./work/notices";

const drawing: Panel = {
  id: "canvas",
  title: "Drawing",
  mount: (element) => element.append(canvasTools, stage),
};

/** Details are tabs at the top of the side, with the side panels beneath. Bottom panels are tabs under the canvas, and a page takes the canvas's place. */
export function layOut(panels: Record<"page" | "details" | "side" | "bottom", Panel[]>): void {
  const pages = tabs("Views", [drawing, ...panels.page], false);
  const bottom = tabs("Tools", panels.bottom, true);
  const details = tabs("Details", panels.details, false);
  const side = panels.side.map((panel) => ({ panel, body: h("div", { id: `panel-${panel.id}`, class: "panel" }) }));
  document.body.append(
    h("header", { class: "top" }, h("strong", { class: "brand" }, "Boceto"), pages.list, topTools),
    notices,
    library,
    h("main", { class: "pages" }, pages.bodies),
    h(
      "aside",
      { class: "side" },
      splitter("Resize the side", "--side-width", "x"),
      h("section", { class: "details", "aria-label": "Inspector" }, details.list, details.bodies),
      side.map(({ panel, body }) =>
        h(
          "section",
          { "aria-label": panel.title },
          splitter("Resize the lower side", "--lower-height", "y"),
          h("h2", {}, panel.title, h("span", { id: `badge-${panel.id}`, class: "badge" })),
          body,
        ),
      ),
    ),
    h("section", { class: "bottom", "aria-label": "Tools" }, splitter("Resize the bottom", "--bottom-height", "y"), bottom.list, bottom.bodies),
    toasts,
  );
  pages.mount();
  details.mount();
  bottom.mount();
  for (const { panel, body } of side) panel.mount(body);
  showPanel("canvas");
  showPanel("inspector");
}
