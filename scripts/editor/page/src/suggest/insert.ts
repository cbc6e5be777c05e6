// Refers to a behaviour of the library from the open level, and changes nothing else in the drawing.
import { selected } from "../machine/edits";
import { addState, isClosed } from "../machine/levels";
import { at, store } from "../store";
import { add } from "../tree/commands";
import { isTree, newNode } from "../tree/edits";
import type { Holder, Level, State } from "../types";

const isEmpty = (state: State): boolean => !isClosed(state) && !state.tree && !state.states.length && !state.transitions.length;

/** In a tree it goes where the palette would put it. In a machine it fills the selected state if that is empty, or else a new one. */
export function insert(use: string): void {
  if (isTree(store.holder as Holder)) return add([newNode("use", { use })]);
  let index = store.selection.length === 1 ? selected("states").at(0) : undefined;
  store.edit(`Insert ${use}`, (draft) => {
    const { states } = at(draft, store.level) as Level;
    if (index === undefined || !isEmpty(states[index])) index = addState(draft, store.level, { name: use });
    states[index].use = use;
  });
  store.selection = [[...store.level, "states", Number(index)]];
}
