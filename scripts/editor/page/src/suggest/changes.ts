// What completing a drawing would do, listed before it is done.
import { h } from "../dom";
import type { Address, Behaviour } from "../types";

interface Line {
  verb: string;
  subject: string;
  detail?: string;
  /** It was made up, or undoes something that was drawn. */
  check?: boolean;
}

export interface Completed {
  behaviour: Behaviour;
  /** The states and nodes that were not drawn. */
  added?: Address[];
  to_drawing: Line[];
  to_case: Line[];
  /** It matters whether the case's other terms are kept. */
  has_terms?: boolean;
}

function list(title: string, lines: Line[]): HTMLElement | false {
  const items = lines.map(({ verb, subject, detail, check }) =>
    h("li", { class: check ? "to-check" : "" }, h("span", { class: "muted" }, verb), " ", h("b", {}, subject), detail && `: ${detail}`, check && h("em", {}, " Check this.")),
  );
  return items.length > 0 && h("section", {}, h("h3", {}, title), h("ul", { "aria-label": title, tabindex: 0 }, items));
}

export function changeLists({ to_drawing, to_case }: Completed, from: string): HTMLElement {
  return h("div", { class: "change-lists" }, list("Changes to your drawing", to_drawing), list(`Differences from ${from}`, to_case));
}
