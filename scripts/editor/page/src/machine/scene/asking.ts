// What a chart asks of the server and of the worker.
import { api, codeOf } from "../../api";
import type { Address, Behaviour } from "../../types";
import type { Order, Said, Scene } from "./types";

// Started at once, since editing goes on when the server that has its script is stopped.
const worker = new Worker("scene-worker.js", { type: "module" });

export function sceneOf(order: Order): Promise<Scene> {
  const style = getComputedStyle(document.body);
  const families = { font: style.getPropertyValue("--font"), mono: style.getPropertyValue("--mono") };
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ order, families }, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data: { scene, error } }: MessageEvent<{ scene?: Scene; error?: Error }>) => {
      port1.close();
      if (scene) resolve(scene);
      else reject(error);
    };
  });
}

/** The fields that `charts.describe` takes no notice of. */
const UNSAID = new Set(["x", "y", "layout", "notes", "description"]);
const MOST_KEPT = 30;

/** Asks about one machine, and keeps the latest answers: they spare a move the question, and serve while the server is stopped. */
export class Describer {
  private answers = new Map<string, { said: Said; outdated?: boolean }>();
  private last: Said = { states: [], transitions: [] };

  constructor(private level: Address) {}

  /** For when the game model or another behaviour has changed. */
  outdate(): void {
    for (const answer of this.answers.values()) answer.outdated = true;
  }

  async describe(behaviour: Behaviour, opened: string[]): Promise<Said> {
    // An argument may be called "x" too.
    const key = JSON.stringify([behaviour, opened], (name, value: unknown) => (name === "args" ? JSON.stringify(value) : UNSAID.has(name) ? undefined : value));
    const known = this.answers.get(key);
    if (known && !known.outdated) return (this.last = known.said);
    const answer = { said: known?.said ?? this.last };
    try {
      this.answers.delete(key);
      this.answers.set(key, answer);
      answer.said = await api.call<Said>("charts.describe", { behaviour, level: this.level, opened });
    } catch (error) {
      Object.assign(answer, { outdated: true });
      if (codeOf(error) !== "offline") throw error;
    }
    if (this.answers.size > MOST_KEPT) this.answers.delete([...this.answers.keys()][0]);
    return (this.last = answer.said);
  }
}
