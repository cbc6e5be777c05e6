// The text of one behaviour, kept in step with its drawing.
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { api, messageOf } from "../api";
import { codeEditor } from "../code-editor";
import { latest } from "../latest";
import { equal, store } from "../store";
import type { Behaviour } from "../types";
import { inTurn } from "../work/disk";
import type { Doc } from "../work/document";
import { choosing, colouring, diagnostic, type Fault, outline, type Token } from "./language";
import { difference, partOn, type Span, spanOf } from "./places";
import { keepUnread, unreadOf } from "./unread";

const PAUSE_MS = 400;

/** Marks what the sheet does itself, as against what the user does. */
const own = Annotation.define<true>();

export class Sheet {
  readonly view: EditorView;
  faults: Fault[] = [];
  /** Whether text that is not in the drawing would go with the page. */
  atRisk = false;
  private spans: Span[] = [];
  /** The behaviour that the text last stood for. */
  private shown?: Behaviour;
  /** What that was when the typing began. Each pause is read over it, so a state that is cut and pasted keeps its position. */
  private origin?: Behaviour;
  /** Whether the last reading gave no behaviour. */
  private refused = false;
  private timer?: number;
  private selecting = false;
  private readonly colour: () => void;
  private readonly print: () => void;

  constructor(
    readonly doc: Doc<Behaviour>,
    private readonly changed: () => void,
  ) {
    const unread = unreadOf(doc);
    this.shown = this.origin = unread?.over;
    this.view = codeEditor("Outline", "", unread?.text ?? "", () => undefined, [
      outline,
      EditorView.updateListener.of((update) => this.updated(update)),
      EditorView.domEventHandlers({ blur: () => this.read() }),
    ]);
    this.colour = latest(this.view.scrollDOM, () => this.askColours(), (show) => show(), () => undefined);
    this.print = latest(this.view.dom, () => this.askText(), (show) => show(), (message) => this.tell([{ message }]));
  }

  private get text(): string {
    return this.view.state.doc.toString();
  }

  /** Whether the text has edits that the drawing lacks. */
  get isAhead(): boolean {
    return unreadOf(this.doc) !== undefined;
  }

  /** Whether it has been read, and could not be taken. */
  get isBroken(): boolean {
    return this.isAhead && this.refused;
  }

  /** Whether the drawing has edits that the text lacks. */
  get isBehind(): boolean {
    return !equal(this.shown, this.doc.value);
  }

  /** Catches up with the drawing, unless that would write over what was typed. */
  refresh(): void {
    if (this.isAhead) {
      this.colour();
      this.read();
    } else if (this.shown !== this.doc.value) this.print();
    this.changed();
  }

  /** Gives up the text that the drawing lacks. Undo in the text brings it back. */
  discard(): void {
    clearTimeout(this.timer);
    keepUnread(this.doc, undefined);
    this.shown = undefined;
    this.print();
  }

  /** Tints the lines of the selection. Unless the caret is in use, it goes there. */
  followSelection(): void {
    if (this.isAhead || store.doc !== this.doc) return;
    const { doc } = this.view.state;
    const spans = store.selection.flatMap((address) => spanOf(this.spans, address) ?? []);
    const line = spans.length && !this.selecting && !this.view.hasFocus ? doc.line(Math.min(spans[0].line, doc.lines)) : undefined;
    const caret = line && { selection: { anchor: line.to - line.text.trimStart().length }, scrollIntoView: true };
    this.view.dispatch({ ...caret, effects: choosing(doc, spans), annotations: own.of(true) });
  }

  private followCaret(): void {
    const { doc, selection } = this.view.state;
    const address = partOn(this.spans, doc.lineAt(selection.main.head).number);
    if (!address || this.isAhead || this.isBehind || store.doc !== this.doc) return;
    this.selecting = true;
    if (!address.length) store.selection = [];
    else if (!equal(store.selection, [address])) store.reveal(address);
    this.selecting = false;
    this.followSelection();
  }

  private updated({ docChanged, selectionSet, transactions }: ViewUpdate): void {
    if (transactions.some((transaction) => transaction.annotation(own))) return;
    if (docChanged) {
      this.atRisk = !keepUnread(this.doc, { text: this.text, over: this.shown ?? this.doc.value });
      this.colour();
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.read(), PAUSE_MS);
    } else if (selectionSet) queueMicrotask(() => this.followCaret());
  }

  private async askColours(): Promise<() => void> {
    const { doc } = this.view.state;
    const tokens = await api.files<Token[]>("text.tokens", { text: doc.toString() });
    return () => this.view.state.doc === doc && this.view.dispatch({ effects: colouring(doc, tokens) });
  }

  private async askText(): Promise<() => void> {
    const behaviour = this.doc.value;
    const { text, spans, tokens } = await api.files<{ text: string; spans: Span[]; tokens: Token[] }>("text.print", { behaviour });
    return () => {
      if (this.isAhead) return;
      const isDiscarding = this.shown === undefined && this.text !== "";
      [this.shown, this.origin, this.spans, this.refused] = [behaviour, behaviour, spans, false];
      this.view.dispatch({ changes: difference(this.text, text), annotations: [own.of(true), Transaction.addToHistory.of(isDiscarding)] });
      this.view.dispatch({ effects: colouring(this.view.state.doc, tokens) });
      this.tell([]);
      if (this.view.hasFocus) this.followCaret();
      this.followSelection();
    };
  }

  private tell(faults: Fault[]): void {
    const { state } = this.view;
    this.faults = faults;
    this.view.dispatch(setDiagnostics(state, faults.map((fault) => diagnostic(state.doc, fault))));
    this.changed();
  }

  /** Takes the text into the drawing, in turn with other edits, so that a save that follows has it. */
  private read(): void {
    clearTimeout(this.timer);
    if (!this.isAhead) return;
    void inTurn(async () => {
      while (this.isAhead && !(await this.attempt()));
    }).catch((error: unknown) => {
      this.refused = true;
      this.tell([{ message: messageOf(error) }]);
    });
  }

  /** Gives false if the drawing changed before the answer came. */
  private async attempt(): Promise<boolean> {
    const { text, doc } = this;
    const drawn = doc.value;
    const versions = this.isBehind && this.shown ? { behaviour: this.shown, source: drawn } : { behaviour: this.origin ?? drawn };
    const { behaviour, spans, faults } = await api.call<{ behaviour?: Behaviour; spans?: Span[]; faults: Fault[] }>("text.read", { text, ...versions });
    if (text !== this.text) return true; // the next pause reads it
    if (doc.value !== drawn) return false;
    this.refused = !behaviour;
    if (behaviour) {
      keepUnread(doc, undefined);
      // With no spans, the behaviour has more than the text says, and is printed again.
      [this.shown, this.spans, this.atRisk] = [spans ? behaviour : drawn, spans ?? [], false];
      store.rewrite(doc, "Edit the text", behaviour, "text");
      if (spans) this.shown = doc.value;
      else this.print();
      if (this.view.hasFocus) this.followCaret();
    }
    this.tell(faults);
    return true;
  }
}
