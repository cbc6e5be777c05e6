// Chooses the operations. They are dealt from a shuffled pack, so even a short sitting has most kinds.
import { commands } from "./commands";
import type { Dice } from "./dice";
import { inTabs } from "./in-tabs";
import type { Operation, Operations } from "./operation";
import { outside } from "./outside";
import { scripts } from "./scripts";

const ALL: Operations = { ...inTabs, ...commands, ...scripts, ...outside };
const PACK = Object.entries(ALL).flatMap(([kind, [times]]) => Array.from({ length: times }, () => kind));

/** Every sitting starts with what a short one must not miss. */
const OPENING = ["Lua: take a variable away", "tab: add a state", "tab: add a state", "tab: rename", "tab: save over a change that it has not seen"];

/** Much is refused while a file is broken or in conflict, so these are tried often. They seldom apply. */
const REMEDIES = ["clear out what is broken", "tab: settle a conflict"];

/** What a person is likely to do next, and what would otherwise seldom apply. */
const SEQUELS: Record<string, string[] | undefined> = {
  "tab: undo": ["tab: redo", "tab: undo", "tab: save"],
  "tab: add a state": ["tab: rename", "tab: delete", "tab: save"],
  "tab: declare": ["tab: import", "tab: save"],
  "tab: delete": ["tab: undo"],
  "tab: copy": ["tab: undo"],
  "boceto undo": ["boceto redo", "boceto undo"],
};

function* withSequels(dice: Dice, kind?: string): Generator<[kind: string, Operation]> {
  if (!kind) return;
  yield [kind, ALL[kind][1]];
  if (dice.oneIn(2)) yield* withSequels(dice, dice.pick(SEQUELS[kind] ?? []));
}

export function* deal(dice: Dice): Generator<[kind: string, Operation], never> {
  for (const kind of OPENING) yield [kind, ALL[kind][1]];
  for (;;) {
    for (const kind of dice.shuffled(PACK)) {
      yield* withSequels(dice, kind);
      for (const remedy of REMEDIES) if (dice.oneIn(3)) yield [remedy, ALL[remedy][1]];
    }
  }
}
