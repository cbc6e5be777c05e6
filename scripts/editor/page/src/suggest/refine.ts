// The words and property values that refine a search.
import { fill, h } from "../dom";
import { store } from "../store";
import type { Property } from "../types";

export function refiners(changed: () => void) {
  const wanted = new Map<string, number>();
  const text = h("input", { type: "search", placeholder: "What should it do?", "aria-label": "Words to look for", oninput: changed });
  const count = h("span", { class: "badge" });
  const sliders = h("div", { class: "sliders" });
  const details = h("details", {}, h("summary", { class: "muted" }, "Properties", count), sliders);

  /** A slider counts from when it is moved, or its box is ticked. */
  function slider({ name, min = 0, max = 1, default: usual, description }: Property) {
    const value = wanted.get(name) ?? (typeof usual === "number" ? usual : min);
    const step = Number.isInteger(min) && Number.isInteger(max) && Number.isInteger(value) ? 1 : (max - min) / 100;
    const box = h("input", { type: "checkbox", checked: wanted.has(name), "aria-label": `Search by ${name}` });
    const range = h("input", { type: "range", min, max, step, value, "aria-label": `${name} wanted` });
    const shown = h("span", { class: "muted" }, wanted.get(name) ?? "any");
    function take(counts: boolean): void {
      box.checked = counts;
      if (counts) wanted.set(name, range.valueAsNumber);
      else wanted.delete(name);
      fill(shown, wanted.get(name) ?? "any");
      fill(count, wanted.size || "");
      changed();
    }
    box.addEventListener("change", () => take(box.checked));
    range.addEventListener("input", () => take(true));
    return [h("label", { class: "row", title: description }, box, name), range, shown];
  }

  function draw(): void {
    const ranged = store.model.properties.filter(({ min, max }) => min !== undefined && max !== undefined);
    const gone = [...wanted.keys()].filter((name) => !ranged.some((property) => property.name === name));
    for (const name of gone) wanted.delete(name);
    fill(sliders, ranged.map(slider));
    fill(count, wanted.size || "");
    details.hidden = !ranged.length;
    if (gone.length) changed();
  }
  store.on("model", draw);
  draw();

  return {
    text,
    details,
    wanted: () => ({ text: text.value, properties: Object.fromEntries(wanted) }),
  };
}
