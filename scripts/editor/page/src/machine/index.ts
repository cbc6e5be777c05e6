import "./machine.css";
import { registerCanvas } from "../app";
import type { Behaviour, State } from "../types";
import { MachineCanvas } from "./canvas";
import { help } from "./keys";

registerCanvas({
  help,
  accepts: (holder) => !!holder.states && (holder as Behaviour).kind !== "tree" && !(holder as State).tree,
  mount: (element) => new MachineCanvas(element),
});
