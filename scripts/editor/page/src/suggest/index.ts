// The library's closest behaviours to what is being drawn.
import { api } from "../api";
import type { Panel } from "../app";
import { breakable, fill, h } from "../dom";
import { latest } from "../latest";
import { picture } from "../picture";
import { store } from "../store";
import { compare, likeness, percent, share, type Hit, type Query } from "./compare";
import { elsewhere } from "./elsewhere";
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
  let thumbnails = new Map<string, HTMLElement>();

  const query = (): Query => ({ behaviour: store.behaviour, name: store.nameInView, ...refine.wanted() });

  /** A card does not wait for its picture, and a picture is kept while its behaviour stays among the hits. */
  function frames(hits: Hit[]): HTMLElement[] {
    const earlier = thumbnails;
    thumbnails = new Map();
    return hits.map(({ behaviour }) => {
      const key = JSON.stringify(behaviour);
      const frame = earlier.get(key) ?? h("span", { class: "hit-picture" });
      if (!earlier.has(key)) void picture(behaviour).then((drawn) => fill(frame, drawn));
      thumbnails.set(key, frame);
      return frame;
    });
  }

  function card(hit: Hit, frame?: HTMLElement): HTMLElement {
    const label = `${hit.name}, ${likeness(hit)}`;
    return h(
      "button",
      { class: "hit", "aria-label": label, title: hit.behaviour.description, onclick: () => compare(query(), hit) },
      frame,
      h("span", { class: "hit-name" }, breakable(hit.name)),
      hit.uses_this && h("small", { class: "hit-uses muted" }, "uses this one"),
      hit.also && h("small", { class: "hit-uses muted", title: hit.also.join(", ") }, `and ${hit.also.length} like it`),
      h("span", { class: "hit-score" }, percent(share(hit))),
      h("progress", { value: share(hit), "aria-hidden": true }),
    );
  }

  function say(text: string): void {
    fill(note, text);
    note.hidden = !text;
  }

  const refresh = latest(
    list,
    () => api.call<Found>("suggest.search", query()),
    ({ hits, faults, blank }) => {
      others.follow(hits);
      const pictures = frames(hits);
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
  const others = elsewhere(query);

  element.append(h("div", { class: "stack" }, refine.element, note, list, others.element));
  store.on(["behaviour", "library", "model"], refresh);
  refresh();
}

export const suggestions: Panel = { id: "suggestions", title: "Suggestions", mount };
