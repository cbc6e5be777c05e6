// The fields of nodes, as the schema has them.
import { nodeFields } from "../schema";
import type { Field, Node } from "../types";

type Hook = { [Name in keyof Node]-?: Node[Name] extends Node[] ? Name : never }[keyof Node];

/** The fields that only some kinds have. */
export const ownFields = (kind: Node["kind"]): Field[] => nodeFields.filter(({ kinds }) => kinds?.includes(kind));

/** The fields that a node has for its parent to weigh it by. */
export const weights = nodeFields.filter(({ under }) => under);

export const weighs = (parent: Node, { under, under_mode }: Field): boolean => Boolean(under?.includes(parent.kind)) && parent.mode === under_mode;

/** The lists of steps that a node runs as it ends. */
export const hooks = nodeFields.filter(({ steps }) => steps).map(({ name }) => name as Hook);
