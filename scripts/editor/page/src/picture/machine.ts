// A machine as shapes, with every composite open.
import type { ElkExtendedEdge, ElkNode, ElkPoint } from "elkjs/lib/elk-api";
import { layOut, layOutAside } from "../elk";
import { title } from "../tree/words";
import type { Address, Level, State, Transition } from "../types";
import { inRows } from "./rows";
import { clip, shape, shift, text, tooltip, widthOf, type Shape } from "./shapes";

/** A drawing whose parts can be marked. */
export interface Scene {
  width: number;
  height: number;
  shapes: Shape[];
}

/** Registers a shape as the one that stands for an address, and gives it back. */
export type Claim = (address: Address, shape: Shape) => Shape;

const HEAD = 30;
const MARGIN = 12;

/** A level with more states than this is laid out roughly, as its details are too small to see. */
const MANY = 30;
const ROUGH = { "elk.layered.thoroughness": "1", "elk.layered.nodePlacement.strategy": "SIMPLE", "elk.edgeRouting": "POLYLINE" };

const nameOf = (state: State): string =>
  state.name || (state.use ?? [...state.actions, ...(state.tree ? [state.tree] : [])].map(title)[0] ?? "?");

/** Pictures are drawn with no word from the server, so they find only the states of a level's own, by id or by name. */
function member({ states }: Level, key: string): number {
  const byId = states.findIndex(({ id }) => `#${id}` === key);
  return byId >= 0 ? byId : states.findIndex(({ name }) => name === key);
}

const trigger = ({ on, when }: Transition): string | undefined => (on ? `on ${on.join(", ")}${when ? ` when ${when}` : ""}` : when);

const polyline = (points: ElkPoint[]): string =>
  points.map(({ x, y }, i) => (i ? `l${x - points[i - 1].x} ${y - points[i - 1].y}` : `m${x} ${y}`)).join("");

const group = (at: Partial<ElkPoint>, shapes: Shape[]): Shape => shift(shape("g", "", {}, ...shapes), at);

function arrow(edge: ElkExtendedEdge): Shape[] {
  const points = (edge.sections ?? []).flatMap((part) => [part.startPoint, ...(part.bendPoints ?? []), part.endPoint]);
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return [];
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  const barb = (turn: number) => ({ x: tip.x - 9 * Math.cos(angle + turn), y: tip.y - 9 * Math.sin(angle + turn) });
  return [
    shape("path", "pic-line", { d: polyline(points) }),
    shape("path", "pic-tip", { d: polyline([barb(0.46), tip, barb(-0.46)]) }),
    ...(edge.labels ?? []).map((label) => text("pic-note", (label.x ?? 0) + 2, (label.y ?? 0) + 11, label.text ?? "")),
  ];
}

async function stateScene(state: State, address: Address, labels: boolean, claim: Claim): Promise<Scene> {
  const name = clip(nameOf(state), 28);
  const does = state.use ?? (state.tree ? "tree" : state.actions.map(title).join(", "));
  const note = labels && does !== nameOf(state) ? clip(does, 32) : "";
  const inner = state.states.length ? await machineScene(state, address, labels, claim) : undefined;
  const width = Math.max(48, widthOf(name, "title"), widthOf(note, "note"), inner?.width ?? 0) + 2 * MARGIN;
  const height = HEAD + (inner ? inner.height + MARGIN : note ? 16 : 2);
  const look = inner || state.use || state.tree ? "holder" : does ? "state" : "blank";
  const shapes = [
    tooltip(nameOf(state)),
    shape("rect", `pic-body pic-${look}${state.initial ? " pic-initial" : ""}`, { width, height, rx: 9 }),
    text("pic-title", MARGIN, 20.5, name),
    inner ? group({ x: MARGIN, y: HEAD }, inner.shapes) : text("pic-note", MARGIN, 36, note),
  ];
  if (state.initial) shapes.push(shape("circle", "pic-start", { cx: 3, cy: 3, r: 4.5 }));
  return { width, height, shapes };
}

export async function machineScene(level: Level, address: Address, labels: boolean, claim: Claim): Promise<Scene> {
  const addressOf = (i: number): Address => [...address, "states", i];
  const boxes = await Promise.all(level.states.map((state, i) => stateScene(state, addressOf(i), labels, claim)));
  // An arrow into a composite ends at its border.
  const end = (key: string) => (key === "*" ? boxes.length : member(level, key) >= 0 ? member(level, key) : member(level, key.split("/")[0] ?? ""));
  const edges = level.transitions.flatMap((transition, i): ElkExtendedEdge[] => {
    const [{ from, to = from }, when] = [transition, trigger(transition)];
    const [source, target] = [end(from), end(to)];
    const words = labels && when ? clip(when, 44) : "";
    const label = words ? [{ text: words, width: widthOf(words, "note") + 4, height: 14 }] : [];
    return source < 0 || target < 0 ? [] : [{ id: `${i}`, sources: [`s${source}`], targets: [`s${target}`], labels: label }];
  });
  if (level.transitions.some(({ from }) => from === "*")) {
    const shapes = [shape("rect", "pic-body pic-blank", { width: 48, height: 24, rx: 12 }), text("pic-note", 14, 16, "any")];
    boxes.push({ width: 48, height: 24, shapes });
  }
  const large = boxes.length > MANY;
  const graph: ElkNode = await (!labels ? inRows : large ? layOutAside : layOut)({
    id: "level",
    layoutOptions: {
      "elk.algorithm": "layered",
      "elk.direction": "DOWN",
      "elk.padding": "[top=2,left=2,bottom=2,right=2]",
      "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
      "elk.layered.thoroughness": "3",
      "elk.layered.spacing.nodeNodeBetweenLayers": "16",
      ...(large && ROUGH),
    },
    children: boxes.map(({ width, height }, i) => ({ id: `s${i}`, width, height })),
    edges,
  });
  const arrows = (graph.edges ?? []).map((edge) =>
    claim([...address, "transitions", Number(edge.id)], shape("g", "", {}, ...arrow(edge))),
  );
  const states = boxes.map((box, i) => claim(addressOf(i), group(graph.children?.[i] ?? {}, box.shapes)));
  return { width: graph.width ?? 0, height: graph.height ?? 0, shapes: [...arrows, ...states] };
}
