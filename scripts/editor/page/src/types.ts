// The tables of bindings/meta/model.lua, as they cross in JSON.

export type Type = "number" | "boolean" | "symbol" | "handle";
export type Status = "running" | "success" | "failure" | "skipped";
export type Value = number | boolean | string;
export type Expression = number | boolean | string;
export type Bodies = Record<string, string>;

export interface Variable {
  name: string;
  type: Type;
  default?: Value;
  direction?: "in" | "out" | "inout";
  description?: string;
}

export interface Sensor {
  name: string;
  type: string;
  event?: boolean;
  category?: string;
  description?: string;
  bodies: Bodies;
}

export interface Actuator {
  name: string;
  arity?: number;
  category?: string;
  description?: string;
  bodies: Bodies;
}

export interface Action {
  name: string;
  condition?: boolean;
  description?: string;
  parameters: Variable[];
  bodies: Bodies;
  halts: Bodies;
}

export interface Property {
  name: string;
  min?: number;
  max?: number;
  default?: Value;
  description?: string;
}

export interface Message {
  name: string;
  description?: string;
  fields: Variable[];
}

export interface Model {
  name?: string;
  description?: string;
  target?: string;
  sensors: Sensor[];
  actuators: Actuator[];
  properties: Property[];
  actions: Action[];
  messages: Message[];
  team: Variable[];
  mailbox?: number;
  preambles: Bodies;
}

export interface Level {
  states: State[];
  transitions: Transition[];
  history?: "shallow" | "deep";
}

export interface Behaviour extends Level {
  kind: "machine" | "tree";
  name?: string;
  description?: string;
  properties: Record<string, Value>;
  variables: Variable[];
  root?: Node;
}

export interface State extends Level {
  id?: number | string;
  name?: string;
  description?: string;
  initial?: boolean;
  final?: "success" | "failure";
  x?: number;
  y?: number;
  properties: Record<string, Value>;
  actions: Node[];
  entry: Node[];
  exit: Node[];
  tree?: Node;
  use?: string;
  args: Record<string, Expression>;
  share?: boolean;
}

export interface Transition {
  id?: number | string;
  from: string;
  to?: string;
  when?: string;
  description?: string;
  actions: Node[];
}

export type StepKind = "action" | "set" | "send" | "receive";
export type LeafKind = StepKind | "condition" | "result" | "wait" | "use" | "machine";
export type BranchKind = "sequence" | "selector" | "priority" | "parallel" | "foreign";
export type DecoratorKind = "map" | "loop" | "timeout" | "cooldown" | "limit" | "scope";
export type Mode = "reactive" | "pipeline" | "memory" | "rotate" | "random" | "static" | "patient";

export interface Node extends Partial<Level> {
  kind: LeafKind | BranchKind | DecoratorKind;
  name?: string;
  description?: string;
  guard?: Node;
  weight?: Expression;
  on_success: Node[];
  on_failure: Node[];
  on_halt: Node[];
  children?: Node[];
  action?: string;
  args?: Record<string, Expression>;
  variable?: string;
  value?: Expression;
  message?: string;
  to?: Expression;
  from?: string;
  when?: string;
  duration?: Expression;
  times?: Expression;
  use?: string;
  share?: boolean;
  outputs?: string[];
  mode?: Mode;
  yield?: boolean;
  status?: Status;
  success?: Status;
  failure?: Status;
  stop?: "success" | "failure";
  otherwise?: Status;
  successes?: number;
  failures?: number;
  type?: string;
}

/** A JSON path into a behaviour, counting from 0: `["states", 1, "transitions", 0]`. */
export type Address = (string | number)[];

/** What a canvas can show the inside of. */
export type Holder = Behaviour | State | Node;

export interface Mark {
  address: Address;
  kind: "active" | "match" | "adapt" | "error" | "warning";
  text?: string;
}

/** What `library.list` gives. With no repository open it has no `name`. */
export interface Library {
  name?: string;
  path?: string;
  /** The behaviour named on the command line. */
  initial?: string;
  behaviours: { name: string; kind: Behaviour["kind"]; description?: string }[];
  problems: { file?: string; name?: string; message: string }[];
  repositories: string[];
  /** Differs once a behaviour's file has changed. */
  changes?: number;
}
