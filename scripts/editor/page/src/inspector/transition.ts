// The form of a transition, and the list of those that a state tests. The server says which states each joins.
import { type Child, h } from "../dom";
import { describe, lastSaid, leaving, machineOf, reorder } from "../machine/order";
import { keyOf } from "../machine/scene/figures";
import type { Said } from "../machine/scene/types";
import { operate, track } from "../operations";
import { at, equal, sameAddress, store } from "../store";
import type { Address, Level, Transition } from "../types";
import { allowances } from "./allowances";
import { condition } from "./condition";
import type { Cursor } from "./cursor";
import { bind, box, button, checkbox, type Choice, description, field, form, group, note, remover, select } from "./form";
import { events, names, steps } from "./steps";

/** Fields that show what was last said of a level, and are drawn again if the server now says otherwise. */
function described(level: Address, build: (said?: Said) => Child): HTMLElement {
  const shown = lastSaid(level);
  const element = box("form", build(shown));
  const redraw = (said?: Said) => element.isConnected && said && !equal(said, shown) && form(element, () => build(said));
  // The chart tells of a machine that cannot be described.
  void describe(level).then(redraw, () => undefined);
  return element;
}

/** Every state of a level's machine, with its path. */
function statesOf(level: Address, within = machineOf(level), prefix = ""): { address: Address; path: string }[] {
  return (at<Level>(store.behaviour, within)?.states ?? []).flatMap(({ name }, index) => {
    const [address, path] = [[...within, "states", index], prefix + (name ?? lastSaid(within)?.states[index]?.name ?? "Unnamed")];
    return [{ address, path }, ...statesOf(level, address, `${path} / `)];
  });
}

const trigger = ({ on, when }: Transition): string | undefined => (on ? `on ${on.join(", ")}${when ? ` when ${when}` : ""}` : when);

/** The transitions that a state of a level tests, or with no state those from any. */
export function transitionOrder(level: Address, state?: Address): HTMLElement {
  return described(level, (said) => {
    const [indices, states] = [leaving(level, said, state), statesOf(level)];
    const rows = indices.map((index, place) => {
      const address = [...level, "transitions", index];
      const [transition, to] = [at(store.behaviour, address) as Transition, said?.transitions[index]?.to];
      const target = states.find((one) => to && sameAddress(one.address, to))?.path ?? transition.to ?? "no state";
      const mover = (text: string, way: -1 | 1) =>
        Object.assign(button(text, () => reorder(address, way, state), `Move transition ${place + 1} ${way < 0 ? "up" : "down"}`), { disabled: !(place + way in indices) });
      const text = [`→ ${target} `, h("span", { class: "muted" }, trigger(transition) ?? "always")];
      const link = h("button", { class: "form-link", title: trigger(transition), onclick: () => (store.selection = [address]) }, text);
      return box("form-row", link, state && indices.length > 1 && [mover("↑", -1), mover("↓", 1)]);
    });
    const waiting = indices.filter((index) => at<Transition>(store.behaviour, [...level, "transitions", index])?.on).length;
    const mixed = waiting > 0 && waiting < indices.length && note("Those on an event are tested before the others.");
    return rows.length > 0 && group(rows.length > 1 ? "Transitions, in the order of testing" : "Transition", ...rows, mixed);
  });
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

function ends(transition: Cursor<Transition>): HTMLElement {
  const [level, now] = [transition.address.slice(0, -2), track(transition.address)];
  return described(level, (said) => {
    const [states, resolved] = [statesOf(level), said?.transitions[Number(transition.address.at(-1))]];
    const end = (label: string, side: "from" | "to", other: Choice) => {
      const aim = (key?: string) => {
        const found = states.find(({ address }) => keyOf(address) === key);
        const state = found && track(found.address);
        const edits = () => [{ operation: "move_transition", args: [{ $at: now() }, { [side]: state ? { $at: state() } : (key ?? false) }] }];
        if (found || key === undefined || key === "*") void operate("Move a transition", () => (now() && (!state || state()) ? edits() : []));
      };
      const address = resolved?.[side];
      return field(select(label, [...states.map((one) => [keyOf(one.address), one.path] as const), other], address ? keyOf(address) : transition.value?.[side], aim));
    };
    // Side by side, two paths would be cut before the names that end them.
    const isNested = states.some(({ address }) => address.length > machineOf(level).length + 2);
    return box(isNested ? "form" : "form-grid", end("From", "from", ["*", "any state"]), end("To", "to", ["", "no state"]));
  });
}

export function transitionForm(transition: Cursor<Transition>): Child[] {
  const { to, on, also, inside } = transition.value;
  const heard = [...events(), ...names(store.model.messages)];
  return [
    ends(transition),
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
