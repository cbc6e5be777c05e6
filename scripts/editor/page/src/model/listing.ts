// The list of a game model's entries, searched and sorted. Neither changes their order in the file.
import { type Child, fill, h } from "../dom";
import { box, note, select } from "../inspector/form";
import { store } from "../store";
import { type Kind, KINDS } from "./kinds";
import { countOf, onCounted } from "./uses";

interface Row {
  kind: Kind;
  position: number;
  entry: { name: string; description?: string; category?: string };
}

const byText = new Intl.Collator(undefined, { numeric: true }).compare;
const uses = ({ kind, entry }: Row) => countOf(kind, entry.name) ?? 0;

const ORDERS: Record<string, (a: Row, b: Row) => number> = {
  "As declared": () => 0,
  "By name": (a, b) => byText(a.entry.name, b.entry.name),
  "By category": (a, b) => byText(a.entry.category ?? "", b.entry.category ?? "") || byText(a.entry.name, b.entry.name),
  "Most used first": (a, b) => uses(b) - uses(a),
  "Least used first": (a, b) => uses(a) - uses(b),
};

let [sought, order] = ["", "As declared"];

export function clearSearch(): void {
  sought = "";
}

function rowsOf(kind: Kind): Row[] {
  const words = sought.toLowerCase().split(/\s+/);
  const fits = ({ entry: { name, description, category } }: Row) => words.every((word) => [name, description, category].join(" ").toLowerCase().includes(word));
  const entries: Row["entry"][] = store.model[kind.list] ?? [];
  return entries.map((entry, position) => ({ kind, position, entry })).filter(fits).sort(ORDERS[order]);
}

/** Lists the entries of the open kind or, while something is sought, those of every kind that have its words. */
export function listing(open: Kind, index: number, show: (kind: Kind, position: number) => void): HTMLElement {
  const names = box("model-names");
  const choice = ({ kind, position, entry: { name, description } }: Row) => {
    const count = countOf(kind, name);
    const props = { class: "quiet", title: description ?? name, "aria-label": name, "aria-current": kind === open && position === index };
    const tally = count !== undefined && h("span", { class: "model-count", title: "Uses" }, count || "unused");
    return h("button", { ...props, onclick: () => show(kind, position) }, h("span", {}, name), tally);
  };
  const section = (kind: Kind): Child[] => {
    const rows = rowsOf(kind);
    return rows.length ? [h("h4", {}, kind.title), rows.map(choice)] : [];
  };
  const draw = () => {
    const focused = names.contains(document.activeElement) && document.activeElement?.ariaLabel;
    const found = sought.trim() ? KINDS.flatMap(section) : rowsOf(open).map(choice);
    fill(names, found.length || !sought.trim() ? found : note("Nothing has those words."));
    [...names.querySelectorAll("button")].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
  };
  const search = h("input", { type: "search", value: sought, placeholder: "Search all kinds", "aria-label": "Search the game model" });
  search.addEventListener("input", () => ((sought = search.value), draw()));
  search.addEventListener("keydown", ({ key }) => key === "Enter" && names.querySelector("button")?.click());
  onCounted(draw);
  draw();
  queueMicrotask(() => names.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" }));
  return box("model-listing", search, select<string>("Sort", Object.keys(ORDERS), order, (chosen = order) => ((order = chosen), draw())), names);
}
