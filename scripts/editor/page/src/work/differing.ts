// Marks what one version of a behaviour has that another lacks, or has otherwise.
import type { Address, Behaviour, Mark } from "../types";

const INCIDENTAL = ["id", "x", "y", "layout", "sources"];
const HOLDERS = ["states", "transitions", "root", "tree", "children", "child"];

type Part = Record<string, unknown>;

/** Each state, transition and node, known by the names of what holds it and by all that it says itself. */
function partsOf(holder: Part, address: Address, path: string): { address: Address; key: string }[] {
  return HOLDERS.flatMap((field) => {
    const held = holder[field] as Part | Part[] | undefined;
    const placed = Array.isArray(held) ? held.map((part, i) => ({ part, at: [...address, field, i] })) : held ? [{ part: held, at: [...address, field] }] : [];
    return placed.flatMap(({ part, at }) => [{ address: at, key: `${path} ${spell(part, HOLDERS)}` }, ...partsOf(part, at, `${path}/${JSON.stringify(part.name ?? "")}`)]);
  });
}

/** The same text whatever the order of the keys. */
function spell(value: unknown, omitted: string[] = []): string {
  if (typeof value !== "object" || !value) return JSON.stringify(value);
  const isPart = omitted.length > 0 || "kind" in value || "action" in value;
  const fields = Object.entries(value).filter(([key]) => !omitted.includes(key) && !(isPart && INCIDENTAL.includes(key)));
  return `{${fields.map(([key, inner]) => `${key}:${spell(inner)}`).sort().join()}}`;
}

export function differing(behaviour: Behaviour, other: Behaviour): Mark[] {
  const known = new Set(partsOf({ ...other }, [], "").map(({ key }) => key));
  return partsOf({ ...behaviour }, [], "").flatMap(({ address, key }): Mark[] => (known.has(key) ? [] : [{ address, kind: "adapt", text: "The other version differs here" }]));
}
