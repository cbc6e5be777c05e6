// Names and conditions that are typed on the chart, also of parts that are still on their way from the server.
import { typeOver } from "../inline";
import { editInTurn, operate, track, type Done } from "../operations";
import { at, store } from "../store";
import type { Address, Behaviour, State, Transition } from "../types";
import type { MachineCanvas } from "./canvas";
import type { Box } from "./geometry";
import { itemAt } from "./items";

/** Where a part is, once it is there. */
export type Part = (() => Address | undefined) & { known?: Promise<unknown> };

/** The part that an edit of an operation is about to make. */
export function coming(operation: Promise<Done | undefined>, index = 0): Part {
  let part: Part | undefined;
  const known = operation.then((done) => (part = done?.tracked[index]));
  return Object.assign(() => part?.(), { known });
}

/** Keeps a field over a part's text, or until that is drawn over a box of the chart. */
function over({ chart, view }: MachineCanvas, part: Part, box: Box): () => Box {
  // There is nothing to type for, if the part is refused.
  void part.known?.then((made) => made ?? view.frame.focus());
  return () => {
    const item = view.frame.ariaBusy === "true" ? undefined : itemAt(chart.scene, part());
    box = item?.figure?.title ?? item?.box ?? box;
    return view.toClient(box);
  };
}

/** Gives whether the name was confirmed with a key, so that typing may go on to something else. */
export async function typeName(canvas: MachineCanvas, part: Part, box: Box): Promise<boolean> {
  const [address, follow] = [part(), over(canvas, part, box)];
  const old = (address && at<State>(store.behaviour, address)?.name) ?? "";
  const name = await typeOver(follow(), old, "name", { placeholder: "Name", follow });
  const edits = () => [part()].flatMap(($at) => ($at ? [{ operation: "rename_state", args: [{ $at }, name] }] : []));
  if (name && name !== old) void operate("Rename a state", edits, { ready: async () => part.known });
  return name !== undefined && document.activeElement === canvas.view.frame;
}

export async function typeCondition(canvas: MachineCanvas, part: Part, box: Box): Promise<void> {
  const [address, follow] = [part(), over(canvas, part, box)];
  const old = (address && at<Transition>(store.behaviour, address)?.when) ?? "";
  const when = await typeOver(follow(), old, "condition", { placeholder: "when…", follow });
  if (when === undefined || when === old) return;
  const set = (draft: Behaviour) => {
    const address = part();
    const transition = address && at<Transition>(draft, address);
    if (transition && when) transition.when = when;
    else delete transition?.when;
  };
  await editInTurn("Set the condition", set, part.known);
}

export const existing = ({ address }: { address: Address }): Part => track(address);
