// Refers to a behaviour of the library from the open level, and changes nothing else in the drawing.
import { canHold, isStateAddress } from "../machine/items";
import { operate } from "../operations";
import { at, store } from "../store";
import { add } from "../tree/commands";
import { isTree, newNode } from "../tree/edits";
import type { Holder, State } from "../types";

const isEmpty = (state?: State): boolean => canHold(state) && !state?.states.length && !state?.transitions.length;

/** In a tree it goes where the palette would put it. In a machine it fills the selected state if that is empty, or else a new one beside it. */
export function insert(use: string): void {
  if (isTree(store.holder as Holder)) return add([newNode("use", { use })]);
  const edits = () => {
    const $at = store.selection.length === 1 ? store.selection.find(isStateAddress) : undefined;
    if ($at && isEmpty(at<State>(store.behaviour, $at))) return [{ operation: "set_contents", args: [{ $at }, "use", use] }];
    return [{ operation: "add_state", args: [{ name: use, use }, { parent: { $at: $at?.slice(0, -2) ?? store.level }, free_name: true }] }];
  };
  void operate(`Insert ${use}`, edits, { select: ({ made }) => made });
}
