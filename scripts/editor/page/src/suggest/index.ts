// The library's closest behaviours to what is being drawn.
import { api } from "../api";
import { registerPanel } from "../app";
import { fill, h } from "../dom";
import { latest } from "../latest";
import { picture } from "../picture";
import { store } from "../store";
import { compare, percent, type Hit, type Query } from "./compare";
import { refiners } from "./refine";
import "./suggest.css";

interface Found {
  hits: Hit[];
  faults: string[];
  /** There was nothing to search with. */
  blank?: boolean;
}

function mount(element: HTMLElement): void {
  const list = h("div", { class: "hits", role: "group", "aria-label": "Closest behaviours" });
  const note = h("p", { class: "muted hits-note" });
  let thumbnails = new Map<string, SVGSVGElement>();

  const query = (): Query => ({ behaviour: store.behaviour, name: store.name, ...refine.wanted() });

  async function search() {
    const found = await api.call<Found>("suggest.search", query());
    const drawn = await Promise.all(
      found.hits.map(async ({ behaviour }) => {
        const key = JSON.stringify(behaviour);
        return [key, thumbnails.get(key) ?? (await picture(behaviour))] as const;
      }),
    );
    thumbnails = new Map(drawn);
    return { ...found, pictures: drawn.map(([, thumbnail]) => thumbnail) };
  }

  function card(hit: Hit, thumbnail?: SVGSVGElement): HTMLElement {
    const label = `${hit.name}, ${percent(hit.similarity)} similar`;
    return h(
      "button",
      { class: "hit", "aria-label": label, title: hit.behaviour.description, onclick: () => compare(query(), hit) },
      h("span", { class: "hit-picture" }, thumbnail),
      h("span", { class: "hit-caption" }, h("span", { class: "hit-name" }, hit.name), h("span", { class: "muted" }, percent(hit.similarity))),
      h("progress", { value: hit.similarity, "aria-hidden": true }),
    );
  }

  function say(text: string): void {
    fill(note, text);
    note.hidden = !text;
  }

  const refresh = latest(
    list,
    search,
    ({ hits, faults, blank, pictures }) => {
      fill(list, hits.map((hit, index) => card(hit, pictures[index])));
      if (faults[0]) say(`Searching without what is unfinished: ${faults[0]}`);
      else if (blank) say("Start drawing, or say what you need, and the library's closest behaviours appear here.");
      else say(hits.length ? "" : "The library has nothing like this yet.");
    },
    (message) => {
      fill(list);
      say(message);
    },
  );
  const refine = refiners(refresh);

  element.append(h("div", { class: "stack" }, refine.element, note, list));
  for (const topic of ["behaviour", "library"] as const) store.on(topic, refresh);
  refresh();
}

registerPanel({ id: "suggestions", title: "Suggestions", area: "side", mount });
