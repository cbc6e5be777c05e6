// What `check` finds in the open behaviour: marked on the drawing, and listed under it.
import { api } from "../api";
import { type Panel, setBadge, showPanel } from "../app";
import { type Child, fill, h } from "../dom";
import { focusDrawing } from "../focus";
import { allow, type Allowing, askToAllow } from "../inspector/allowances";
import { partAt } from "../inspector/cursor";
import { box, button, checkbox } from "../inspector/form";
import { latest } from "../latest";
import { store } from "../store";
import type { Address } from "../types";
import "./findings.css";

interface Finding {
  severity: "error" | "warning";
  code: string;
  message: string;
  /** What to select: empty for the behaviour as a whole. */
  address: Address;
  /** The part whose `allow` would silence it, or has a code in vain. */
  part?: Address;
  /** That code. */
  allow?: string;
  /** The reason. */
  silenced?: string;
}

interface Rule {
  name: string;
  description?: string;
}

function remedy({ code, part, allow: idle, silenced }: Finding): Child {
  if (!part || silenced) return undefined;
  const cursor: Allowing = partAt(part);
  if (idle) return button("Remove", () => allow(cursor, idle), `Stop silencing ${idle}`);
  return button("Silence", () => void askToAllow(cursor, code), `Silence ${code}`);
}

function row(finding: Finding): HTMLElement {
  const { severity, code, message, address, silenced } = finding;
  const kind = silenced ? "silenced" : severity;
  function reveal(): void {
    showPanel("canvas");
    store.reveal(address);
    focusDrawing();
  }
  const shown = h(
    "button",
    { class: "finding quiet", onclick: reveal },
    h("span", { class: `finding-${kind}` }, kind),
    h("span", {}, message, silenced && h("em", {}, silenced)),
    h("code", { class: "muted" }, code),
  );
  return box("finding-row", shown, remedy(finding));
}

function mount(element: HTMLElement): void {
  const [options, list] = [box("finding-options"), box("finding-list")];
  const wanted = new Set<string>();
  let showsSilenced = false;
  function show(findings: Finding[], otherwise: string): void {
    const open = findings.filter(({ silenced }) => !silenced);
    const placed = open.filter(({ address }) => address.length);
    store.mark("findings", placed.map(({ address, severity, message }) => ({ address, kind: severity, text: message })));
    setBadge("findings", open.length);
    fill(list, findings.length ? findings.map(row) : h("span", { class: "muted" }, otherwise));
  }
  const question = () => api.call<Finding[]>("findings.of", { behaviour: store.behaviour, with: [...wanted], silenced: showsSilenced });
  const refresh = latest(
    element,
    async () => (store.behaviour ? question() : []),
    (findings) => show(findings, store.behaviour ? "No errors and no warnings." : "Open a behaviour to check it."),
    (message) => show([{ severity: "error", code: "unchecked", message, address: [] }], ""),
  );
  function offer(rules: Rule[]): void {
    for (const name of wanted) if (!rules.some((rule) => rule.name === name)) wanted.delete(name);
    const option = ({ name, description = "" }: Rule) => {
      const choose = (on?: true) => {
        if (on) wanted.add(name);
        else wanted.delete(name);
        refresh();
      };
      return Object.assign(checkbox(`Look for ${name}`, wanted.has(name), choose), { title: description });
    };
    const chooseSilenced = (on?: true) => {
      showsSilenced = Boolean(on);
      refresh();
    };
    fill(options, [checkbox("Show silenced", showsSilenced, chooseSilenced), ...rules.map(option)]);
  }
  element.append(options, list);
  element.addEventListener("show", latest(options, () => api.call<Rule[]>("findings.optional"), offer, () => offer([])));
  store.on(["behaviour", "library", "model", "saved", "view"], refresh);
  refresh();
}

export const findings: Panel = { id: "findings", title: "Findings", mount };
