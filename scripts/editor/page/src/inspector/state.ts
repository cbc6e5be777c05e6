// The forms of a state and of a transition.
import { api } from "../api";
import { type Child, fill, h } from "../dom";
import { stateName } from "../machine/diagram";
import { addState, keyOf, reorder } from "../machine/levels";
import { at, store } from "../store";
import { newNode } from "../tree/edits";
import type { Behaviour, Level, State, Transition } from "../types";
import { inTurn } from "../work/disk";
import { allowances } from "./allowances";
import { condition } from "./condition";
import { type Cursor, partAt } from "./cursor";
import { bind, box, button, checkbox, description, field, folded, group, input, movers, note, quietly, select } from "./form";
import { behaviourChooser, reference, steps } from "./steps";
import { properties } from "./values";

type Runs = "actions" | "use" | "states" | "tree";

const levelOf = (part: Cursor<State> | Cursor<Transition>) => partAt<Level>(part.address.slice(0, -2));
const refersTo = (end: string, { id, name }: State) => (end === name && end !== "*") || end === `#${String(id)}`;

function endName(level: Level, end?: string): string {
  if (end === undefined) return "no state";
  const state = level.states.find((each) => refersTo(end, each));
  return state ? stateName(state) : end === "*" ? "any state" : end;
}

interface Operation {
  /** The Lua API's editing methods, for the state as it is when they are asked for. */
  edits(): object[];
  /** What else changes in the same step. */
  finish?(draft: Behaviour): void;
  /** One that shows the result already. */
  control?: HTMLElement;
}

/**
 * Has the server make an edit that transitions must follow, again if the behaviour changed in the meantime.
 * It waits its turn, so that a save that follows has the result.
 */
async function operate(label: string, state: Cursor<State>, { edits, finish, control }: Operation): Promise<void> {
  const [doc, { id }] = [store.doc, state.value];
  const isThere = () => store.doc === doc && state.value?.id === id;
  await inTurn(async () => {
    if (!isThere()) throw new Error(`${label}: the behaviour changed meanwhile (try again)`);
    while (isThere()) {
      const { behaviour } = store;
      const edited = await api.call<{ behaviour: Behaviour }>("behaviours.edit", { behaviour, edits: edits() });
      finish?.(edited.behaviour);
      const apply = () => store.edit(label, (draft) => Object.assign(draft, edited.behaviour));
      if (store.behaviour === behaviour) return control?.isConnected ? quietly(apply) : apply();
    }
  });
}

/** Drops what a state runs for something else. The transitions into its inner states go with those. */
function become(state: Cursor<State>, kind?: Runs, used?: string): void {
  const label = "Set what the state runs";
  const finish = (whole: Behaviour) => {
    const draft = at(whole, state.address) as State;
    Object.assign(draft, { actions: [], transitions: [], args: {} });
    for (const key of ["use", "share", "tree", "history"]) Reflect.deleteProperty(draft, key);
    if (kind === "use") draft.use = used;
    if (kind === "tree") draft.tree = newNode("sequence");
    if (kind === "states") addState(whole, state.address, { name: "Start" });
  };
  const edits = () => state.value.states.map(() => ({ operation: "remove_state", address: [...state.address, "states", 0] }));
  if (state.value?.states.length) void operate(label, state, { edits, finish });
  else if (state.value) store.edit(label, finish);
}

export function history(level: Cursor<{ history?: "shallow" | "deep" }>): HTMLElement {
  const choices = [["", "none: start at the initial state"], ["shallow", "shallow: return to the last state"], ["deep", "deep: at every depth"]] as const;
  return field(select("History", choices, ...bind(level, "history")));
}

function contents(state: Cursor<State>): Child[] {
  const { use, tree, states, transitions } = state.value;
  const runs: Runs = use !== undefined ? "use" : tree ? "tree" : states.length + transitions.length > 0 ? "states" : "actions";
  // The state keeps what it runs until a behaviour is named.
  const choose = (kind?: Runs) => {
    if (kind === "use") fill(body, behaviourChooser(undefined, (name) => become(state, kind, name)));
    else if (kind === runs) fill(body, fields());
    else become(state, kind);
  };
  const choices = [["actions", "basic behaviours"], ["use", "a library behaviour"], ["states", "inner states"], ["tree", "a tree"]] as const;
  const chooser = field(select("Runs", choices.filter(([kind]) => kind !== "use" || runs === kind || store.usable.length > 0), runs, choose));
  const open = (text: string) => button(text, () => (store.level = state.address));
  function fields(): Child[] {
    if (runs === "use") return reference(state);
    if (runs === "tree") return [open("Open the tree")];
    if (runs === "states") return [open("Open the inner states"), history(state)];
    return [steps("On every tick", "action", state.to("actions"))];
  }
  const body = box("form", ...fields());
  return [chooser, body];
}

function transitionOrder(state: Cursor<State>): Child {
  const level = levelOf(state);
  const list = level.to("transitions");
  const leaving = [...list.value.entries()].filter(
    ([, { from, to }]) => refersTo(from, state.value) || (from === "*" && !refersTo(to ?? "", state.value)),
  );
  const rows = leaving.map(([index, { to, when }], place) => {
    const show = () => (store.selection = [list.to(index).address]);
    const text = [`→ ${endName(level.value, to)} `, h("span", { class: "muted" }, when ?? "always")];
    return box(
      "form-row",
      h("button", { class: "form-link", title: when, onclick: show }, text),
      ...(leaving.length > 1 ? movers(list, `transition ${place + 1}`, index, leaving[place - 1]?.[0], leaving[place + 1]?.[0], reorder) : []),
    );
  });
  return rows.length > 0 && group(rows.length > 1 ? "Transitions, in the order of testing" : "Transition", ...rows);
}

export function stateForm(state: Cursor<State>): Child[] {
  const { name, initial, entry, exit } = state.value;
  const edit = (params: object) => () => [{ address: state.address, ...params }];
  const rename = (text?: string) => {
    const restore = () => (nameInput.value = state.value?.name ?? "");
    if (text === undefined) restore();
    else
      void operate("Rename state", state, { control: nameInput, edits: edit({ operation: "rename_state", name: text }) }).catch((error: unknown) => {
        restore();
        throw error;
      });
  };
  const nameInput = input("Name", name, rename, stateName(state.value));
  // A level always has an initial state, so the mark is only ever taken away by another.
  const start = checkbox("Initial", initial, (wanted) => {
    start.querySelector("input")!.checked = true;
    if (wanted) void operate("Set the initial state", state, { control: start, edits: edit({ operation: "set_initial" }) });
  });
  return [
    box("form-row form-heading", field(nameInput), start),
    ...contents(state),
    transitionOrder(state),
    description(state),
    field(select("Final", [["", "no"], ["success", "ends its level in success"], ["failure", "ends its level in failure"]], ...bind(state, "final"))),
    folded(
      "Entry and exit",
      entry.length + exit.length > 0,
      steps("On entry", "entry step", state.to("entry")),
      steps("On exit", "exit step", state.to("exit")),
    ),
    folded("Properties of this state", Object.keys(state.value.properties).length > 0, properties(state.to("properties"))),
    allowances(state),
  ];
}

export function transitionForm(transition: Cursor<Transition>): Child[] {
  const level = levelOf(transition).value;
  const ends = (current?: string) =>
    level.states.map((state, index) => [current && refersTo(current, state) ? current : keyOf(level, index), stateName(state)] as const);
  const { from, to } = transition.value;
  return [
    box(
      "form-grid",
      field(select("From", [...ends(from), ["*", "any state"]], ...bind(transition, "from"))),
      field(select("To", [...ends(to), ["", "no state"]], ...bind(transition, "to"))),
    ),
    group("When", condition("Condition", ...bind(transition, "when"))),
    to === undefined && note("With no target, it runs its steps and leaves no state."),
    description(transition),
    steps("On firing", "step", transition.to("actions")),
    allowances(transition),
  ];
}
