// Set sensors and step. After an edit, the same inputs are played on the new behaviour.
import { api, messageOf } from "../api";
import { choose, refuse } from "../app";
import { h } from "../dom";
import { store } from "../store";
import { setText } from "./columns";
import { type Successor, tellDropped } from "./dropped";
import { Inputs, type Readings } from "./inputs";
import type { Moment, Question, Run, Stepper } from "./run";
import { Runner } from "./runner";
import { isInvolved, openNames, subject } from "./session";

const PERIOD_MS = 400; // between ticks while running, slow enough to follow by eye

type Stepped = Run<Moment & Readings> & Successor & { id: string };

/** What is kept for each behaviour that has been stepped. */
interface Recording {
  /** Its document, by which it is known while its name is being typed. */
  doc?: object;
  run?: Stepped;
  /** The id of a run that is no longer shown, whose place and breakpoints the next takes. */
  replaces?: string;
  /** Whether it has yet to be played on the latest edits. */
  stale: boolean;
  /** Why that failed. */
  refusal?: string;
}

export class Step extends Runner implements Stepper {
  readonly title = "Step";
  private recordings: Recording[] = [];
  private current: Recording = { stale: true };
  private built: Stepped | undefined;
  private readonly inputs = new Inputs();
  private readonly forward = h("button", { class: "primary", onclick: () => this.request(() => this.step()) }, "Step forward");
  private readonly toggle = h("button", {
    class: "try-play",
    onclick: () => (this.running ? this.pause() : this.repeat(() => PERIOD_MS, () => this.step())),
  });
  private readonly restart = h("button", { onclick: () => (this.pause(), this.request(() => this.start(this.current))) }, "Restart");
  private readonly alone = h("button", { title: "The run that uses it is kept", onclick: () => this.request(() => this.catchUp(this.ownRecording())) }, "Step this behaviour alone");
  readonly controls = h("div", { class: "row" }, this.forward, this.toggle, this.restart);
  readonly tools = h("div", { class: "row" }, this.alone);
  readonly values = this.inputs.element;

  get run(): Stepped | undefined {
    return this.current.run;
  }

  get note(): string | undefined {
    const { run, refusal } = this.current;
    if (run && refusal) return `Recorded before your edit, on which it cannot be played: ${refusal}`;
    return run && !this.isOpen(this.current) ? `This is the run of ${run.behaviour}.` : undefined;
  }

  /** Looking into a behaviour that the run uses does not leave the run. */
  override enter(): void {
    super.enter();
    void this.request(async () => {
      const { run } = this;
      if (store.doc) await this.catchUp(run && run.moment.length > 0 && isInvolved(run) ? this.current : this.ownRecording());
    });
  }

  override outdate(): void {
    for (const recording of this.recordings) recording.stale = true;
    this.pause();
  }

  seek(position: number): Promise<void> {
    this.pause();
    return this.request(() => this.move("seek", { position }));
  }

  ask<Answer>(operation: Question, params?: object): Promise<Answer> {
    return api.files("stepping.ask", { id: this.run?.id, operation, ...params });
  }

  take(name: string, transition: number): Promise<void> {
    this.pause();
    return this.request(() => this.move("take", { name, transition, input: this.inputs.take() }).catch((error: unknown) => refuse(error)));
  }

  async play(behaviour: string, inputs: object[], seed?: number): Promise<boolean> {
    const held = this.recordings.find(({ run }) => run?.behaviour === behaviour);
    const question = h("p", {}, `Step has ${held?.run?.moment.length} ticks of ${behaviour}, which this run would replace.`);
    if (held?.run?.moment.length && !(await choose("Go on in Step", question, ["Replace them"]))) return false;
    const recording = held ?? { stale: false };
    let started = false;
    await this.request(async () => {
      try {
        await this.start(recording, { ...subject(behaviour), inputs, seed });
        if (!this.recordings.includes(recording)) this.recordings.push(recording);
        [this.current, started] = [recording, true];
      } catch (error) {
        refuse(error);
      }
    });
    return started;
  }

  protected render(): void {
    const { run } = this;
    this.forward.disabled = this.toggle.disabled = !run;
    this.alone.hidden = !run || this.isOpen(this.current);
    setText(this.toggle, this.running ? "Pause" : "Run");
    if (this.built !== run) this.inputs.build((this.built = run)?.moment);
    if (run) this.inputs.render(run.moment);
  }

  private isOpen({ doc, run }: Recording): boolean {
    return doc === store.doc || (run !== undefined && openNames().includes(run.behaviour));
  }

  /** That of the open behaviour. Others with nothing in them make way, so that the server need not drop any. */
  private ownRecording(): Recording {
    const own = this.recordings.find((recording) => this.isOpen(recording));
    if (own) return own;
    const spare = this.recordings.find(({ run }) => !run?.moment.length && !run?.moment.breakpoints.length);
    const recording = { doc: store.doc, stale: true, replaces: spare?.run?.id };
    this.recordings = [...this.recordings.filter((other) => other !== spare), recording];
    return recording;
  }

  /** Shows a recording, played on the latest edits. If that fails, it stays as it was. */
  private async catchUp(recording: Recording): Promise<void> {
    this.current = recording;
    if (!recording.stale && recording.run) return;
    try {
      await this.start(recording, { again: Boolean(recording.run) });
    } catch (error) {
      recording.refusal = messageOf(error);
      if (recording.run?.moment.length) return;
      [recording.replaces, recording.run] = [recording.run?.id ?? recording.replaces, undefined];
      throw error;
    }
  }

  private async start(recording: Recording, params: object = {}): Promise<void> {
    const { run } = recording;
    const named = recording.doc === store.doc ? { behaviour: store.behaviour } : run && subject(run.behaviour);
    recording.stale = false;
    recording.run = tellDropped(await api.call<Stepped>("stepping.start", { ...named, replaces: run?.id ?? recording.replaces, ...params }));
    recording.refusal = undefined;
  }

  private async move(method: "step" | "seek" | "take", params: object): Promise<void> {
    const { run } = this;
    if (run) run.moment = await api.files(`stepping.${method}`, { id: run.id, ...params });
  }

  private async step(): Promise<void> {
    await this.move("step", { input: this.inputs.take() });
    if (this.run?.moment.met ?? this.run?.moment.fault) this.pause();
  }
}
