// A place among recorded ticks, and what happened there: for stepping and for games.
import { fill, h } from "../dom";
import { column, Mode, type Place } from "./mode";

export interface Moment {
  position: number;
  /** The earliest position, once a recording has dropped old ticks. */
  first?: number;
  length: number;
  time: number;
  actions: string[];
  status?: string;
  /** An event was lost in the tick, or a machine did not settle. */
  fault?: string;
  events?: { name: string; fields?: object }[];
  gap?: boolean;
  swapped?: boolean;
  diverged?: boolean;
  active: number[];
  passed: number[];
  reasons: { subject: string; depth: number; verdict: string; reason: string }[];
}

export interface Run<Seen extends Moment> {
  places: Place[];
  moment: Seen;
}

const NOTES = {
  gap: "Ticks before this one were not recorded.",
  swapped: "Another version of the behaviour begins here.",
  diverged: "In the game this tick ended otherwise, so the reasons may be wrong.",
};

function spellEvent({ name, fields = {} }: NonNullable<Moment["events"]>[number]): string {
  const values = Object.entries(fields).map(([field, value]) => `${field} ${String(value)}`);
  return values.length > 0 ? `${name} (${values.join("; ")})` : name;
}

export abstract class Timeline<Seen extends Moment, Held extends Run<Seen>> extends Mode {
  protected run: Held | undefined;
  protected readonly back = h("button", { onclick: () => this.go((position) => position - 1) }, "Back");
  protected readonly slider = h("input", { type: "range", min: 0, "aria-label": "Tick", class: "try-slider", oninput: () => this.slide() });
  protected readonly readout = h("output", { class: "try-clock", "aria-live": "off" });
  private readonly story = h("div", { class: "try-story" });
  protected readonly account = column("This tick", this.story);

  protected abstract go(to: (position: number) => number): Promise<void>;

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
    const { position = 0, first = 0, length = 0, time = 0, actions = [], events = [], reasons = [], status, fault } = this.run?.moment ?? {};
    this.back.disabled = position === first;
    this.slider.disabled = length === first;
    this.slider.min = String(first);
    this.slider.max = String(length);
    if (!this.slider.matches(":active")) this.slider.value = String(position);
    this.readout.value = `Tick ${position} of ${length} · ${(time / 1000).toFixed(1)} s`;
    const active = this.placesIn("active").map(({ name }) => h("span", { class: "try-chip" }, name));
    fill(
      this.story,
      fault && h("p", { class: "try-fault", role: "alert" }, fault),
      Object.entries(NOTES).map(([key, note]) => this.run?.moment[key as keyof typeof NOTES] && h("p", { class: "try-note" }, note)),
      active.length > 0 && h("p", {}, h("b", {}, "Active"), active),
      events.length > 0 && h("p", {}, h("b", {}, "Got"), events.map(spellEvent).join(", ")),
      actions.length > 0 && h("p", {}, h("b", {}, "Ran"), actions.join(", ")),
      status && h("p", {}, h("b", {}, "Result"), status),
      this.run && position === 0 && h("p", { class: "muted" }, "No tick has run yet."),
      reasons.map(({ subject, depth, verdict, reason }) =>
        h("p", { "data-verdict": verdict, style: `--depth: ${depth}` }, subject, " ", h("span", { class: "muted" }, reason)),
      ),
    );
  }
}
