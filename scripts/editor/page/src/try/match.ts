// Play a match in the repository's world, and follow one player's states beside the field.
import { COLOURS, draw, extent, nearestAgent, type Frame, type Player, type Scene } from "../../../../../bindings/boceto/play/replay/scene.js";
import { api } from "../api";
import { fill, h } from "../dom";
import { store } from "../store";
import { column } from "./columns";
import { addressIn } from "./marks";
import type { Place } from "./run";
import { Runner } from "./runner";
import { openNames, session } from "./session";

type Choices = { seconds: number; seed: number; teams: string[]; behaviours: string[] };
type Moment = { frame: Frame & { time: number; score: number[] }; leaves: number[][]; over: boolean };
type Match = { id: string; scene: Scene; step: number; moment: Moment; players: (Player & { behaviour: string; ours: boolean; places: Place[] })[] };

const FRAME = 40; // the least time between pictures, in milliseconds

export class MatchMode extends Runner {
  readonly title = "Match";
  private match: Match | undefined;
  private listed = "";
  private readonly west = h("select", { onchange: () => this.outdate() });
  private readonly east = h("select", { onchange: () => this.outdate() });
  private readonly seconds = h("input", { type: "number", min: 1, onchange: () => this.outdate() });
  private readonly seed = h("input", { type: "number", onchange: () => this.outdate() });
  private readonly speed = h("select", { "aria-label": "Speed" }, [0.25, 1, 4, 16].map((value) => h("option", { value, selected: value === 1 }, `${value}×`)));
  private readonly play = h("button", { class: "primary try-play", onclick: () => (this.running ? this.pause() : this.resume()) });
  private readonly forward = h("button", { onclick: () => this.request(() => this.advance(1)) }, "One tick");
  private readonly restart = h("button", { onclick: () => this.request(() => this.start()) }, "Restart");
  private readonly score = h("output", { class: "try-clock", "aria-label": "Score", "aria-live": "off" });
  private readonly field = h("canvas", { role: "img", "aria-label": "The field", title: "Click a player to follow it", onclick: (event) => this.pick(event) });
  private readonly player = h("select", { "aria-label": "Player to follow", onchange: () => this.update() });
  private readonly outline = h("ul", { class: "try-outline", tabindex: 0, "aria-label": "The player's states" });
  private readonly view = h("div", { class: "try-columns" }, h("div", { class: "try-field" }, this.field), column("Follow", this.player, this.outline));
  readonly controls = h("div");
  readonly aside = h(
    "div",
    { class: "try-mode", style: "padding: 6px 12px" },
    h(
      "div",
      { class: "row" },
      h("label", { class: "try-side", style: `--side: ${COLOURS.west}` }, "West", this.west),
      h("label", { class: "try-side", style: `--side: ${COLOURS.east}` }, "East", this.east),
      h("label", {}, "Seconds", this.seconds),
      h("label", {}, "Seed", this.seed),
    ),
    h("div", { class: "row" }, this.play, this.forward, this.restart, this.speed, this.score),
    this.view,
  );

  constructor() {
    super();
    new ResizeObserver(() => this.paint()).observe(this.field);
  }

  override enter(): void {
    super.enter();
    void this.request(async () => {
      await this.offer();
      if (this.stale || !this.match) await this.start();
    });
  }

  override leave(): void {
    super.leave();
    store.mark("match", []);
  }

  seek(): Promise<void> {
    return Promise.resolve();
  }

  ask(): Promise<never> {
    return Promise.reject(new Error("A match keeps no ticks"));
  }

  protected render(): void {
    // A match that was set up otherwise is not shown beside the new setting.
    const match = this.stale ? undefined : this.match;
    this.play.textContent = this.running ? "Pause" : "Play";
    this.forward.disabled = !match || match.moment.over;
    this.view.hidden = !match;
    for (const row of this.aside.querySelectorAll<HTMLElement>(":scope > .row")) row.hidden = !this.west.length; // no world
    this.score.value = "";
    const lit = match && session.source === this ? this.active().map(({ trail }) => addressIn(openNames(), trail)) : [];
    store.mark("match", lit.flatMap((address) => (address ? { address, kind: "active" } : [])));
    if (!match) return;
    const { frame, over } = match.moment;
    this.score.value = `${frame.score.join(" – ")} · ${over ? "ended at " : ""}${(frame.time / 1000).toFixed(1)} s`;
    this.paint();
    this.list(match);
  }

  private pick({ offsetX, offsetY }: MouseEvent): void {
    if (!this.match) return;
    this.player.selectedIndex = nearestAgent(this.field, this.match.scene, this.match.moment.frame, offsetX, offsetY) ?? this.player.selectedIndex;
    this.update();
  }

  private paint(): void {
    if (!this.match || !this.field.clientWidth) return;
    const { scene, players, moment } = this.match;
    const { width, height } = extent(scene.bounds);
    this.field.parentElement?.style.setProperty("aspect-ratio", `${width} / ${height}`);
    const agents = moment.frame.agents.map((agent, i) => (i === this.player.selectedIndex ? agent : { ...agent, leaves: [] }));
    draw(this.field, scene, players, { ...moment.frame, agents }, { captions: true, followed: agents[this.player.selectedIndex] });
  }

  /** The followed player's active states, outermost first. */
  protected active(): Place[] {
    const places = this.match?.players[this.player.selectedIndex].places ?? [];
    const upTo = (wanted?: number): Place[] => places.filter(({ part }) => part === wanted).flatMap((place) => [...upTo(place.parent), place]);
    return [...new Set(this.match?.moment.leaves[this.player.selectedIndex].flatMap(upTo))];
  }

  /** Lists the followed player's states, with only the active branches unfolded. */
  private list(match: Match): void {
    const parts = this.active().map(({ part }) => part);
    const key = [match.id, this.player.selectedIndex, parts].join();
    if (key === this.listed) return;
    this.listed = key;
    const shown = match.players[this.player.selectedIndex].places.filter(({ parent }) => !parent || parts.includes(parent));
    const rows = shown.map(({ part, name, depth }) => h("li", { style: `--depth: ${depth}`, "aria-current": parts.includes(part) }, name));
    fill(this.outline, rows, parts.length === 0 && h("li", { style: "--depth: 0" }, "Nothing is active."));
    rows.findLast((row) => row.ariaCurrent === "true")?.scrollIntoView({ block: "nearest" });
  }

  private async offer(): Promise<void> {
    const { teams, behaviours, seconds, seed } = await api.call<Choices>("match.choices");
    const group = (label: string, names: string[]) => names[0] && h("optgroup", { label }, names.map((value) => h("option", { value }, value)));
    for (const side of [this.west, this.east]) {
      const offered = (name: string) => ["", ...teams, ...behaviours].includes(name);
      const value = offered(side.value) ? side.value : (store.renamed.get(side.value) ?? side.value);
      fill(side, h("option", { value: "" }, "This behaviour"), group("Line-ups", teams), group("Behaviours", behaviours));
      // One that is gone stays chosen, and the match says that it is missing.
      if (!offered(value)) side.append(h("option", { value }, `${value} (missing)`));
      side.value = value;
    }
    this.seconds.placeholder = String(seconds);
    this.seed.placeholder = String(seed);
  }

  private async start(): Promise<void> {
    const number = ({ value }: HTMLInputElement) => (value ? Number(value) : undefined);
    const params = { west: this.west.value, east: this.east.value, seconds: number(this.seconds), seed: number(this.seed) };
    const [replaces, followed] = [this.match?.id, this.player.selectedIndex];
    [this.match, this.stale] = [undefined, false];
    const match = await api.call<Match>("match.start", { ...params, behaviour: store.behaviour, saved_as: store.nameInView, replaces });
    const isOurs = match.players.map(({ ours }) => ours);
    fill(
      this.player,
      match.players.map(({ side, number, behaviour }) => h("option", {}, `${side === "west" ? "West" : "East"} ${number}: ${behaviour}`)),
    );
    this.player.selectedIndex = isOurs[followed] ? followed : Math.max(0, isOurs.indexOf(true));
    this.match = match;
  }

  /** Plays on, or starts again if the match is over or its setting has changed. */
  private async resume(): Promise<void> {
    if (!this.match || this.stale || this.match.moment.over) await this.request(() => this.start());
    if (!this.match) return;
    const { step } = this.match;
    const ticks = () => Math.ceil((FRAME * Number(this.speed.value)) / step);
    await this.repeat(() => (ticks() * step) / Number(this.speed.value), () => this.advance(ticks()));
  }

  private async advance(ticks: number): Promise<void> {
    const { match } = this;
    if (!match) return;
    match.moment = await api.files<Moment>("match.advance", { id: match.id, ticks }).catch((error: unknown) => {
      match.moment.over = true;
      throw error;
    });
    if (match.moment.over) this.pause();
  }
}
