// Code in the language of a target: an editor for it, and its colours.
import { StreamLanguage, type StreamParser, syntaxHighlighting } from "@codemirror/language";
import { c, cpp, csharp, java } from "@codemirror/legacy-modes/mode/clike";
import { go } from "@codemirror/legacy-modes/mode/go";
import { javascript } from "@codemirror/legacy-modes/mode/javascript";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { python } from "@codemirror/legacy-modes/mode/python";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";
import "./code-editor.css";
import { type Child, h } from "./dom";

/** By target, and by a file's extension. */
const MODES = new Map<string, StreamParser<unknown>>(
  Object.entries({
    ...{ c, cpp, csharp, go, java, javascript, lua, python, rust, rs: rust, hpp: cpp },
    ...{ sbtournament: java, pogamut: java, world: lua, gdscript: python },
    ...{ h: c, cs: csharp, js: javascript, mjs: javascript, ts: javascript, py: python, gd: python },
  }),
);

const colours = tagHighlighter([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.string, class: "code-string" },
  { tag: [tags.number, tags.bool, tags.atom], class: "code-literal" },
  { tag: tags.typeName, class: "code-type" },
  { tag: tags.comment, class: "code-comment" },
]);

/** In characters. Colouring more would hold the page up. */
const COLOUR_LIMIT = 100_000;

/** The text of a file, coloured as its extension says. */
export function coloured(path: string, text: string): Child {
  const mode = MODES.get(path.split(".").at(-1) ?? "");
  if (!mode || text.length > COLOUR_LIMIT) return text;
  const pieces: Child[] = [];
  const put = (piece: string, classes: string) => pieces.push(classes ? h("span", { class: classes }, piece) : piece);
  highlightCode(text, StreamLanguage.define(mode).parser.parse(text), colours, put, () => pieces.push("\n"));
  return pieces;
}

const theme = EditorView.theme({
  ".cm-gutters": { border: "0", backgroundColor: "var(--surface-2)", color: "var(--muted)" },
  ".cm-line": { paddingLeft: "calc(6px + 4ch)", textIndent: "-4ch" }, // What wraps hangs under its line.
  ".cm-placeholder": { textIndent: "0" },
  ".cm-cursor": { borderLeftColor: "var(--text)" },
  ".cm-selectionBackground": { background: "var(--accent-soft) !important" },
});

export function codeEditor(label: string, target: string, doc: string, changed: (text: string) => void, ...more: Extension[]): EditorView {
  const mode = MODES.get(target);
  return new EditorView({
    doc,
    extensions: [
      minimalSetup,
      theme,
      lineNumbers(),
      EditorState.tabSize.of(4),
      EditorView.lineWrapping,
      syntaxHighlighting(colours),
      mode ? StreamLanguage.define(mode) : [],
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) changed(state.doc.toString());
      }),
      more,
    ],
  });
}
