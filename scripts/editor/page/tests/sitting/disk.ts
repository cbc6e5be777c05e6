// What is in the repository's folder, read without Boceto.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Behaviour, Model } from "../../src/types";

/** The texts of the game model and the behaviours, by path. */
export type Files = Record<string, string | undefined>;

export interface Draft {
  id: string;
  tab?: string;
  model?: boolean;
  name?: string;
  value: Behaviour & Model;
}

export const MODEL = "game.gm.xml";

function textsIn(folder: string, inner: string, ending: string): [string, string][] {
  const names = existsSync(join(folder, inner)) ? readdirSync(join(folder, inner), { recursive: true, encoding: "utf8" }) : [];
  const paths = names.filter((name) => name.endsWith(ending)).map((name) => join(inner, name));
  return paths.sort().map((path) => [path, readFileSync(join(folder, path), "utf8")]);
}

export const filesIn = (folder: string): Files =>
  Object.fromEntries([[MODEL, readFileSync(join(folder, MODEL), "utf8")], ...textsIn(folder, "behaviours", ".xml")]);

export const draftsIn = (folder: string): Draft[] => textsIn(folder, ".boceto-drafts", ".json").map(([, text]) => JSON.parse(text) as Draft);

/** The behaviour that a file holds. */
export const nameIn = (text = ""): string | undefined => /<compCompuesto [^>]*nombre="([^"]*)"/.exec(text)?.[1];

export const pathOf = (files: Files, name: string): string => Object.keys(files).find((path) => nameIn(files[path]) === name) ?? "";

export const changed = (before: Files, after: Files): string[] => Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
