// Says in the top bar what is under way, once it has taken long enough to notice.
import { fill, h } from "./dom";

const NOTICEABLE_MS = 200;

export const progress = h("span", { class: "progress", role: "status" });
const slow = new Set<{ label: string }>();
const draw = () => fill(progress, [...slow].slice(-1).map(({ label }) => `${label}…`));

export async function busy<Result>(label: string, work: Promise<Result>): Promise<Result> {
  const task = { label };
  const timer = setTimeout(() => (slow.add(task), draw()), NOTICEABLE_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (slow.delete(task)) draw();
  }
}
