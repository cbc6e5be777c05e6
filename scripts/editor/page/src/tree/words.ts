// What a node of a tree is called, and what it says about itself.
import type { Node } from "../types";

export type Family = "branch" | "decorator" | "action" | "condition" | "holder" | "blank";

const KINDS: Record<Node["kind"], [icon: string, family: Family]> = {
  sequence: ["→", "branch"],
  selector: ["?", "branch"],
  priority: ["≡", "branch"],
  parallel: ["⇉", "branch"],
  foreign: ["?", "blank"],
  map: ["⇄", "decorator"],
  loop: ["↻", "decorator"],
  timeout: ["◔", "decorator"],
  cooldown: ["◑", "decorator"],
  limit: ["≤", "decorator"],
  scope: ["{}", "decorator"],
  action: ["▸", "action"],
  result: ["■", "action"],
  wait: ["…", "action"],
  set: ["=", "action"],
  send: ["↗", "action"],
  receive: ["↙", "action"],
  condition: ["◆", "condition"],
  use: ["↪", "holder"],
  machine: ["◎", "holder"],
};
const OPTIONS = ["mode", "times", "stop", "otherwise", "successes", "failures", "to", "from", "weight"] as const;

export const icon = (node: Node): string => KINDS[node.kind][0];
export const family = (node: Node): Family => KINDS[node.kind][1];

/** Whether the node only keeps a place, as `?` does in a sketch. */
export const isBlank = (node: Node): boolean => node.kind === "foreign" && node.type === "?";

/** What the node does, whatever its name. */
function subject(node: Node): string {
  const kind = node.kind.charAt(0).toUpperCase() + node.kind.slice(1);
  if (isBlank(node)) return "Anything";
  if (node.kind === "set") return `${node.variable ?? "?"} = ${String(node.value ?? "?")}`;
  if (node.kind === "map" && node.success === "failure" && node.failure === "success") return "Invert";
  if (node.kind === "map" && node.success && node.success === node.failure) return `Always ${node.success}`;
  if (node.duration !== undefined) return `${kind} ${String(node.duration)} ms`;
  const object = node.message ?? node.status;
  return node.action ?? node.use ?? node.when ?? node.type ?? (object ? `${kind} ${object}` : kind);
}

export const title = (node: Node): string => node.name || subject(node);

/** The parameters and options that the title leaves unsaid, one a line. */
export function details(node: Node): string[] {
  const lines = title(node) === subject(node) ? [] : [subject(node)];
  for (const [name, value] of Object.entries(node.args ?? {})) lines.push(`${name} = ${String(value)}`);
  for (const option of OPTIONS) {
    const value = node[option];
    if (value !== undefined) lines.push(option === "mode" ? String(value) : `${option}: ${String(value)}`);
  }
  if (subject(node) === "Map") lines.push(`success → ${node.success ?? "success"}`, `failure → ${node.failure ?? "failure"}`);
  if (node.yield) lines.push("yields");
  if (node.share) lines.push("shares variables");
  if (node.outputs?.length) lines.push(`outputs: ${node.outputs.join(", ")}`);
  if (node.states) lines.push(node.states.length === 1 ? "1 state" : `${node.states.length} states`);
  for (const hook of ["on_success", "on_failure", "on_halt"] as const) {
    if (node[hook].length) lines.push(`${hook.replace("_", " ")}: ${node[hook].map(title).join(", ")}`);
  }
  return lines;
}

/** A guard that is a bare condition is written on its node; any other is drawn as a node of its own. */
export function plainGuard(node: Node): string | undefined {
  return node.guard?.kind === "condition" && !node.guard.guard ? (node.guard.when ?? "") : undefined;
}
