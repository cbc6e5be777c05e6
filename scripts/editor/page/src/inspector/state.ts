// The forms of a state and of a transition.
import { api } from "../api";
import { type Child, fill, h } from "../dom";
import { stateName, trigger } from "../machine/diagram";
import { addState, keyOf, reorder } from "../machine/levels";
import { at, store } from "../store";
import { newNode } from "../tree/edits";
import type { Behaviour, Level, State, Transition } from "../types";
import { inTurn } from "../work/disk";
import { allowances } from "./allowances";
import { condition } from "./condition";
import { type Cursor, partAt } from "./cursor";
import { bind, box, button, checkbox, type Choice, description, field, folded, group, input, movers, note, quietly, remover, select } from "./form";
import { behaviourChooser, events, names, reference, steps } from "./steps";
import { properties } from "./values";

type Runs = "actions" | "use" | "states" | "tree";

const MARKERS = [
  ["", "no"],
  ["initial", "leads on by its transition"],
  ["shallow", "returns to the last state"],
  ["deep", "returns at every depth"],
] as const;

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
      const edited = await api.files<{ behaviour: Behaviour }>("behaviours.edit", { behaviour, edits: edits() });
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
    for (const key of ["use", "share", "tree", "history", "regions"]) Reflect.deleteProperty(draft, key);
    if (kind === "use") draft.use = used;
    if (kind === "tree") draft.tree = newNode("sequence");
    if (kind === "states") addState(whole, state.address, { name: "Start" });
  };
  const edits = () => state.value.states.map((_, index) => ({ operation: "remove_state", args: [{ $at: [...state.address, "states", index] }] }));
  if (state.value?.states.length) void operate(label, state, { edits, finish });
  else if (state.value) store.edit(label, finish);
}

function levelOptions(level: Cursor<Pick<Level, "history" | "regions">>): Child[] {
  const choices = [["", "none: start at the initial state"], ["shallow", "shallow: return to the last state"], ["deep", "deep: at every depth"]] as const;
  return [field(select("History", choices, ...bind(level, "history"))), checkbox("Its states are regions, all active at once", ...bind(level, "regions"))];
}

export function machineOptions(machine: Cursor<Pick<Behaviour, "history" | "regions" | "precedence" | "settle">>): Child[] {
  const winners = [["", "an outer transition wins"], ["inner", "an inner transition wins"]] as const;
  return [
    ...levelOptions(machine),
    field(select("Precedence", winners, ...bind(machine, "precedence"))),
    checkbox("It settles after each step", ...bind(machine, "settle")),
  ];
}

/** Names that are chosen one by one. */
function chosen(title: string, noun: string, list: Cursor<string[]>, choices: readonly Choice[]): HTMLElement {
  const row = (name: string, index: number) => box("form-row", h("code", {}, name), remover(list, `${noun} ${name}`, index));
  const add = (name?: string) => {
    if (name && !list.value.includes(name)) list.edit(`Add ${noun}`, (items) => items.push(name));
  };
  const adder = select<string>(`Add ${noun}`, [["", `Add ${noun}…`], ...choices], undefined, add);
  adder.classList.add("form-adder");
  return group(title, ...list.value.map(row), choices.length > 0 && adder);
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
    if (runs === "states") return [open("Open the inner states"), ...levelOptions(state)];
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
  const rows = leaving.map(([index, transition], place) => {
    const [{ to }, when] = [transition, trigger(transition)];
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
  const edit = (operation: string, ...args: string[]) => () => [{ operation, args: [{ $at: state.address }, ...args] }];
  const rename = (text?: string) => {
    const restore = () => (nameInput.value = state.value?.name ?? "");
    if (text === undefined) restore();
    else
      void operate("Rename state", state, { control: nameInput, edits: edit("rename_state", text) }).catch((error: unknown) => {
        restore();
        throw error;
      });
  };
  const nameInput = input("Name", name, rename, stateName(state.value));
  // A level always has an initial state, so the mark is only ever taken away by another.
  const start = checkbox("Initial", initial, (wanted) => {
    start.querySelector("input")!.checked = true;
    if (wanted) void operate("Set the initial state", state, { control: start, edits: edit("set_initial") });
  });
  return [
    box("form-row form-heading", field(nameInput), start),
    ...contents(state),
    transitionOrder(state),
    description(state),
    field(select("Final", [["", "no"], ["success", "ends its level in success"], ["failure", "ends its level in failure"]], ...bind(state, "final"))),
    field(select("Marker", MARKERS, ...bind(state, "marker"))),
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
  const { from, to, on, also, inside } = transition.value;
  const heard = [...events(), ...names(store.model.messages)];
  return [
    box(
      "form-grid",
      field(select("From", [...ends(from), ["*", "any state"]], ...bind(transition, "from"))),
      field(select("To", [...ends(to), ["", "no state"]], ...bind(transition, "to"))),
    ),
    also && chosen("Also to", "target", transition.list("also"), []),
    inside && checkbox("Its source is not left", ...bind(transition, "inside")),
    (on !== undefined || heard.length > 0) && chosen("On", "event", transition.list("on"), [...heard, ["*", "any event"]]),
    group("When", condition("Condition", ...bind(transition, "when"))),
    to === undefined && note("With no target, it runs its steps and leaves no state."),
    description(transition),
    steps("On firing", "step", transition.to("actions")),
    allowances(transition),
  ];
}
