// The picture of a match, and the choice of the player to follow.
import { draw, extent, nearestAgent, type Frame, type Player, type Scene } from "../../../../../../bindings/boceto/play/replay/scene.js";
import { fill, h } from "../../dom";
import { titleOf } from "./setting";

export interface Heading {
  scene: Scene;
  players: (Player & { behaviour: string })[];
}

export class Field {
  private shown: { heading: Heading; frame: Frame; followed: number } | undefined;
  private readonly canvas = h("canvas", { role: "img", "aria-label": "The field", title: "Click a player to follow it", onclick: (event) => this.pick(event) });
  readonly element = h("div", { class: "match-field", hidden: true }, this.canvas);
  readonly players: HTMLSelectElement = h("select", { "aria-label": "Player to follow", hidden: true, onchange: () => this.follow(this.players.selectedIndex + 1) });

  /** Players are counted from 1. */
  constructor(private readonly follow: (player: number) => unknown) {
    new ResizeObserver(() => this.paint()).observe(this.canvas);
  }

  show(heading: Heading, frame: Frame, followed: number): void {
    if (heading !== this.shown?.heading) {
      const { width, height } = extent(heading.scene.bounds);
      this.element.style.aspectRatio = `${width} / ${height}`;
      fill(this.players, heading.players.map((player) => h("option", {}, `${titleOf(player)}: ${player.behaviour}`)));
    }
    if (heading !== this.shown?.heading || followed !== this.shown.followed) this.players.selectedIndex = followed - 1;
    this.shown = { heading, frame, followed };
    this.element.hidden = this.players.hidden = false;
    this.paint();
  }

  private pick({ offsetX, offsetY }: MouseEvent): void {
    const nearest = this.shown && nearestAgent(this.canvas, this.shown.heading.scene, this.shown.frame, offsetX, offsetY);
    this.paint();
    if (nearest !== undefined) this.follow(nearest + 1);
  }

  private paint(): void {
    if (!this.shown || !this.canvas.clientWidth) return;
    const { heading, frame, followed } = this.shown;
    const agents = frame.agents.map((agent, i) => (i + 1 === followed ? agent : { ...agent, leaves: [] }));
    draw(this.canvas, heading.scene, heading.players, { ...frame, agents }, { captions: true, followed: agents[followed - 1] });
  }
}
