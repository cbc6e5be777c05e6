// The code of a declaration: an editor with a tab for each target, and names to insert.
import { HighlightStyle, StreamLanguage, type StreamParser, syntaxHighlighting } from "@codemirror/language";
import { c, csharp, java } from "@codemirror/legacy-modes/mode/clike";
import { javascript } from "@codemirror/legacy-modes/mode/javascript";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { python } from "@codemirror/legacy-modes/mode/python";
import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";
import { api } from "../api";
import { fill, h } from "../dom";
import type { Cursor } from "../inspector/cursor";
import { box, type Content, onRedraw, quietly, select } from "../inspector/form";
import { store } from "../store";
import type { Actuator, Bodies } from "../types";

const MODES: Record<string, StreamParser<unknown>> = {
  ...{ c, csharp, java, javascript, lua, python },
  ...{ sbtournament: java, pogamut: java, world: lua, gdscript: python },
};

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--adapt)" },
  { tag: tags.string, color: "var(--active)" },
  { tag: [tags.number, tags.bool, tags.atom], color: "var(--warning)" },
  { tag: tags.typeName, color: "var(--match)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

/** The target last chosen, which stays from one declaration to the next. */
let chosen: string | undefined;
/** The editor that names are inserted into. */
let current: EditorView | undefined;

let generators: Promise<string[]> | undefined;
store.on("library", () => (generators = undefined));

/** The targets that have code anywhere in the game model, and the one that is showing. */
function targets(): { all: string[]; target: string } {
  const { sensors, actuators, actions, preambles } = store.model;
  const maps = [preambles, ...[...sensors, ...actuators, ...actions].map(({ bodies }) => bodies), ...actions.map(({ halts }) => halts)];
  const used = [...new Set(maps.flatMap((bodies) => Object.keys(bodies)))].sort();
  const target = (chosen ??= used[0] ?? "lua");
  return { all: [...new Set([...used, target])].sort(), target };
}

function editor(label: string, bodies: Cursor<Bodies>, target: string): EditorView {
  const mode = MODES[target];
  const view: EditorView = new EditorView({
    doc: bodies.value[target] ?? "",
    extensions: [
      minimalSetup,
      lineNumbers(),
      EditorState.tabSize.of(4),
      EditorView.lineWrapping,
      syntaxHighlighting(colours),
      mode ? StreamLanguage.define(mode) : [],
      placeholder(`No code for ${target}`),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.domEventHandlers({ focus: () => void (current = view) }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) quietly(() => bodies.set(target, state.doc.toString() || undefined, true));
      }),
    ],
  });
  onRedraw(() => view.destroy());
  return view;
}

/** Buttons that insert a declaration's code for the target, or else its name. */
function palette(title: string, entries: Actuator[], target: string): Content {
  const button = ({ name, description, bodies }: Actuator) => {
    const insert = () => {
      current?.dispatch(current.state.replaceSelection(bodies[target] ?? name));
      current?.focus();
    };
    return h("button", { class: "quiet", title: description, "aria-label": `Insert ${name}`, onclick: insert }, name);
  };
  const list = h("div", { class: "model-names" }, entries.map(button));
  const filter = h("input", { type: "search", placeholder: title, "aria-label": `Find in ${title.toLowerCase()}` });
  filter.addEventListener("input", () => {
    fill(list, entries.filter(({ name }) => name.toLowerCase().includes(filter.value.toLowerCase())).map(button));
  });
  return entries.length > 0 && box("model-palette", filter, list);
}

/** Offers the generators, and the repository's world, that have no tab yet. */
function targetAdder(shown: string[], choose: (name?: string) => void): HTMLElement {
  const adder = select<string>("Add target", undefined, [["", "Add target…"]], choose);
  generators ??= api.call<string[]>("model.targets");
  void generators.then(
    (names) => adder.append(...[...names, "world"].filter((name) => !shown.includes(name)).map((name) => new Option(name))),
    () => (generators = undefined),
  );
  return adder;
}

/** An editor for each piece of code, by its label. The first is the main one. */
export function code(pieces: Record<string, Cursor<Bodies>>, redraw: () => void): HTMLElement {
  const { all, target } = targets();
  const choose = (name?: string) => {
    chosen = name;
    redraw();
  };
  const tab = (name: string) => h("button", { role: "tab", "aria-selected": name === target, onclick: () => choose(name) }, name);
  const editors = Object.entries(pieces).map(([label, bodies]) => ({ label, view: editor(label, bodies, target) }));
  current = editors[0]?.view;
  return box(
    "model-code",
    box(
      "model-editors",
      box(
        "row",
        h("div", { class: "tabs", role: "tablist", "aria-label": "Targets" }, all.map(tab)),
        targetAdder(all, choose),
      ),
      ...editors.flatMap(({ label, view }, index) => [index > 0 && h("span", { class: "muted" }, label), view.dom]),
    ),
    box(
      "model-palettes",
      store.model.sensors.length + store.model.actuators.length > 0 && h("span", { class: "muted" }, "Click to insert"),
      palette("Sensors", store.model.sensors, target),
      palette("Actuators", store.model.actuators, target),
    ),
  );
}
