// Set sensors and step. After an edit, the same inputs are played on the new behaviour.
import { api } from "../api";
import { h } from "../dom";
import { store } from "../store";
import { Inputs, type Readings } from "./inputs";
import { Timeline, type Moment, type Run } from "./timeline";

const PERIOD_MS = 400; // between ticks while running, slow enough to follow by eye

type Stepped = Run<Moment & Readings> & { id: string };

export class StepMode extends Timeline<Moment & Readings, Stepped> {
  readonly title = "Step";
  /** The last run that started, which outlives edits that leave the behaviour unable to run. */
  private last: { id: string; name?: string } | undefined;
  private readonly inputs = new Inputs();
  private readonly forward = h("button", { class: "primary", onclick: () => this.request(() => this.step()) }, "Step forward");
  private readonly play = h("button", {
    class: "try-play",
    onclick: () => (this.running ? this.pause() : this.repeat(() => PERIOD_MS, () => this.step())),
  });
  private readonly restart = h("button", { onclick: () => this.request(() => this.start(false)) }, "Restart");
  readonly element = h(
    "div",
    { class: "try-mode" },
    h("div", { class: "row" }, this.back, this.forward, this.play, this.restart, this.slider, this.readout),
    this.fault,
    h("div", { class: "try-columns" }, this.inputs.element, this.account),
  );

  override enter(): void {
    super.enter();
    void (this.stale && this.request(async () => this.stale && this.start(this.last?.name === store.behaviour?.name)));
  }

  protected override render(): void {
    this.forward.disabled = this.play.disabled = !this.run;
    this.play.textContent = this.running ? "Pause" : "Run";
    super.render();
    if (this.run) this.inputs.render(this.run.moment);
  }

  private async start(again: boolean): Promise<void> {
    const { behaviour } = store;
    this.stale = false;
    this.run = undefined;
    try {
      this.run = await api.call<Stepped>("stepping.start", { behaviour, replaces: this.last?.id, again });
      this.last = { id: this.run.id, name: behaviour?.name };
    } finally {
      this.stale ||= !this.run;
      this.inputs.build(this.run?.moment);
    }
  }

  private async move(method: "step" | "seek", params: object): Promise<void> {
    const { run } = this;
    if (run) run.moment = await api.files(`stepping.${method}`, { id: run.id, ...params });
  }

  protected go(to: (position: number) => number): Promise<void> {
    this.pause();
    return this.request(() => this.move("seek", { position: to(this.run?.moment.position ?? 0) }));
  }

  private step(): Promise<void> {
    return this.move("step", { input: this.inputs.take() });
  }
}
