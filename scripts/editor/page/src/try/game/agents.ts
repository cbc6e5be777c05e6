// The list of a game's agents, with a filter.
import { fill, h } from "../../dom";
import { column } from "../columns";
import type { Agent } from "./seen";

const MAX_SHOWN = 200;

export class Agents {
  private all: Agent[] = [];
  private chosen: number | undefined;
  private readonly filter = h("input", { type: "search", "aria-label": "Filter the agents", oninput: () => this.list() });
  private readonly rows = h("div", { class: "try-list game-list" });
  readonly element = column("Agents", this.filter, this.rows);

  constructor(private readonly follow: (agent: Agent) => unknown) {}

  render(all: Agent[], chosen?: number): void {
    if (all === this.all && chosen === this.chosen) return;
    [this.all, this.chosen] = [all, chosen];
    this.filter.placeholder = `Filter ${all.length}`;
    this.list();
  }

  clearFilter(): void {
    this.filter.value = "";
  }

  private list(): void {
    const wanted = this.filter.value.trim().toLowerCase();
    const matching = this.all.filter(({ label, behaviour }) => `${label}\n${behaviour}`.toLowerCase().includes(wanted));
    const focused = this.rows.querySelector("button:focus")?.getAttribute("data-agent");
    fill(
      this.rows,
      matching.slice(0, MAX_SHOWN).map((agent) => this.row(agent)),
      matching.length > MAX_SHOWN && h("p", { class: "muted" }, `and ${matching.length - MAX_SHOWN} more`),
    );
    if (focused) this.rows.querySelector<HTMLElement>(`[data-agent="${focused}"]`)?.focus();
  }

  private row(agent: Agent): HTMLElement {
    const { id, label, behaviour, followed, stale } = agent;
    const title = stale ? `It runs a ${behaviour} that is not the saved one` : behaviour;
    return h(
      "button",
      { class: "quiet", title, "data-agent": id, "data-followed": followed, "data-stale": stale, "aria-pressed": id === this.chosen, onclick: () => this.follow(agent) },
      label,
      !label.startsWith(behaviour) && [" ", h("small", { class: "muted" }, behaviour)],
    );
  }
}
