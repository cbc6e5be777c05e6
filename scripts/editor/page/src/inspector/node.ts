// The form of a tree's node.
import { store } from "../store";
import { newNode } from "../tree/edits";
import type { Node } from "../types";
import { condition } from "./condition";
import type { Cursor } from "./cursor";
import { bind, box, button, checkbox, type Choice, type Content, description, field, folded, group, input, note, numberInput, select } from "./form";
import { history } from "./state";
import { names, reference, stepFields, steps } from "./steps";
import { argumentsOf, valueInput } from "./values";

const STATUSES = ["success", "failure", "running", "skipped"];
const IN_TURN = ["reactive", "pipeline", "memory", "rotate", "random"];

function options(node: Cursor<Node>): Content[] {
  const { kind, mode, when, outputs } = node.value;
  const choice = (label: string, key: "mode" | "status" | "success" | "failure" | "stop" | "otherwise", choices: Choice[]) =>
    field(select(label, node.value[key], choices, bind(node, key)[1]));
  const duration = () => field(valueInput("Milliseconds", node, "duration"));
  const otherwise = () => choice("Otherwise", "otherwise", [["", "the default: failure"], ...STATUSES]);
  switch (kind) {
    case "action":
    case "set":
    case "send":
    case "receive": {
      const [head, ...rest] = stepFields(node);
      return [field(head), ...rest];
    }
    case "condition":
      return [group("Succeeds when", condition("Condition", when, (text) => { node.set("when", text ?? "true"); }))];
    case "result":
      return [choice("Status", "status", STATUSES)];
    case "wait":
    case "timeout":
      return [duration()];
    case "cooldown":
      return [duration(), otherwise()];
    case "limit":
      return [field(valueInput("Times", node, "times")), otherwise()];
    case "loop":
      return [
        field(valueInput("Times", node, "times", "for ever")),
        choice("Stop at", "stop", [["", "no status"], "success", "failure"]),
      ];
    case "map":
      return [
        choice("Success becomes", "success", [["", "the same"], ...STATUSES]),
        choice("Failure becomes", "failure", [["", "the same"], ...STATUSES]),
      ];
    case "sequence":
    case "selector":
      return [
        choice("Mode", "mode", [["", "resume the running child"], ...IN_TURN]),
        (node.value.yield ?? (mode !== "reactive" && mode !== "pipeline")) && checkbox("Yield after each child", ...bind(node, "yield")),
      ];
    case "priority":
      return [choice("Mode", "mode", [["", "ask the guards on every tick"], "static"])];
    case "parallel":
      return [
        choice("Mode", "mode", [["", "end once the outcome is known"], "reactive", "patient"]),
        box(
          "form-grid",
          field(numberInput("Successes needed", ...bind(node, "successes"), "all")),
          field(numberInput("Failures needed", ...bind(node, "failures"), "1")),
        ),
      ];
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
      return [history(node)];
    case "foreign":
      return [field(input("Type", ...bind(node, "type"))), argumentsOf(node, [])];
  }
}

function guard(node: Cursor<Node>): HTMLElement {
  const held = node.value.guard;
  if (held && held.kind !== "condition") {
    const open = () => {
      store.selection = [node.to("guard").address];
    };
    const remove = () => {
      node.set("guard", undefined);
    };
    return group("Guard", note(held.name ?? held.action ?? held.kind), box("form-row", button("Edit guard", open), button("Remove guard", remove)));
  }
  const set = (when?: string) => {
    node.set("guard", when === undefined ? undefined : newNode("condition", { ...node.value.guard, when }));
  };
  const ask = (action?: string) => {
    if (action) node.set("guard", newNode("action", { action }));
  };
  const questions = names(store.model.actions.filter((action) => action.condition));
  return group(
    "Guard",
    condition("Guard", held?.when, set),
    questions.length > 0 && select<string>("Ask a basic behaviour", undefined, [["", "Or ask a basic behaviour…"], ...questions], ask),
  );
}

export function nodeForm(node: Cursor<Node>, parent?: Node): Content[] {
  const { weight, on_success, on_failure, on_halt } = node.value;
  return [
    field(input("Name", ...bind(node, "name"))),
    ...options(node),
    (parent?.mode === "random" || weight !== undefined) && field(valueInput("Weight", node, "weight", 1)),
    guard(node),
    description(node),
    folded(
      "When it ends",
      on_success.length + on_failure.length + on_halt.length > 0,
      steps("On success", "success step", node.to("on_success")),
      steps("On failure", "failure step", node.to("on_failure")),
      steps("On halt", "halt step", node.to("on_halt")),
    ),
  ];
}
