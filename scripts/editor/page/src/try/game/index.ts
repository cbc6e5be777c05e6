// Watch, pause and tune a running game, or walk through a recording or a log that one left.
import { api, codeOf, messageOf } from "../../api";
import { toast } from "../../dialogs";
import { fill, h } from "../../dom";
import { canvas } from "../../stage";
import { equal, store } from "../../store";
import type { Place } from "../mode";
import { Timeline } from "../timeline";
import { Agents } from "./agents";
import { Breakpoints } from "./breakpoints";
import { Constants } from "./constants";
import { chooseFile, saveRecording, saveScenario, upload } from "./files";
import "./game.css";
import { changes, type Agent, type Command, type Followed, type News, type Played, type Seen } from "./seen";
import { Values } from "./values";

const PERIOD_MS = 100; // between looks

/** What the panel is looking into. Without an `id` it is the game, and without a `position` the newest tick. */
interface Source {
  id?: string;
  file?: string;
  track?: number;
  position?: number;
  agents: Agent[];
  seen: Seen;
}

export class GameMode extends Timeline<Played, Followed> {
  readonly title = "Game";
  override readonly needsBehaviour = false;
  private game: Source | undefined;
  private file: Source | undefined;
  /** Whether listening starts by itself when the panel is shown. */
  private listens = true;
  /** The places on the canvas, which are found by their labels, so that edits and saves leave them lit. */
  private drawn: { name?: string; places: Place[] } = { places: [] };
  private readonly hinted = changes();

  private readonly command: Command = (method, params) => this.perform(method, params);
  private readonly agents = new Agents((agent) => this.request(() => this.follow(agent).catch(complain)));
  private readonly breakpoints = new Breakpoints(this.command);
  private readonly values = new Values(this.command);
  private readonly constants = new Constants(this.command);

  private readonly status = h("output", { class: "game-status-line", "aria-label": "Connection" });
  private readonly news = h("p", { class: "game-news", role: "status" });
  private readonly play = h("button", { class: "primary try-play", onclick: () => this.drive(this.game?.seen.paused ? -1 : 0) });
  private readonly step = h("button", { onclick: () => this.drive(1) }, "One frame");
  private readonly forward = h("button", { onclick: () => this.go((position) => position + 1) }, "Forward");
  private readonly now = h("button", { class: "game-now", title: "Stay at the newest tick", onclick: () => this.seek(undefined) }, "Now");
  private readonly history = h("div", { class: "row game-history" }, this.back, this.forward, this.slider, this.now, this.readout);
  private readonly scenario = h("button", { onclick: () => this.run && saveScenario(this.command, this.run.moment) }, "Save as scenario");
  private readonly recording = h("button", { onclick: () => saveRecording(this.command) }, "Save recording");
  private readonly switcher = h("button", { onclick: () => this.switchOver() });
  private readonly hint = h("div", { class: "game-hint" });
  readonly element = h(
    "div",
    { class: "try-mode game" },
    h("div", { class: "row" }, this.status, this.play, this.step, this.history),
    [this.news, this.fault],
    h("div", { class: "try-columns" }, this.agents.element, this.hint, this.breakpoints.outline, this.account, this.values.element, this.constants.element),
    h("div", { class: "row game-foot" }, this.breakpoints.bar, this.scenario, this.recording, h("button", { onclick: () => this.open() }, "Open…"), this.switcher),
  );

  private get source(): Source | undefined {
    return this.file ?? this.game;
  }

  override enter(): void {
    super.enter();
    if (!this.running && (this.source || this.listens)) void this.repeat(() => PERIOD_MS, () => this.look());
  }

  /** The game goes on, whatever is edited. Only the places on the canvas are asked for again. */
  override outdate(): void {
    this.stale = true;
  }

  protected override active(): Place[] {
    const labels = new Set(super.active().map(({ label }) => label));
    return this.onCanvas().filter(({ label }) => labels.has(label));
  }

  private onCanvas(): Place[] {
    return this.run && this.drawn.name === this.run.behaviour && store.name === this.drawn.name ? this.drawn.places : [];
  }

  protected override render(): void {
    const { source, run, file } = this;
    const { game, paused, agent, constants = [] } = source?.seen ?? {};
    const state = file ? "file" : !source ? "off" : !game ? "waiting" : paused ? "paused" : "running";
    const status = file?.file ?? game?.name ?? (source ? "Waiting for a game" : "Not listening");
    if (this.status.value !== status) this.status.value = status;
    this.status.dataset.state = state;
    this.status.title = game ? `${game.engine}, ${state}` : "";
    this.play.hidden = this.step.hidden = !game;
    setText(this.play, paused ? "Go" : "Pause");
    setText(this.switcher, file ? "Close file" : source ? "Stop listening" : "Listen");
    for (const element of [this.history, this.account, this.breakpoints.outline, this.breakpoints.bar]) element.hidden = !run;
    this.scenario.hidden = this.values.element.hidden = !run?.moment.sensors;
    this.recording.hidden = !run || Boolean(file);
    this.constants.element.hidden = constants.length === 0;
    this.agents.element.hidden = !source?.agents.length;
    this.now.ariaPressed = String(source?.position === undefined);
    this.forward.disabled = run?.moment.position === run?.moment.length;
    this.hint.hidden = Boolean(run);
    const hint = source?.agents.length ? HINTS.choose : HINTS[state];
    if (this.hinted(hint)) fill(this.hint, h("h3", {}, hint[0]), h("p", { class: "muted" }, hint[1]));
    if (source) this.agents.render(source.agents, agent);
    this.breakpoints.render(run, this.onCanvas());
    if (run) this.values.render(run.moment, file ? undefined : agent);
    if (run) this.constants.render(run.behaviour, constants);
    super.render();
  }

  protected go(to: (position: number) => number): Promise<void> {
    return this.seek(to(this.source?.position ?? this.run?.moment.position ?? 0));
  }

  /** Of the positions that a slider passes while a look is under way, only the last is looked at. */
  private seek(position: number | undefined): Promise<void> {
    const { source } = this;
    if (source) source.position = position;
    return this.request(async () => source?.position === position && this.look());
  }

  private async drive(ticks: number): Promise<void> {
    if (this.game) this.game.position = undefined;
    await this.perform("run", { ticks });
  }

  private async perform<Result>(method: string, params?: object): Promise<Result | undefined> {
    const { id, track } = this.source ?? {};
    let result: Result | undefined;
    await this.request(async () => {
      result = await api.files<Result>(`game.${method}`, { id, track, ...params }).catch(complain);
      await this.look();
    });
    return result;
  }

  private async look(): Promise<void> {
    if (!this.source) {
      this.listens = false;
      await api.files("game.listen");
      [this.game, this.listens] = [{ agents: [], seen: {} }, true];
    }
    const source = this.source as Source;
    const { id, track, position, seen: before } = source;
    const seen = await api.files<Seen>("game.look", { id, track, position, revision: before.revision }).catch((error: unknown) => {
      if (codeOf(error) !== "closed" && codeOf(error) !== "offline") throw error;
      this[id ? "file" : "game"] = this.run = undefined;
      throw error;
    });
    source.seen = id ? { ...seen, agent: before.agent } : seen;
    if (seen.agents && !equal(seen.agents, source.agents)) source.agents = seen.agents;
    this.run = seen.run;
    seen.news?.forEach((news) => this.hear(source, news));
    if (source.track !== track) await this.arrive();
    else if (id && !track && source.agents[0]) await this.follow(source.agents[0]);
    if (this.stale) await this.locate();
  }

  /** The agent that meets a breakpoint is shown, at that tick. */
  private hear(source: Source, { what, text, track }: News): void {
    const sentence = text[0].toUpperCase() + text.slice(1);
    if (track) Object.assign(source, { track, position: undefined });
    if (what === "fault" || what === "refused") toast(sentence, "error");
    else if (track || what !== "paused") fill(this.news, h("span", {}, sentence));
  }

  private async locate(): Promise<void> {
    const { behaviour, name } = store;
    this.stale = false;
    const places = behaviour && (await api.call<Place[]>("stepping.places", { behaviour }).catch(() => undefined));
    this.drawn = { name, places: places ?? [] };
  }

  private async follow(agent: Agent): Promise<void> {
    const { source } = this;
    if (!source) return;
    const { track } = await api.files<{ track: number }>("game.follow", { id: source.id, agent: agent.id, track: source.track });
    Object.assign(source, { track, position: undefined, seen: { ...source.seen, agent: agent.id } });
    await this.arrive();
  }

  /** Shows another agent, and opens its behaviour. A recording may be of one that is gone. */
  private async arrive(): Promise<void> {
    await this.look();
    const name = this.run?.behaviour;
    if (!name || name === store.name || !store.library.behaviours.some((saved) => saved.name === name)) return;
    await store.open(name);
    requestAnimationFrame(() => canvas?.fit());
  }

  private async open(): Promise<void> {
    const chosen = await chooseFile();
    if (chosen === undefined) return;
    await this.request(async () => {
      try {
        const file = chosen instanceof File ? await upload(chosen) : { path: chosen };
        const { id } = await api.files<{ id: string }>("game.open", { ...file, name: store.name, replaces: this.file?.id });
        [this.file, this.run] = [{ id, file: chosen instanceof File ? chosen.name : chosen, agents: [], seen: {} }, undefined];
        this.agents.clearFilter();
      } catch (error) {
        complain(error);
      }
    });
    this.enter();
  }

  /** Closes the file, or else starts or stops listening. */
  private async switchOver(): Promise<void> {
    this.pause();
    await this.request(async () => {
      const { file, game } = this;
      [this.file, this.run] = [undefined, undefined];
      if (file) return;
      [this.game, this.listens] = [undefined, !game];
      if (game) await api.files("game.stop");
    });
    this.enter();
  }
}

const HINTS = {
  off: ["Not listening", "Listen for a running game, or open a recording or a log."],
  waiting: ["Start your game", "One that has the link finds the editor by itself, and its agents appear here."],
  running: ["No agents yet", "They appear when the game adds them to the link."],
  paused: ["No agents yet", "They appear when the game adds them to the link."],
  file: ["No agents yet", "They appear when the game writes to the file."],
  choose: ["Choose an agent", "Its behaviour lights up as it plays. You can then pause it, go back in time and tune its constants."],
};

function complain(error: unknown): undefined {
  toast(messageOf(error), "error");
}

/** A button whose text is replaced under the pointer would lose the click. */
function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
