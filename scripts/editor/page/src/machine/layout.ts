// Gives a place to the figures that have none.
import type { ElkNode } from "elkjs/lib/elk-api";
import { layOut } from "../elk";
import type { Diagram, Figure } from "./diagram";
import { clear, type Point } from "./geometry";

/** Layers read best while a machine is small, but grow into a long ribbon. */
const MOST_IN_LAYERS = 6;

const LAYERS = {
  "elk.algorithm": "layered",
  "elk.direction": "DOWN",
  "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
  "elk.layered.nodePlacement.bk.fixedAlignment": "BALANCED",
  "elk.spacing.componentComponent": "80",
};

const WEB = { "elk.algorithm": "stress", "elk.stress.iterationLimit": "200", "elk.stress.epsilon": "0.001" };

/** A web starts from a force layout, each round of which is slow and visits every pair of figures. */
const forceRounds = (figures: number): number => Math.min(300, Math.ceil(400_000 / figures ** 2));

/** Figures and labels are wide, so a web is squeezed vertically. */
const SQUEEZE = 0.85;

const snap = (value: number): number => 10 * Math.round(value / 10);

const isPlaced = ({ state }: Figure): boolean => state?.x !== undefined && state.y !== undefined;

/** Lays out the whole diagram, whatever places it had. */
export async function arrange({ figures, arrows }: Diagram): Promise<void> {
  const small = figures.length <= MOST_IN_LAYERS;
  const id = (figure: Figure) => String(figures.indexOf(figure));
  const widest = Math.max(80, ...arrows.map((arrow) => arrow.label.width));
  const tallest = Math.max(0, ...arrows.map((arrow) => arrow.label.height));
  const initialFirst = [...figures].sort((a, b) => Number(!a.state?.initial) - Number(!b.state?.initial));
  const graph: ElkNode = {
    id: "level",
    layoutOptions: small
      ? { ...LAYERS, "elk.spacing.nodeNode": String(widest + 40), "elk.layered.spacing.nodeNodeBetweenLayers": String(70 + 2 * tallest) }
      : {
          ...WEB,
          "elk.force.iterations": String(forceRounds(figures.length)),
          "elk.stress.desiredEdgeLength": String(230 + Math.min(widest, 160)),
        },
    children: initialFirst.map((figure) => ({ id: id(figure), width: figure.box.width, height: figure.box.height })),
    edges: arrows
      .filter(({ source, target }) => source !== target)
      .map(({ source, target, index }) => ({ id: `arrow${index}`, sources: [id(source)], targets: [id(target)] })),
  };
  const { children = [] } = await layOut(graph);
  const taken: Figure["box"][] = [];
  for (const { id, x = 0, y = 0 } of children) {
    const box = figures[Number(id)]?.box;
    if (!box) continue;
    Object.assign(box, clear({ ...box, x: snap(x), y: snap(small ? y : y * SQUEEZE) }, taken, 40));
    taken.push(box);
  }
}

/** The places found for each shape of diagram. */
export type Layouts = Map<string, Promise<Point[]>>;

/** Editing a condition, say, neither waits for another layout nor moves anything. */
async function arrangeOnce(diagram: Diagram, remembered: Layouts): Promise<void> {
  const { figures, arrows } = diagram;
  const shape = [figures.length, ...arrows.map(({ source, target }) => `${figures.indexOf(source)}>${figures.indexOf(target)}`).sort()].join();
  const found = remembered.get(shape) ?? arrange(diagram).then(() => figures.map(({ box: { x, y } }) => ({ x, y })));
  remembered.set(shape, found);
  const places = await found;
  figures.forEach(({ box }, i) => Object.assign(box, places[i]));
}

/** Keeps the places that states have, and puts each other figure beside one that it is joined to. */
export async function place(diagram: Diagram, remembered: Layouts): Promise<void> {
  const placed = new Set(diagram.figures.filter(isPlaced));
  if (!placed.size && diagram.figures.length) return arrangeOnce(diagram, remembered);
  for (const figure of diagram.figures.filter((other) => !placed.has(other))) {
    const arrow = diagram.arrows.find(
      ({ source, target }) => (source === figure && placed.has(target)) || (target === figure && placed.has(source)),
    );
    const taken = [...placed].map(({ box }) => box);
    const { x, y } = (arrow && (arrow.source === figure ? arrow.to : arrow.from)) ?? taken[0] ?? figure.box;
    Object.assign(figure.box, clear({ ...figure.box, x, y: y + 160 }, taken, 50));
    placed.add(figure);
  }
}
