// The form of a tree's node.
import type { Child } from "../dom";
import { kinds } from "../schema";
import { store } from "../store";
import { convert } from "../tree/commands";
import { newNode } from "../tree/edits";
import { hooks, ownFields, weighs, weights } from "../tree/fields";
import { offerOf, otherKinds } from "../tree/offers";
import { isNodeAddress } from "../tree/selection";
import type { Field, Node } from "../types";
import { allowances } from "./allowances";
import { condition } from "./condition";
import { argumentsOf } from "./arguments";
import type { Cursor } from "./cursor";
import { bind, box, button, checkbox, description, field, folded, group, input, note, numberInput, select } from "./form";
import { machineOptions } from "./state";
import { names, reference, stepFields, steps } from "./steps";
import { valueInput } from "./values";

const ENDS = ["success", "failure"];

/** The control of a field that the schema labels. */
function control(node: Cursor<Node>, { name, type, label = name, words = [], required, default: usual, absent }: Field): Child {
  const { kind, mode } = node.value;
  const { modes, plain, needs_value } = kinds[kind];
  const [value, set] = bind(node, name);
  switch (type) {
    case "word": {
      const choices = name === "mode" ? modes : words.toSorted((a, b) => Number(ENDS.includes(b)) - Number(ENDS.includes(a)));
      const none = name === "mode" ? plain : (absent ?? (usual && `the default: ${String(usual)}`));
      return field(select(label, required ? choices : [["", String(none ?? "")], ...choices], value as string | undefined, set));
    }
    case "flag": {
      const isMoot = name === "yield" && (mode === "reactive" || mode === "pipeline");
      return (Boolean(value) || !isMoot) && checkbox(label, Boolean(value), set);
    }
    case "count":
      return field(numberInput(label, value, set, String(usual ?? absent ?? "")));
    case "text":
      return field(input(label, value, set));
    default:
      return field(valueInput(label, node, name, usual ?? (needs_value ? undefined : absent)));
  }
}

/** The plain fields of a node's kind. Counts are short, so they share a row. */
function options(node: Cursor<Node>): Child[] {
  const labelled = ownFields(node.value.kind).filter(({ name, label }) => label && name !== "delay"); // which a step has too
  const controls = (counts: boolean) => labelled.filter(({ type }) => (type === "count") === counts).map((each) => control(node, each));
  const counts = controls(true);
  return [...controls(false), counts.length > 0 && box("form-grid", ...counts)];
}

/** The fields that need more than a label. */
function particulars(node: Cursor<Node>): Child[] {
  const { kind, when, outputs } = node.value;
  switch (kind) {
    case "action":
    case "set":
    case "send":
    case "cancel":
    case "receive": {
      const [head, ...rest] = stepFields(node);
      return [field(head), ...rest];
    }
    case "condition":
      return [group("Succeeds when", condition("Condition", when, (text) => node.set("when", text ?? "true")))];
    case "scope": {
      const output = (name: string) =>
        checkbox(name, outputs?.includes(name), (kept) => {
          const rest = (outputs ?? []).filter((other) => other !== name);
          node.set("outputs", kept ? [...rest, name] : rest);
        });
      return [group("Writes seen outside", ...names(store.behaviour?.variables ?? []).map(output))];
    }
    case "use":
      return reference(node);
    case "machine":
      return machineOptions(node);
    case "foreign":
      return [argumentsOf(node, [])];
    default:
      return [];
  }
}

function guard(node: Cursor<Node>): HTMLElement {
  const held = node.value.guard;
  if (held && held.kind !== "condition") {
    const open = () => (store.selection = [node.to("guard").address]);
    const remove = () => node.set("guard", undefined);
    return group("Guard", note(held.name ?? held.action ?? held.kind), box("form-row", button("Edit guard", open), button("Remove guard", remove)));
  }
  const set = (when?: string) => node.set("guard", when === undefined ? undefined : newNode("condition", { ...node.value.guard, when }));
  const ask = (action?: string) => {
    if (action) node.set("guard", newNode("action", { action }));
  };
  const questions = names(store.model.actions.filter((action) => action.condition));
  return group(
    "Guard",
    condition("Guard", held?.when, set),
    questions.length > 0 && select<string>("Ask an action", [["", "Or ask an action…"], ...questions], undefined, ask),
  );
}

/** Its kind, and whether it is disabled. A step has its kind in its list. */
function standing(node: Cursor<Node>): Child[] {
  const offers = isNodeAddress(node.address) ? otherKinds(node.value) : [];
  const taken = offerOf(node.value, offers)?.label;
  const change = (label?: string) => {
    const offer = offers.find((each) => each.label === label);
    if (offer) convert(node.address, offer.fields ?? offer.node, offer.node);
  };
  const labels = offers.map(({ label }) => label);
  return [
    offers.length > 0 && field(select<string>("Kind", taken ? labels : [["", node.value.kind], ...labels], taken, change)),
    checkbox("Disabled", node.value.disabled, (disabled) => node.set("disabled", disabled || undefined)),
  ];
}

export function nodeForm(node: Cursor<Node>, parent?: Node): Child[] {
  const weighed = weights.filter((each) => (parent && weighs(parent, each)) || node.value[each.name] !== undefined);
  return [
    field(input("Name", ...bind(node, "name"))),
    ...standing(node),
    ...options(node),
    ...particulars(node),
    ...weighed.map((each) => control(node, each)),
    guard(node),
    description(node),
    folded(
      "When it ends",
      hooks.some((hook) => node.value[hook].length > 0),
      ...hooks.map((hook) => steps(hook.replace("on_", "On "), `${hook.replace("on_", "")} step`, node.to(hook))),
    ),
    allowances(node),
  ];
}
