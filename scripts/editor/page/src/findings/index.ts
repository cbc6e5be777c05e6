// What `check` finds in the open behaviour: marked on the drawing, and listed under it.
import { api } from "../api";
import { type Panel, setBadge, showPanel } from "../app";
import { fill, h } from "../dom";
import { focusDrawing } from "../focus";
import { latest } from "../latest";
import { store } from "../store";
import type { Address } from "../types";
import "./findings.css";

interface Finding {
  severity: "error" | "warning";
  code: string;
  message: string;
  /** Empty for the behaviour as a whole. */
  address: Address;
}

function row({ severity, code, message, address }: Finding): HTMLElement {
  function reveal(): void {
    showPanel("canvas");
    store.reveal(address);
    focusDrawing();
  }
  return h(
    "button",
    { class: "finding quiet", onclick: reveal },
    h("span", { class: `finding-${severity}` }, severity),
    h("span", {}, message),
    h("code", { class: "muted" }, code),
  );
}

function mount(element: HTMLElement): void {
  function show(findings: Finding[], otherwise: string): void {
    const placed = findings.filter(({ address }) => address.length);
    store.mark("findings", placed.map(({ address, severity, message }) => ({ address, kind: severity, text: message })));
    setBadge("findings", findings.length);
    fill(element, findings.length ? findings.map(row) : h("span", { class: "muted" }, otherwise));
  }
  const refresh = latest(
    element,
    async () => (store.behaviour ? api.call<Finding[]>("findings.of", { behaviour: store.behaviour }) : []),
    (findings) => show(findings, store.behaviour ? "No errors and no warnings." : "Open a behaviour to check it."),
    (message) => show([{ severity: "error", code: "unchecked", message, address: [] }], ""),
  );
  store.on(["behaviour", "library", "model", "saved", "view"], refresh);
  refresh();
}

export const findings: Panel = { id: "findings", title: "Findings", mount };
