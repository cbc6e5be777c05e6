import "./machine.css";
import { registerCanvas } from "../app";
import { store } from "../store";
import { isTree } from "../tree/edits";
import type { State } from "../types";
import { MachineCanvas } from "./canvas";
import { help } from "./keys";
import { isClosed } from "./levels";

// The inspector can give the open state something to run. Its canvas then closes, so that it gets no states as well.
store.on("behaviour", () => {
  const holder = store.holder as State | undefined;
  if (holder && isClosed(holder) && !holder.states.length) store.reveal(store.level);
});

registerCanvas({
  help,
  accepts: (holder) => !!holder.states && !isTree(holder),
  mount: (element) => new MachineCanvas(element),
});
