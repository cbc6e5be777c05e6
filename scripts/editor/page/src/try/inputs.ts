// The form of what the next tick reads: sensors, variables, and what basic behaviours return.
import { fill, h } from "../dom";
import type { Value } from "../types";
import { column } from "./mode";

type Reading = { name: string; value?: Value | number[]; owner?: string; team?: boolean };
type Group = "sensors" | "variables" | "results";
type Control = HTMLInputElement | HTMLSelectElement;
export type Readings = Record<Group, Reading[]>;

const TITLES: Record<Group, string> = { sensors: "Sensors", variables: "Variables", results: "Basic behaviours return" };
const GROUPS = Object.keys(TITLES) as Group[];

function controlFor(group: Group, { value, owner, team }: Reading): Control {
  if (group === "results") {
    const usual = h("option", { value: "", disabled: true, title: "Running in a state, success in a tree" }, "as usual");
    return h("select", {}, usual, ["running", "success", "failure"].map((result) => h("option", {}, result)));
  }
  if (Array.isArray(value)) {
    const pattern = value.map(() => String.raw`\s*-?\d+(\.\d+)?(e[+\-]?\d+)?\s*`).join(",");
    return h("input", { type: "text", pattern, required: true, disabled: Boolean(owner ?? team) });
  }
  const type = typeof value === "number" ? "number" : typeof value === "string" ? "text" : "checkbox";
  return h("input", { type, step: "any", required: type === "number", disabled: Boolean(owner ?? team) });
}

function valueOf(control: Control): Value | number[] {
  if (control instanceof HTMLInputElement && control.pattern) return control.value.split(",").map(Number);
  if (control instanceof HTMLSelectElement || control.type === "text") return control.value;
  return control.type === "checkbox" ? control.checked : control.valueAsNumber;
}

export class Inputs {
  readonly element = h("div", { class: "try-inputs" });
  private rows: { group: Group; index: number; name: string; control: Control }[] = [];
  private changed = new Set<Control>();

  build(readings?: Readings): void {
    this.rows = [];
    this.changed.clear();
    const row = (group: Group, reading: Reading, index: number) => {
      const control = controlFor(group, reading);
      control.addEventListener("input", () => this.changed.add(control));
      this.rows.push({ group, index, name: reading.name, control });
      return h("label", { title: reading.owner ?? reading.name }, h("span", {}, reading.name), control);
    };
    fill(
      this.element,
      GROUPS.map((group) => readings?.[group][0] && column(TITLES[group], ...readings[group].map((reading, i) => row(group, reading, i)))),
    );
  }

  /** Shows what the last tick saw, except where the user has set something else or is typing. */
  render(readings: Readings): void {
    for (const { group, index, control } of this.rows) {
      const value = readings[group][index].value;
      if (this.changed.has(control) || (control === document.activeElement && control.required)) continue;
      if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = value === true;
      else control.value = String(value ?? "");
    }
  }

  /** What has been set since the last call, as the input of a tick. A number half typed waits. */
  take(): object {
    const rows = this.rows.filter(({ control }) => control.validity.valid && this.changed.delete(control));
    const values = (wanted: Group) =>
      Object.fromEntries(rows.filter(({ group }) => group === wanted).map(({ name, control }) => [name, valueOf(control)]));
    return rows.length ? { ...values("sensors"), $variables: values("variables"), $results: values("results") } : {};
  }
}
