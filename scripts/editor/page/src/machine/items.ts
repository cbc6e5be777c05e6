// What can be picked on a chart, and the address by which each is in the selection.
import { at, store } from "../store";
import type { Address, State } from "../types";
import type { Box } from "./geometry";
import { ancestors, isArrow, isState, keyOf } from "./scene/figures";
import type { Figure, Scene } from "./scene/types";

/** A figure, the label of an arrow, or the row of a card that stands for a transition. */
export interface Item {
  address: Address;
  box: Box;
  words: string;
  figure?: Figure;
}

export const isStateAddress = (address: Address): boolean => address.at(-2) === "states";
export const isTransitionAddress = (address: Address): boolean => address.at(-2) === "transitions";
export const isNoteAddress = (address: Address): boolean => address.at(-2) === "notes";

/** "Any state" goes by its level's list of transitions. */
export function addressOf({ kind, address, note = "" }: Figure): Address {
  return kind === "any" ? [...address, "transitions"] : kind === "note" ? [...address, "notes", note] : address;
}

/** The address of the level that a figure is in. */
export const levelOf = (figure: Figure): Address => (isState(figure) ? figure.address.slice(0, -2) : figure.address);

export const stateOf = (figure?: Figure): State | undefined => (figure && isState(figure) && !figure.readonly ? at<State>(store.behaviour, figure.address) : undefined);

/** Whether a state runs nothing of its own, and so has room for inner states. */
export const canHold = (state?: State): boolean => !!state && !state.actions.length && !state.marker && !state.tree && state.use === undefined;

export const isWithin = (figure: Figure | undefined, outer: Figure): boolean => !!figure && [figure, ...ancestors(figure)].some(({ key }) => key === outer.key);

/** Those of some figures that are inside none of the others. */
export function outermost(figures: Figure[]): Figure[] {
  const keys = new Set(figures.map(({ key }) => key));
  return figures.filter((figure) => !ancestors(figure).some(({ key }) => keys.has(key)));
}

/** What a figure of an opened used behaviour stands for when it is picked: the state that uses it. */
export const editable = (figure?: Figure): Figure | undefined => (figure?.readonly ? editable(figure.parent) : figure);

const listed = new WeakMap<Scene, Map<string, Item>>();

/** All that can be picked, by the key of its address, in the order of reading. */
export function itemsOf(scene: Scene): Map<string, Item> {
  const itemsFor = (part: Scene["figures" | "arrows"][number]): Item[] => {
    if (part.readonly) return [];
    if (isArrow(part)) return [{ address: part.address, box: part.label, words: part.words }];
    const rows = part.face.rows.flatMap(({ address, box, lines }) => {
      const words = lines.map(({ runs }) => runs.map(({ text }) => text).join("")).join(" ");
      return address ? [{ address, words, box: { ...box, x: part.box.x, y: part.box.y + box.y, width: part.box.width } }] : [];
    });
    return [{ address: addressOf(part), box: part.box, words: part.words, figure: part }, ...rows];
  };
  const parts = [...scene.figures.filter(isState), ...scene.arrows, ...scene.figures.filter((figure) => !isState(figure))];
  if (!listed.has(scene)) listed.set(scene, new Map(parts.flatMap(itemsFor).map((item) => [keyOf(item.address), item])));
  return listed.get(scene)!;
}

export const itemAt = (scene: Scene, address: Address | undefined): Item | undefined => address && itemsOf(scene).get(keyOf(address));
