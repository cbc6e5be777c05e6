import "./machine.css";
import { registerCanvas } from "../app";
import type { Behaviour, State } from "../types";
import { MachineCanvas } from "./canvas";

registerCanvas({
  accepts: (holder) => !!holder.states && (holder as Behaviour).kind !== "tree" && !(holder as State).tree,
  mount: (element) => new MachineCanvas(element),
});
