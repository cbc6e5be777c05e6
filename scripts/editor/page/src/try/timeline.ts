// A place among recorded ticks, and what happened there: for stepping and for logs.
import { api } from "../api";
import { fill, h } from "../dom";
import { column, Mode, type Place } from "./mode";

export interface Moment {
  position: number;
  length: number;
  time: number;
  actions: string[];
  status?: string;
  /** An event was lost in the tick, or a machine did not settle. */
  fault?: string;
  active: number[];
  passed: number[];
  reasons: { subject: string; depth: number; verdict: string; reason: string }[];
}

export interface Run<Seen extends Moment> {
  id: string;
  places: Place[];
  moment: Seen;
}

export abstract class Timeline<Seen extends Moment> extends Mode {
  /** The file of routes that holds the run. */
  protected abstract readonly routes: "stepping" | "log";
  protected run: Run<Seen> | undefined;
  protected readonly back = h("button", { onclick: () => this.go((position) => position - 1) }, "Back");
  protected readonly slider = h("input", { type: "range", min: 0, "aria-label": "Tick", class: "try-slider", oninput: () => this.slide() });
  protected readonly readout = h("output", { class: "try-clock", "aria-live": "off" });
  private readonly story = h("div", { class: "try-story" });
  protected readonly account = column("This tick", this.story);

  protected async move(method: "step" | "seek", params: object): Promise<void> {
    const { run } = this;
    if (run) run.moment = await api.files(`${this.routes}.${method}`, { id: run.id, ...params });
  }

  protected go(to: (position: number) => number): Promise<void> {
    this.pause();
    return this.request(() => this.move("seek", { position: to(this.run?.moment.position ?? 0) }));
  }

  private slide(): void {
    const wanted = this.slider.valueAsNumber;
    void this.go(() => wanted);
  }

  private placesIn(...lists: ("active" | "passed")[]): Place[] {
    const { run } = this;
    return run?.places.filter(({ part }) => lists.some((list) => run.moment[list].includes(part))) ?? [];
  }

  protected active(): Place[] {
    return this.placesIn("active", "passed");
  }

  protected render(): void {
    const { position = 0, length = 0, time = 0, actions = [], reasons = [], status, fault } = this.run?.moment ?? {};
    this.back.disabled = position === 0;
    this.slider.disabled = length === 0;
    this.slider.max = String(length);
    if (!this.slider.matches(":active")) this.slider.value = String(position);
    this.readout.value = `Tick ${position} of ${length} · ${(time / 1000).toFixed(1)} s`;
    const active = this.placesIn("active").map(({ name }) => h("span", { class: "try-chip" }, name));
    fill(
      this.story,
      fault && h("p", { class: "try-fault", role: "alert" }, fault),
      active.length > 0 && h("p", {}, h("b", {}, "Active"), active),
      actions.length > 0 && h("p", {}, h("b", {}, "Ran"), actions.join(", ")),
      status && h("p", {}, h("b", {}, "Result"), status),
      this.run && position === 0 && h("p", { class: "muted" }, "No tick has run yet."),
      reasons.map(({ subject, depth, verdict, reason }) =>
        h("p", { "data-verdict": verdict, style: `--depth: ${depth}` }, subject, " ", h("span", { class: "muted" }, reason)),
      ),
    );
  }
}
