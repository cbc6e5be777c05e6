// A place among recorded ticks, and what happened there: for stepping and for logs.
import { fill, h } from "../dom";
import { column, type Place } from "./mode";

export interface Moment {
  position: number;
  length: number;
  time: number;
  actions: string[];
  status?: string;
  active: number[];
  passed: number[];
  reasons: { subject: string; depth: number; verdict: string; reason: string }[];
}

export interface Run<Seen extends Moment> {
  id: string;
  places: Place[];
  moment: Seen;
}

function placesIn(run: Run<Moment> | undefined, ...lists: ("active" | "passed")[]): Place[] {
  return run?.places.filter(({ part }) => lists.some((list) => run.moment[list].includes(part))) ?? [];
}

export function litIn(run?: Run<Moment>): Place[] {
  return placesIn(run, "active", "passed");
}

export class Timeline {
  readonly back = h("button", { onclick: () => this.seek((position) => position - 1) }, "Back");
  readonly slider = h("input", { type: "range", min: 0, "aria-label": "Tick", class: "try-slider" });
  readonly clock = h("output", { class: "try-clock", "aria-live": "off" });
  private readonly story = h("div", { class: "try-story" });
  readonly account = column("This tick", this.story);

  constructor(private readonly seek: (to: (position: number) => number) => unknown) {
    this.slider.addEventListener("input", () => {
      const wanted = this.slider.valueAsNumber;
      seek(() => wanted);
    });
  }

  render(run?: Run<Moment>): void {
    const { position = 0, length = 0, time = 0, actions = [], reasons = [], status } = run?.moment ?? {};
    this.back.disabled = position === 0;
    this.slider.disabled = length === 0;
    this.slider.max = String(length);
    if (!this.slider.matches(":active")) this.slider.value = String(position);
    this.clock.value = `Tick ${position} of ${length} · ${(time / 1000).toFixed(1)} s`;
    const active = placesIn(run, "active").map(({ name }) => h("span", { class: "try-chip" }, name));
    fill(
      this.story,
      active.length > 0 && h("p", {}, h("b", {}, "Active"), active),
      actions.length > 0 && h("p", {}, h("b", {}, "Ran"), actions.join(", ")),
      status && h("p", {}, h("b", {}, "Result"), status),
      run && position === 0 && h("p", { class: "muted" }, "No tick has run yet."),
      reasons.map(({ subject, depth, verdict, reason }) =>
        h("p", { "data-verdict": verdict, style: `--depth: ${depth}` }, subject, " ", h("span", { class: "muted" }, reason)),
      ),
    );
  }
}
