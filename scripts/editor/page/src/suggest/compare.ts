// One suggestion beside the sketch, and what can be done with it.
import { api } from "../api";
import { ask, choose, showPanel, toast } from "../app";
import { h } from "../dom";
import { picture } from "../picture";
import { store } from "../store";
import type { Behaviour, Mark } from "../types";
import { insert } from "./insert";

export interface Query {
  behaviour?: Behaviour;
  /** What the library calls the drawing, which is never suggested to itself. */
  name?: string;
  text: string;
  properties: Record<string, number>;
}

export interface Hit {
  name: string;
  similarity: number;
  /** It uses the open behaviour, which therefore cannot take it in. */
  uses_this?: boolean;
  behaviour: Behaviour;
}

interface Side {
  behaviour: Behaviour;
  marks: Mark[];
}

interface Completed {
  behaviour: Behaviour;
  /** What had to be made up. */
  notes: string[];
}

export const percent = (share: number) => `${Math.round(share * 100)}%`;
export const likeness = (hit: Hit) => `${percent(hit.similarity)} similar${hit.uses_this ? ", uses this one" : ""}`;

/** A picture that would have to shrink further than this to fit is scrolled instead. */
const LEAST_SCALE = 0.6;

async function figure(caption: string, { behaviour, marks }: Side): Promise<HTMLElement> {
  const drawn = await picture(behaviour, { marks, labels: true });
  const { width, height } = drawn.viewBox.baseVal;
  Object.assign(drawn.style, { minWidth: `${width * LEAST_SCALE}px`, minHeight: `${height * LEAST_SCALE}px` });
  return h("figure", {}, h("figcaption", {}, caption), h("div", {}, drawn));
}

async function complete(query: Query, hit: Hit): Promise<void> {
  const { behaviour, notes } = await api.call<Completed>("suggest.adapt", { ...query, hit: hit.name });
  if (store.behaviour !== query.behaviour) return toast("The drawing changed meanwhile. Choose the suggestion again.", "error");
  store.level = [];
  store.edit(`Complete from ${hit.name}`, (draft) => {
    for (const key of Object.keys(draft)) Reflect.deleteProperty(draft, key);
    Object.assign(draft, behaviour);
  });
  showPanel("canvas");
  if (notes.length) await choose("Check these", h("ul", {}, notes.map((note) => h("li", {}, note))), []);
}

async function openCopy(hit: Hit): Promise<void> {
  const name = await ask("Name of the copy", `${hit.name} copy`);
  if (!name) return;
  store.openUnsaved({ ...structuredClone(hit.behaviour), name });
  showPanel("canvas");
}

export async function compare(query: Query, hit: Hit): Promise<void> {
  const { sketch, found } = await api.call<{ sketch?: Side; found: Side }>("suggest.explain", { ...query, hit: hit.name });
  const candidates = found.marks.filter(({ kind, text }) => kind === "adapt" && text);
  const body = h(
    "div",
    { class: "comparison stack" },
    hit.behaviour.description && h("p", { class: "muted" }, hit.behaviour.description),
    h("div", { class: "comparison-sides" }, sketch && (await figure("Your sketch", sketch)), await figure(hit.name, found)),
    h("div", { class: "row muted" }, h("span", { class: "key key-match" }), sketch ? "Matches your sketch" : "Matches", h("span", { class: "key key-adapt" }), "Needs adapting"),
    candidates.length > 0 && h("h3", {}, `To adapt in ${hit.name}`),
    candidates.length > 0 && h("ul", { "aria-label": "To adapt" }, candidates.map(({ text }) => h("li", {}, text))),
  );
  const actions = new Map<string, () => unknown>();
  if (sketch && !hit.uses_this) actions.set("Complete my sketch", () => complete(query, hit));
  actions.set("Open a copy", () => openCopy(hit));
  if (query.behaviour && !hit.uses_this) actions.set("Insert as a composite", () => (insert(hit.name), showPanel("canvas")));
  const answer = choose(`${hit.name}: ${likeness(hit)}`, body, [...actions.keys()]);
  for (const side of body.querySelectorAll("figure")) {
    side.querySelector(":is(.mark-match, .mark-adapt) > .pic-body")?.scrollIntoView({ block: "center", inline: "center" });
  }
  await actions.get((await answer) ?? "")?.();
}
