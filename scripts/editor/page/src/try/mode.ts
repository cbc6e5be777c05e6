// What the ways of trying share: requests in order, a clock, faults, and lighting up the drawing.
import { messageOf } from "../api";
import { h } from "../dom";
import { equal, store } from "../store";
import type { Address } from "../types";

/** A state or a node. One inside another behaviour has no address. */
export interface Place {
  part: number;
  parent?: number;
  name: string;
  label: string;
  depth: number;
  address?: Address;
}

export abstract class Mode {
  abstract readonly title: string;
  abstract readonly element: HTMLElement;
  readonly needsBehaviour: boolean = true;
  protected readonly fault = h("p", { class: "try-fault", role: "alert" });
  /** Whether the run, if there is one, began before the last change to the behaviour or to its setting. */
  protected stale = true;
  private queue = Promise.resolve();
  private clock: object | undefined;
  private shown = false;
  private lit: Address[] = [];

  /** Brings the controls up to date. */
  protected abstract render(): void;
  /** The states or nodes to light up. */
  protected abstract active(): Place[];

  enter(): void {
    this.shown = true;
    this.update();
  }

  leave(): void {
    this.shown = false;
    this.pause();
  }

  outdate(): void {
    this.stale = true;
    this.pause();
  }

  light(): void {
    const lit = this.shown && !this.stale ? this.active().flatMap(({ address }) => (address ? [address] : [])) : [];
    if (equal(lit, this.lit) && lit.length === store.marks.filter(({ kind }) => kind === "active").length) return;
    this.lit = lit;
    store.mark("try", lit.map((address) => ({ address, kind: "active" })));
  }

  protected update(): void {
    this.render();
    if (this.shown || this.lit.length) this.light();
  }

  /** Runs a task after those before it. A failure is shown, and stops the clock. */
  protected request(task: () => Promise<unknown>): Promise<void> {
    return (this.queue = this.queue.then(async () => {
      try {
        await task();
        this.fault.textContent = "";
      } catch (error) {
        this.fault.textContent = messageOf(error);
        this.clock = undefined;
      }
      this.update();
    }));
  }

  protected get running(): boolean {
    return this.clock !== undefined;
  }

  /** Repeats a task until paused, at most once in each `period` of milliseconds. */
  protected async repeat(period: () => number, task: () => Promise<unknown>): Promise<void> {
    const clock = (this.clock = {});
    this.update();
    while (this.clock === clock) {
      await Promise.all([
        this.request(async () => this.clock === clock && task()),
        new Promise((resolve) => setTimeout(resolve, period())),
      ]);
    }
  }

  protected pause(): void {
    this.clock = undefined;
    this.update();
  }
}

export function column(title: string, ...content: HTMLElement[]): HTMLElement {
  return h("section", { class: "try-column", "aria-label": title }, h("h3", {}, title), content);
}
