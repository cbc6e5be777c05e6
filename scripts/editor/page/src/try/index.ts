// The panel "Try it": three ways to watch a behaviour run.
import type { Panel } from "../app";
import { fill, h } from "../dom";
import { canvas } from "../stage";
import { store } from "../store";
import { GameMode } from "./game";
import { MatchMode } from "./match";
import type { Mode } from "./mode";
import { StepMode } from "./step";
import "./try.css";

/** The behaviour without its states' positions, which do not change how it runs. */
function logic(): string {
  return JSON.stringify(store.behaviour ?? null, function (this: object, key, value: unknown) {
    return "entry" in this && (key === "x" || key === "y") ? undefined : value;
  });
}

function mount(element: HTMLElement): void {
  const modes: Mode[] = [new StepMode(), new MatchMode(), new GameMode()];
  const buttons = modes.map((mode) => h("button", { class: "quiet", onclick: () => show(mode) }, mode.title));
  const body = h("div", { class: "try-body" });
  let current = modes[0];
  let known = logic();

  function show(mode = current): void {
    if (mode !== current) current.leave();
    current = mode;
    buttons.forEach((button, i) => button.setAttribute("aria-pressed", String(modes[i] === mode)));
    const ready = Boolean(store.behaviour) || !mode.needsBehaviour;
    // One that is put in again would lose its focus and its scrolling.
    if (!ready || !body.contains(mode.element)) fill(body, ready ? mode.element : h("p", { class: "muted" }, "Open a behaviour to try it."));
    if (ready && !element.hidden) mode.enter();
    else mode.leave();
  }

  function outdate(): void {
    known = logic();
    for (const mode of modes) mode.outdate();
    show();
  }

  element.append(h("div", { class: "try-modes", role: "group", "aria-label": "Way to try" }, buttons), body);
  element.addEventListener("show", () => {
    show();
    // The panel would cover the states that light up. The canvas learns its new size after one frame.
    requestAnimationFrame(() => requestAnimationFrame(() => store.holder?.states?.length && canvas?.fit()));
  });
  element.addEventListener("hide", () => current.leave());
  store.on("behaviour", () => (logic() === known ? current.light() : outdate()));
  store.on(["model", "view"], outdate);
  show();
}

export const tryIt: Panel = { id: "try", title: "Try it", mount };
