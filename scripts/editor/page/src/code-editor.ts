// An editor for code in the language of a target.
import { HighlightStyle, StreamLanguage, type StreamParser, syntaxHighlighting } from "@codemirror/language";
import { c, csharp, java } from "@codemirror/legacy-modes/mode/clike";
import { javascript } from "@codemirror/legacy-modes/mode/javascript";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { python } from "@codemirror/legacy-modes/mode/python";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";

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

const theme = EditorView.theme({
  ".cm-gutters": { border: "0", backgroundColor: "var(--surface-2)", color: "var(--muted)" },
  ".cm-cursor": { borderLeftColor: "var(--text)" },
  ".cm-selectionBackground": { background: "var(--accent-soft) !important" },
});

export function codeEditor(label: string, target: string, doc: string, changed: (text: string) => void, ...more: Extension[]): EditorView {
  const mode = MODES[target];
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
