// What crosses in JSON. The model's own records are generated, in schema.ts.
import type { Behaviour as Fields, Node, State } from "./schema";

export type * from "./schema";

export type Value = number | boolean | string;
export type Bodies = Record<string, string>;
export type Level = Pick<State, "states" | "transitions" | "history" | "regions">;

export interface Behaviour extends Fields {
  kind: "machine" | "tree" | "variant";
}

/** A kind of node. This and `Field` are parts of the rows that bindings/meta/schema.lua describes. */
export interface Kind {
  icon: string;
  family: "branch" | "decorator" | "action" | "condition" | "holder" | "blank";
  modes: string[];
  plain?: string;
  needs_value?: true;
}

export interface Field {
  name: keyof Node;
  type: string;
  steps?: true;
  words?: string[];
  kinds?: Node["kind"][];
  under?: Node["kind"][];
  under_mode?: Node["mode"];
  required?: true;
  names?: string;
  label?: string;
  default?: Value;
  absent?: string;
}

/** An entry of the palette. */
export interface Sample {
  label: string;
  hint: string;
  node: Pick<Node, "kind"> & Partial<Node>;
}

/** A JSON path into a behaviour, counting from 0: `["states", 1, "transitions", 0]`. */
export type Address = (string | number)[];

/** What a canvas can show the inside of. */
export type Holder = Behaviour | State | Node;

export interface Mark {
  address: Address;
  kind:
    | "active" | "running" | "success" | "failure" | "halted" | "fired" | "false" | "takeable" | "breakpoint"
    | "covered" | "uncovered" | "match" | "adapt" | "error" | "warning";
  text?: string;
  /** The pieces of a condition between its `and`s and `or`s. */
  terms?: { text: string; holds: boolean }[];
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
