import { commands, type Command } from "./commands";
import { h } from "./dom";
import { iconButton, type Icon } from "./icons";
import { breadcrumbs } from "./stage";
import { store } from "./store";

function button(icon: Icon, { title, keys, run }: Command): HTMLButtonElement {
  return Object.assign(iconButton(icon, title, run), { title: `${title} (${keys[0]})` });
}

const undo = button("undo", commands.undo);
const redo = button("redo", commands.redo);
const status = h("span", { class: "save-status" });

export const topTools = h(
  "div",
  { class: "row top-tools" },
  undo,
  redo,
  button("theme", commands.theme),
  button("help", commands.help),
  status,
  h("button", { class: "primary", title: "Save (Ctrl+S)", onclick: commands.save.run }, "Save"),
);

export const canvasTools = h(
  "div",
  { class: "toolbar", hidden: true },
  breadcrumbs,
  button("minus", commands.zoomOut),
  button("plus", commands.zoomIn),
  button("fit", commands.fit),
  button("export", commands.exportSvg),
);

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
