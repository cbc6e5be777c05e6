// A condition, as eCo's rows and as text. The text is what is stored; the server reads the rows from it.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { api, messageOf } from "../api";
import { h } from "../dom";
import { comparators } from "../schema";
import { store } from "../store";
import { completion, type Name } from "./completion";
import { box, button, form, input, onRedraw, quietly, select } from "./form";

interface Row {
  join: "and" | "or";
  left: string;
  comparator: string;
  right: string;
}

const SIGNS: Record<string, string> = { "==": "=", "~=": "≠", "<=": "≤", ">=": "≥" };
const COMPARATORS = comparators.map((comparator) => [comparator, SIGNS[comparator] ?? comparator] as const);
const START: Record<string, [comparator: string, right: string]> = {
  boolean: ["==", "true"],
  number: [">", "0"],
  symbol: ["==", "''"],
  handle: ["~=", "0"],
};
const PAUSE_MS = 150;

const isTruth = ({ comparator, right }: Row) => comparator === "==" && (right === "true" || right === "false");

function spell(rows: Row[]): string {
  const term = (row: Row) => {
    if (!isTruth(row)) return `${row.left} ${row.comparator} ${row.right}`;
    return row.right === "true" ? row.left : `not ${row.left}`;
  };
  return rows.map((row, index) => (index > 0 ? `${row.join} ` : "") + term(row)).join(" ");
}

function startRow({ text, type }: Name, join: Row["join"]): Row {
  const [comparator, right] = START[type] ?? ["==", "0"];
  return { join, left: text, comparator, right };
}

class ConditionEditor {
  readonly element: HTMLElement;
  private readonly view: EditorView;
  private readonly problem = h("p", { class: "form-problem", role: "status" });
  private readonly list = h("fieldset", { class: "condition-rows" });
  private drawRows?: () => void;
  private rows: Row[] = [];
  /** The text that the rows were read from, or wrote. */
  private rowsText?: string;
  private names: Name[] = [];
  private keywords: string[] = [];
  private timer?: number;
  private closed = false;

  constructor(
    private readonly label: string,
    private stored: string,
    private readonly set: (text?: string) => void,
  ) {
    const enter = () => {
      this.commit();
      return true;
    };
    this.view = new EditorView({
      doc: stored,
      extensions: [
        history(),
        completion(() => this.names, () => this.keywords),
        keymap.of([{ key: "Enter", run: enter }, ...defaultKeymap, ...historyKeymap]),
        placeholder("always"),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.domEventHandlers({ blur: () => !enter() }),
        EditorView.updateListener.of(({ docChanged }) => {
          if (!docChanged) return;
          clearTimeout(this.timer);
          this.timer = window.setTimeout(() => void this.read(), PAUSE_MS);
        }),
      ],
    });
    this.element = box("condition", this.view.dom, this.problem, this.list);
    onRedraw(() => {
      this.closed = true;
      clearTimeout(this.timer);
      this.view.destroy();
    });
    void this.read();
  }

  private get text(): string {
    return this.view.state.doc.toString().trim();
  }

  private commit(): void {
    if (this.closed || this.text === this.stored) return;
    this.stored = this.text;
    quietly(() => this.set(this.text || undefined), this.element);
  }

  private async read(): Promise<void> {
    const params = { text: this.text, variables: store.behaviour?.variables, constants: store.behaviour?.constants };
    const [reading, names, keywords] = await Promise.all([
      api.call<{ rows?: Row[]; problem?: string }>("conditions.read", params),
      this.drawRows ? this.names : api.call<Name[]>("conditions.names", params),
      this.drawRows ? this.keywords : api.call<string[]>("conditions.keywords", {}),
    ]).catch((error: unknown) => [{ rows: undefined, problem: messageOf(error) }, this.names, this.keywords] as const);
    if (this.closed || params.text !== this.text) return;
    this.names = names;
    this.keywords = keywords;
    this.problem.textContent = reading.problem ?? "";
    this.view.contentDOM.ariaInvalid = String(!!reading.problem);
    // Rows that no longer say what the text says must not overwrite it, unless they are being mended.
    this.list.disabled = !reading.rows && params.text !== spell(this.rows);
    if (!reading.rows) return;
    this.rowsText = params.text;
    if (!reading.problem) this.commit();
    if (this.drawRows && spell(reading.rows) === spell(this.rows)) return;
    this.rows = reading.rows;
    if (this.drawRows) this.drawRows();
    else this.drawRows = form(this.list, () => this.buildRows());
  }

  /** Makes a change to the rows, and writes the text from them. */
  private change(edit: () => void): void {
    // Rows that have yet to catch up with what was typed would write over it.
    if (this.text !== this.rowsText) return this.drawRows?.();
    edit();
    this.rowsText = spell(this.rows);
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: spell(this.rows) } });
    this.commit();
    this.drawRows?.();
  }

  private buildRows(): HTMLElement[] {
    const [first] = this.names;
    const add = () => {
      if (first) this.change(() => this.rows.push(startRow(first, "and")));
    };
    return [
      ...this.rows.map((row, index) => this.buildRow(row, index)),
      button("Add row", add, `Add row to ${this.label.toLowerCase()}`),
    ];
  }

  private buildRow(row: Row, index: number): HTMLElement {
    const number = String(index + 1);
    const setter = (key: keyof Row) => (value?: string) => {
      if (value) this.change(() => Object.assign(row, { [key]: value }));
    };
    const typeOf = (left?: string) => this.names.find(({ text }) => text === left);
    const choose = (left?: string) => {
      const name = typeOf(left);
      if (name && name.type !== typeOf(row.left)?.type) this.change(() => Object.assign(row, startRow(name, row.join)));
      else setter("left")(left);
    };
    const remove = () => this.change(() => this.rows.splice(index, 1));
    const truth = isTruth(row);
    return box(
      "condition-row",
      index > 0 ? select(`Join ${number}`, ["and", "or"], row.join, setter("join")) : h("span", {}, "if"),
      select(`Sensor ${number}`, this.names.map(({ text }) => text), row.left, choose),
      truth ? h("span", {}, "is") : select(`Comparator ${number}`, COMPARATORS, row.comparator, setter("comparator")),
      truth
        ? select(`Value ${number}`, ["true", "false"], row.right, setter("right"))
        : input(`Value ${number}`, row.right, setter("right")),
      button("×", remove, `Remove row ${number}`),
    );
  }
}

export function condition(label: string, text: string | undefined, set: (text?: string) => void): HTMLElement {
  return new ConditionEditor(label, text ?? "", set).element;
}
