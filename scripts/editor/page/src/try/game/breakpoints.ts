// The followed agent's states and nodes, each with a dot to break on it, and the bar of all its breakpoints.
import { fill, h } from "../../dom";
import { at, sameAddress, store } from "../../store";
import type { Address, Transition } from "../../types";
import { column, type Place } from "../mode";
import { changes, type Command, type Followed } from "./seen";

const SIGNS: Record<string, string> = { running: "▶", success: "✓", failure: "✕", skipped: "–", halted: "■" };
const PREPOSITIONS = { place: "at", transition: "on", condition: "when" };

export class Breakpoints {
  private run: Followed | undefined;
  private drawn: Place[] = [];
  private readonly changed = { places: changes(), breakpoints: changes() };
  private readonly rows = h("ul", { class: "game-list game-places" });
  private readonly chips = h("div", { class: "game-breakpoints" });
  private readonly text = h("input", { "aria-label": "Break when", placeholder: "Break when…", title: "A condition, a state, or A --> B", required: true });
  private readonly onSelection = h("button", { type: "button", onclick: () => this.add(this.selected()) }, "Break on selection");
  readonly outline = column("States", this.rows);
  readonly bar = h("form", { class: "row game-bar", onsubmit: (event) => this.submit(event) }, this.text, this.onSelection, this.chips);

  constructor(private readonly command: Command) {}

  /** `drawn` are the places of the canvas, if that shows the agent's behaviour. */
  render(run: Followed | undefined, drawn: Place[]): void {
    [this.run, this.drawn] = [run, drawn];
    this.onSelection.disabled = !this.selected();
    if (!run) return;
    const { breakpoints, met, active, statuses = [] } = run.moment;
    if (this.changed.places(run.places)) fill(this.rows, run.places.map((place) => this.row(place)));
    const last = new Map(statuses.map((node) => [node.part, node]));
    run.places.forEach((place, i) => {
      const [row, node] = [this.rows.children[i], last.get(place.part)];
      const [dot, , sign] = row.children as unknown as HTMLElement[];
      row.ariaCurrent = String(active.includes(place.part));
      dot.ariaPressed = String(Boolean(this.at(place)));
      sign.textContent = node ? SIGNS[node.status] : "";
      sign.dataset.status = node?.status ?? "";
      sign.title = node ? `${node.status} in tick ${node.tick}` : "";
    });
    if (!this.changed.breakpoints(breakpoints, met)) return;
    const chips = breakpoints.map(({ id, kind, text }) => {
      const short = kind === "condition" ? text : text.replace(/(^|--> |, )(?:(?!--> |, ).)*\//g, "$1").replace("-->", "→");
      const remove = () => this.command("remove_breakpoint", { breakpoint: id });
      return h("button", { type: "button", "aria-label": `Remove the breakpoint ${text}`, title: text, "aria-current": id === met, onclick: remove }, `${PREPOSITIONS[kind]} ${short}`);
    });
    fill(this.chips, chips);
  }

  private at({ label }: Place): number | undefined {
    return this.run?.moment.breakpoints.find(({ kind, text }) => kind === "place" && text === label)?.id;
  }

  private row(place: Place): HTMLElement {
    const toggle = () => (this.at(place) ? this.command("remove_breakpoint", { breakpoint: this.at(place) }) : this.add(`/${place.label}`));
    const reveal = () => {
      const { address } = this.drawn.find(({ label }) => label === place.label) ?? {};
      if (address) store.reveal(address);
    };
    return h(
      "li",
      { style: `--depth: ${place.depth}` },
      h("button", { class: "game-dot", "aria-label": `Break at ${place.label}`, title: "Break here", onclick: toggle }),
      h("span", { title: place.label, onclick: reveal }, place.name),
      h("span", { class: "game-status" }),
    );
  }

  /** The breakpoint for the state, node or transition that is selected on the canvas. */
  private selected(): string | undefined {
    const path = (wanted: Address) => this.drawn.flatMap(({ address, label }) => (address && sameAddress(address, wanted) ? `/${label}` : [])).at(0);
    const [address] = store.selection;
    if (store.selection.length !== 1 || this.drawn.length === 0) return undefined;
    if (address.at(-2) !== "transitions") return path(address);
    const { from, to } = at<Transition>(store.behaviour, address) ?? {};
    const full = (name = "") => (!name || name.startsWith("/") ? name : `${path(address.slice(0, -2)) ?? ""}/${name}`);
    return `${full(from)} --> ${full(to)}`;
  }

  private add(text?: string): Promise<unknown> {
    return this.command("add_breakpoint", { text });
  }

  private async submit(event: Event): Promise<void> {
    event.preventDefault();
    if (await this.add(this.text.value.trim())) this.text.value = "";
  }
}
