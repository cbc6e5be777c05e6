import { ownTools } from "./canvas";
import { progress } from "./busy";
import { commands, type Command } from "./commands";
import { h } from "./dom";
import { focusDrawing } from "./focus";
import { iconButton, type Icon } from "./icons";
import { breadcrumbs } from "./stage";
import { store } from "./store";
import { visit } from "./visits";

function button(icon: Icon, { title, keys, scope, run }: Command): HTMLButtonElement {
  const press = () => (scope === "canvas" && focusDrawing(), run());
  return Object.assign(iconButton(icon, title, press), { title: `${title} (${keys[0]})` });
}

const undo = button("undo", commands.undo);
const redo = button("redo", commands.redo);
const [copy, remove] = [button("copy", commands.copy), button("remove", commands.remove)];
const [back, forward] = [button("back", commands.back), button("forward", commands.forward)];
const status = h("span", { class: "save-status" });

export const travelTools = h("div", { class: "row travel" }, h("strong", { class: "brand" }, "Boceto"), back, forward);

export const topTools = h(
  "div",
  { class: "row top-tools" },
  progress,
  undo,
  redo,
  button("left", commands.library),
  button("right", commands.side),
  button("theme", commands.theme),
  button("help", commands.help),
  status,
  h("button", { class: "primary", title: "Save (Ctrl+S)", onclick: commands.save.run }, "Save"),
);

export const canvasTools = h(
  "div",
  { class: "toolbar", hidden: true },
  breadcrumbs,
  ownTools,
  [copy, button("paste", commands.paste), remove, h("span", { class: "divider" })],
  button("minus", commands.zoomOut),
  button("plus", commands.zoomIn),
  button("fit", commands.fit),
  button("export", commands.exportSvg),
);

store.on("selection", () => (copy.disabled = remove.disabled = !store.selection.length));
store.on(["status", "library"], () => ([back.disabled, forward.disabled] = [!visit(-1), !visit(1)]));
store.on("status", () => {
  const { history, doc, modelDoc, dirty } = store;
  for (const [control, verb, step] of [[undo, "Undo", history.done.at(-1)], [redo, "Redo", history.undone.at(-1)]] as const) {
    control.disabled = !step;
    control.title = step ? `${verb}: ${step.label}` : verb;
  }
  const state = doc?.conflict || modelDoc.conflict ? "conflict" : dirty ? "unsaved" : "saved";
  status.dataset.state = state;
  status.textContent = { conflict: "In conflict", unsaved: "Unsaved changes", saved: "Saved" }[state];
  canvasTools.hidden = !doc;
  document.title = `${dirty ? "• " : ""}${doc?.value.name ?? store.library.name ?? "Welcome"} – Boceto`;
});
