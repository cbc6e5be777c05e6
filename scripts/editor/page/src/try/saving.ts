// The dialog that saves a run, or a stretch of one, as a scenario.
import { choose, refuse, toast } from "../app";
import { h } from "../dom";
import { labelled } from "./inputs";
import type { Moment, Source } from "./run";

export async function saveScenario(source: Source, { first, position, length, whole }: Moment): Promise<void> {
  const tick = (props: object) => h("input", { type: "number", min: first + 1, max: length, ...props });
  const name = h("input", { required: true, spellcheck: false });
  const [from, to] = [tick({ placeholder: "automatic" }), tick({ value: position === first ? length : position, required: true })];
  const form = [
    h("p", { class: "muted" }, "The ticks become a test for boceto test.", !whole && " Without a first tick it begins after the last change of behaviour, at most 600 ticks back."),
    h("div", { class: "try-inputs try-form" }, labelled("Name", name), !whole && labelled("From tick", from), labelled("To tick", to)),
  ];
  if (!(await choose("Save as scenario", form, ["Save"]))) return;
  const params = { name: name.value.trim(), first: from.value ? from.valueAsNumber : undefined, position: to.valueAsNumber };
  const saved = await source.ask<{ path: string }>("save_scenario", params).catch((error: unknown) => refuse(error));
  if (saved) toast(`Saved ${saved.path}`);
}
