// What is drawn for one level of a machine: a figure for each state and an arrow for each transition.
import { clip, widthOf } from "../picture/shapes";
import type { Level, State, Transition } from "../types";
import type { Box, Size } from "./geometry";
import { member } from "./levels";
import type { Link } from "./routing";

export type Look = "atomic" | "composite" | "reference" | "tree" | "empty" | "outside";

export interface Figure {
  /** Its place in the level's states. Stand-ins, for "any state" and for states of other levels, have none. */
  index?: number;
  state?: State;
  look: Look;
  title: string;
  detail: string;
  box: Box;
}

export interface Arrow extends Link {
  index: number;
  source: Figure;
  target: Figure;
  lines: string[];
  /** Its turn among the transitions that it competes with, if there are any. */
  order?: number;
  hint: string;
}

export interface Diagram {
  figures: Figure[];
  arrows: Arrow[];
}

export const STATE_HEIGHT = 56;
export const LINE_HEIGHT = 15;
export const ORDER_WIDTH = 20;
const LINE_LENGTH = 28;

function wrap(text: string): string[] {
  const lines: string[] = [];
  for (const word of text.trim().split(/\s+/)) {
    const last = lines.at(-1);
    if (last && (last.length + word.length < LINE_LENGTH || lines.length === 3)) lines.splice(-1, 1, `${last} ${word}`);
    else lines.push(word);
  }
  return lines.map((line) => clip(line, LINE_LENGTH + 8));
}

const steps = (list: State["actions"]): string =>
  list
    .map((step) => (step.action ?? `${step.kind} ${step.variable ?? step.message ?? ""}`) + (step.guard ? ` if ${step.guard.when ?? "…"}` : ""))
    .join(", ");

/** When a transition fires, unless that is always. */
export const trigger = ({ on, when }: Transition): string | undefined => (on ? `on ${on.join(", ")}${when ? ` when ${when}` : ""}` : when);

export const stateName = (state: State): string => state.name || state.use || state.actions[0]?.action || `#${state.id}`;

function describe(state: State): [Look, string] {
  const count = state.states.length;
  if (state.use) return ["reference", `uses ${state.use}`];
  if (state.tree) return ["tree", "behaviour tree"];
  if (state.marker) return ["empty", `${state.marker} marker`];
  if (count && state.regions) return ["composite", count === 1 ? "1 region" : `${count} regions`];
  if (count) return ["composite", count === 1 ? "1 state" : `${count} states`];
  if (state.actions.length) return ["atomic", steps(state.actions)];
  if (state.final) return ["atomic", `ends in ${state.final}`];
  const moment = (["entry", "exit"] as const).find((key) => state[key].length);
  return ["empty", moment ? `${moment}: ${steps(state[moment])}` : "empty"];
}

function stateFigure(state: State, index: number): Figure {
  const [look, about] = describe(state);
  const [name, detail] = [clip(stateName(state), 26), clip(about, 30)];
  const text = Math.max(widthOf(name, "name"), widthOf(detail, "detail"));
  const width = Math.max(140, 20 * Math.ceil((text + 32) / 20));
  return { index, state, look, title: name, detail, box: { x: state.x ?? 0, y: state.y ?? 0, width, height: STATE_HEIGHT } };
}

function standIn(key: string): Figure {
  const name = key === "*" ? "any state" : clip(key, 30);
  return { look: "outside", title: name, detail: "", box: { x: 0, y: 0, width: widthOf(name, "detail") + 28, height: 28 } };
}

function labelSize(lines: string[], order?: number): Size {
  const text = Math.max(...lines.map((line) => widthOf(line, "detail")));
  return { width: text + 16 + (order ? ORDER_WIDTH : 0), height: lines.length * LINE_HEIGHT + 8 };
}

export function diagram(level: Level): Diagram {
  const figures = level.states.map(stateFigure);
  const standIns = new Map<string, Figure>();
  const end = (key: string): Figure => {
    const found = figures[member(level, key)];
    if (found) return found;
    const figure = standIns.get(key) ?? standIn(key);
    standIns.set(key, figure);
    return figure;
  };
  const sources = level.transitions.map((transition) => end(transition.from));
  const targets = level.transitions.map(({ from, to }) => end(to || from));
  const any = standIns.get("*");
  const arrows = level.transitions.map((transition, index): Arrow => {
    const [source, target] = [sources[index], targets[index]];
    const competes = (other: Figure, i: number) => other === source || (other === any && targets[i] !== source);
    const rivals = sources.flatMap((other, i) => (competes(other, i) ? [i] : []));
    const order = rivals.length > 1 ? rivals.indexOf(index) + 1 : undefined;
    const lines = wrap(trigger(transition) || "always");
    if (transition.actions.length) lines.push(clip(`/ ${steps(transition.actions)}`, LINE_LENGTH));
    if (!transition.to) lines.push("(stays)");
    if (transition.also) lines.push(clip(`(also to ${transition.also.join(", ")})`, LINE_LENGTH));
    if (transition.inside) lines.push("(inside)");
    const hint = `${source.title} → ${target.title}: ${trigger(transition) || "always"}`;
    return { index, source, target, from: source.box, to: target.box, lines, order, hint, label: labelSize(lines, order) };
  });
  return { figures: [...figures, ...standIns.values()], arrows };
}
