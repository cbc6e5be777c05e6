// What the scenarios reach of the open behaviour: marked on the drawing, summed up, and with the gaps listed.
import { showPanel } from "../../app";
import { type Child, h } from "../../dom";
import { store } from "../../store";
import type { Mark } from "../../types";
import { addressIn } from "../marks";
import type { Trail } from "../run";

const VERBS = { states: "never entered", transitions: "never fired", nodes: "never ran" };

export interface Covered {
  group: keyof typeof VERBS;
  title: string;
  /** It begins in the open behaviour. */
  trail: Trail;
  count: number;
}

/** An arrow from any state is a part for each state that it leaves, and shows their sum. */
export function marksOf(parts: Covered[]): Mark[] {
  const drawn = new Map<string, Covered>();
  for (const part of parts) {
    const key = part.trail.map(({ address }) => address.join("/")).join(" ");
    drawn.set(key, { ...part, count: part.count + (drawn.get(key)?.count ?? 0) });
  }
  return [...drawn.values()].flatMap(({ trail, count }): Mark[] => {
    const address = addressIn([trail[0].behaviour], trail);
    return address ? [count > 0 ? { address, kind: "covered", text: `${count}×` } : { address, kind: "uncovered", text: "never" }] : [];
  });
}

/** Such as "2/2 states, 1/2 transitions". */
function summary(parts: Covered[]): string {
  const groups = Object.keys(VERBS).map((name) => [name, parts.filter(({ group }) => group === name)] as const);
  return groups.flatMap(([name, all]) => (all.length > 0 ? `${all.filter(({ count }) => count > 0).length}/${all.length} ${name}` : [])).join(", ");
}

function gap({ group, title, trail }: Covered): HTMLElement {
  function reveal(): void {
    showPanel("canvas");
    store.reveal(trail[0].address);
  }
  return h("li", {}, h("button", { class: "quiet", onclick: reveal }, h("span", { class: "muted" }, VERBS[group]), " ", title));
}

export function account(parts: Covered[]): Child {
  return [h("p", { role: "status" }, summary(parts)), h("ul", {}, parts.filter(({ count }) => count === 0).map(gap))];
}
