// The forms of a state and of a transition.
import { api } from "../api";
import { h } from "../dom";
import { stateName } from "../machine/diagram";
import { store } from "../store";
import { newNode } from "../tree/edits";
import type { Behaviour, Level, State, Transition } from "../types";
import { inTurn } from "../work/disk";
import { condition } from "./condition";
import { behaviour, type Cursor } from "./cursor";
import { bind, box, button, checkbox, type Content, description, field, folded, group, input, movers, note, present, quietly, select } from "./form";
import { behaviourChooser, reference, steps, usable } from "./steps";
import { properties } from "./values";

type Runs = "actions" | "use" | "states" | "tree";

const levelOf = (part: Cursor<State> | Cursor<Transition>) => behaviour.at<Level>(part.address.slice(0, -2));
const refersTo = (end: string, { id, name }: State) => end === name || end === `#${String(id)}`;

function endName(level: Level, end?: string): string {
  if (end === undefined) return "no state";
  const state = level.states.find((each) => refersTo(end, each));
  return state ? stateName(state) : end === "*" ? "any state" : end;
}

/**
 * Applies one of the Lua API's editing methods, again if the behaviour changed in the meantime.
 * The control that asked for it shows the result already.
 */
async function attempt(label: string, state: Cursor<State>, control: HTMLElement, params: object): Promise<void> {
  const [before, doc, { id }] = [store.behaviour, store.doc, state.value];
  const request = { behaviour: before, edits: [{ address: state.address, ...params }] };
  const edited = await api.call<{ behaviour: Behaviour }>("behaviours.edit", request);
  const apply = () => store.edit(label, (draft) => Object.assign(draft, edited.behaviour));
  if (store.behaviour !== before) {
    if (store.doc === doc && state.value?.id === id) await attempt(label, state, control, params);
  } else if (control.isConnected) quietly(apply);
  else apply();
}

/** In turn, so that a save that follows has the result. */
const operate: typeof attempt = async (...request) => await inTurn(() => attempt(...request));

export function history(level: Cursor<{ history?: "shallow" | "deep" }>): HTMLElement {
  const choices = [["", "none: start at the initial state"], ["shallow", "shallow: return to the last state"], ["deep", "deep: at every depth"]] as const;
  return field(select("History", level.value.history, choices, bind(level, "history")[1]));
}

function contents(state: Cursor<State>): Content[] {
  const { use, tree, states } = state.value;
  const runs: Runs = use !== undefined ? "use" : tree ? "tree" : states.length > 0 ? "states" : "actions";
  const become = (kind?: Runs, used?: string) =>
    state.edit("Set what the state runs", (draft) => {
      Object.assign(draft, { actions: [], states: [], transitions: [], args: {} });
      for (const key of ["use", "share", "tree", "history"]) Reflect.deleteProperty(draft, key);
      if (kind === "use") draft.use = used;
      if (kind === "tree") draft.tree = newNode("sequence");
      if (kind === "states") {
        const lists = { actions: [], entry: [], exit: [], states: [], transitions: [] };
        draft.states = [{ id: 1, name: "Start", initial: true, properties: {}, args: {}, ...lists }];
      }
    });
  // The state keeps what it runs until a behaviour is named.
  const choose = (kind?: Runs) => {
    if (kind === "use") body.replaceChildren(behaviourChooser(undefined, (name) => become(kind, name)));
    else if (kind === runs) body.replaceChildren(...present(fields()));
    else become(kind);
  };
  const choices = [["actions", "basic behaviours"], ["use", "a library behaviour"], ["states", "inner states"], ["tree", "a tree"]] as const;
  const chooser = field(select("Runs", runs, choices.filter(([kind]) => kind !== "use" || runs === kind || usable().length > 0), choose));
  const open = (text: string) => button(text, () => (store.level = state.address));
  function fields(): Content[] {
    if (runs === "use") return reference(state);
    if (runs === "tree") return [open("Open the tree")];
    if (runs === "states") return [open("Open the inner states"), history(state)];
    return [steps("On every tick", "action", state.to("actions"))];
  }
  const body = box("form", ...fields());
  return [chooser, body];
}

function transitionOrder(state: Cursor<State>): Content {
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
      ...(leaving.length > 1 ? movers(list, `transition ${place + 1}`, index, leaving[place - 1]?.[0], leaving[place + 1]?.[0]) : []),
    );
  });
  return rows.length > 0 && group(rows.length > 1 ? "Transitions, in the order of testing" : "Transition", ...rows);
}

export function stateForm(state: Cursor<State>): Content[] {
  const { name, initial, final, entry, exit } = state.value;
  const rename = (text?: string) => {
    const restore = () => (nameInput.value = state.value?.name ?? "");
    if (text === undefined) restore();
    else
      void operate("Rename state", state, nameInput, { operation: "rename_state", name: text }).catch((error: unknown) => {
        restore();
        throw error;
      });
  };
  const nameInput = input("Name", name, rename, stateName(state.value));
  // A level always has an initial state, so the mark is only ever taken away by another.
  const start = checkbox("Initial", initial, (wanted) => {
    start.querySelector("input")!.checked = true;
    if (wanted) void operate("Set the initial state", state, start, { operation: "set_initial" });
  });
  return [
    box("form-row form-heading", field(nameInput), start),
    ...contents(state),
    transitionOrder(state),
    description(state),
    field(select("Final", final, [["", "no"], ["success", "ends its level in success"], ["failure", "ends its level in failure"]], bind(state, "final")[1])),
    folded(
      "Entry and exit",
      entry.length + exit.length > 0,
      steps("On entry", "entry step", state.to("entry")),
      steps("On exit", "exit step", state.to("exit")),
    ),
    folded("Properties of this state", Object.keys(state.value.properties).length > 0, properties(state.to("properties"))),
  ];
}

export function transitionForm(transition: Cursor<Transition>): Content[] {
  const level = levelOf(transition).value;
  const ends = (current?: string) =>
    level.states.map((state) => {
      const unique = level.states.filter(({ name }) => name === state.name).length === 1;
      const end = current && refersTo(current, state) ? current : (unique && state.name) || `#${String(state.id)}`;
      return [end, stateName(state)] as const;
    });
  const { from, to } = transition.value;
  return [
    box(
      "form-grid",
      field(select("From", from, [...ends(from), ["*", "any state"]], bind(transition, "from")[1])),
      field(select("To", to, [...ends(to), ["", "no state"]], bind(transition, "to")[1])),
    ),
    group("When", condition("Condition", ...bind(transition, "when"))),
    to === undefined && note("With no target, it runs its steps and leaves no state."),
    description(transition),
    steps("On firing", "step", transition.to("actions")),
  ];
}
