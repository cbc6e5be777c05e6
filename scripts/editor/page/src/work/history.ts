export interface Step {
  label: string;
  /** What it changed, so that the steps of a replaced document can be forgotten. */
  subject?: object;
  undo(): unknown;
  redo(): unknown;
}

const LIMIT = 300;
const MERGE_MS = 1500;

export class History {
  done: Step[] = [];
  undone: Step[] = [];
  private last: { merge?: string; time: number } = { time: 0 };
  private moving = Promise.resolve();

  constructor(private changed: () => void) {}

  add(step: Step, merge?: string): void {
    const top = this.done.at(-1);
    const continues = merge !== undefined && merge === this.last.merge && Date.now() - this.last.time < MERGE_MS;
    if (top && continues && top.subject === step.subject) top.redo = step.redo;
    else this.done = [...this.done.slice(1 - LIMIT), step];
    this.last = { merge, time: Date.now() };
    this.undone = [];
    this.changed();
  }

  forget(subject: object): void {
    this.done = this.done.filter((step) => step.subject !== subject);
    this.undone = this.undone.filter((step) => step.subject !== subject);
    this.changed();
  }

  /** Steps that ask the server take time, so moves wait their turn. A step that fails is dropped. */
  move(direction: "undo" | "redo"): Promise<void> {
    const moved = this.moving.then(async () => {
      const [from, to] = direction === "undo" ? (["done", "undone"] as const) : (["undone", "done"] as const);
      const step = this[from].pop();
      if (!step) return;
      this.last = { time: 0 };
      await step[direction](); // which may replace both lists
      this[to].push(step);
    });
    this.moving = moved.then(this.changed, this.changed);
    return moved;
  }
}
