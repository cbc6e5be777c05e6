// Walk through an observer's log, or follow one that a game is still writing.
import { api } from "../api";
import { fill, h } from "../dom";
import { store } from "../store";
import { Timeline, type Moment, type Run } from "./timeline";

type Logged = Moment & { agent?: number; agents: number[] };

const PERIOD_MS = 300; // between looks at a growing log

/** Unlike `file.text()`, this heeds the byte-order mark of UTF-16. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name}: cannot read it (open it again)`));
    reader.readAsText(file);
  });
}

export class LogMode extends Timeline<Logged> {
  readonly title = "Game log";
  protected readonly routes = "log";
  private source: File | string | undefined;
  private readonly forward = h("button", { onclick: () => this.go((position) => position + 1) }, "Forward");
  private readonly live = h("button", { class: "try-play", onclick: () => (this.running ? this.pause() : this.follow()) });
  private readonly agent: HTMLSelectElement = h("select", { "aria-label": "Agent", onchange: () => this.open(this.source, Number(this.agent.value)) });
  private readonly path = h("input", { "aria-label": "Log in the repository", placeholder: "agents.jsonl", required: true });
  private readonly file = h("input", { type: "file", hidden: true, onchange: () => this.pick() });
  private readonly name = h("span", { class: "muted" });
  private readonly transport = h(
    "div",
    { class: "row" },
    [this.back, this.forward, this.live, this.agent, this.slider, this.readout],
  );
  private readonly hint = h(
    "p",
    { class: "muted" },
    "A game writes a log through an observer. Follow one in the repository as it grows, or open a finished one from anywhere.",
  );
  readonly element = h(
    "div",
    { class: "try-mode" },
    h(
      "form",
      {
        class: "row",
        onsubmit: (event) => {
          event.preventDefault();
          void this.open(this.path.value.trim());
        },
      },
      this.path,
      h("button", { class: "primary" }, "Follow log"),
      h("button", { type: "button", onclick: () => this.file.click() }, "Open a file…"),
      [this.file, this.name],
    ),
    [this.fault, this.hint, this.transport, h("div", { class: "try-columns" }, this.account)],
  );

  override enter(): void {
    super.enter();
    if (this.stale) void this.open(this.source, this.run?.moment.agent);
  }

  protected override render(): void {
    const { agents = [], agent, position = 0, length = 0 } = this.run?.moment ?? {};
    this.transport.hidden = this.account.hidden = !this.run;
    this.hint.hidden = Boolean(this.run);
    this.live.hidden = this.source instanceof File;
    this.live.textContent = this.running ? "Pause" : "Go live";
    this.name.textContent = this.source instanceof File ? this.source.name : "";
    this.forward.disabled = position === length;
    this.agent.hidden = agents.length === 0;
    if (this.agent.length !== agents.length) fill(this.agent, agents.map((value) => h("option", { value }, `Agent ${value}`)));
    this.agent.value = String(agent);
    super.render();
  }

  private async pick(): Promise<void> {
    await this.open(this.file.files?.[0]);
    this.file.value = ""; // so that the same file can be picked again
  }

  private async open(source: File | string | undefined, agent?: number): Promise<void> {
    if (source === undefined) return;
    this.pause();
    await this.request(async () => {
      const replaces = this.run?.id;
      [this.source, this.run, this.stale] = [source, undefined, false];
      const log = source instanceof File ? { path: source.name, text: await textOf(source) } : { path: source };
      this.run = await api.call<Run<Logged>>("log.start", { behaviour: store.behaviour, agent, replaces, ...log });
      fill(this.agent);
    });
    if (this.run && typeof source === "string" && this.element.offsetParent) void this.follow();
  }

  private follow(): Promise<void> {
    return this.repeat(() => PERIOD_MS, () => this.move("seek", {}));
  }
}
