// The frame of the suggestions: one line while they have nothing good, and a part of the side when they do.
import { fill, h, type Child } from "../dom";
import { iconButton } from "../icons";

export function strip(element: HTMLElement, words: HTMLElement, ...content: Child[]) {
  let good = false;
  /** What the designer chose, which holds from then on. */
  let chosen: boolean | undefined;
  const body = h("div", { class: "stack strip-body" }, content);
  const toggle = h("button", { class: "quiet strip-title", onclick: () => ((chosen = Boolean(body.hidden)), draw()) }, "Suggestions");
  const taller = iconButton("taller", "More room for suggestions", () => {
    const tall = taller.ariaPressed !== "true";
    taller.ariaPressed = String(tall);
    chosen = tall || undefined;
    draw();
  });
  taller.ariaPressed = "false";

  function draw(): void {
    body.hidden = !(chosen ?? good);
    toggle.ariaExpanded = String(!body.hidden);
    toggle.title = good ? "" : "The library has nothing close to this";
  }
  words.addEventListener("input", () => (chosen ||= undefined));
  fill(element, h("div", { class: "row strip-head" }, toggle, words, taller), body);
  draw();
  return {
    /** Says whether there is something worth the room. It does not close under the hand of someone who is using it. */
    offer(worthwhile: boolean): void {
      good = worthwhile || (good && body.contains(document.activeElement));
      draw();
    },
  };
}
