// The findings that a part silences, each with its reason.
import { ask } from "../app";
import { type Child, h } from "../dom";
import type { Cursor } from "./cursor";
import { box, button, folded, input } from "./form";

export type Allowing = Cursor<{ allow?: Record<string, string> }>;

/** Silences a code in a part, or with no reason stops doing so. */
export function allow(part: Allowing, code: string, reason?: string): void {
  part.edit(reason === undefined ? `Stop silencing ${code}` : `Silence ${code}`, (draft) => {
    const others = Object.entries(draft.allow ?? {}).filter(([other]) => other !== code);
    if (reason !== undefined) draft.allow = { ...draft.allow, [code]: reason };
    else if (others.length) draft.allow = Object.fromEntries(others);
    else delete draft.allow;
  });
}

export async function askToAllow(part: Allowing, code: string): Promise<void> {
  const reason = await ask(`Why is this ${code} no fault?`);
  if (reason) allow(part, code, reason);
}

/** A row for each, and so nothing for most parts. */
export function allowanceRows(part: Allowing): HTMLElement[] {
  return Object.entries(part.value.allow ?? {}).map(([code, reason]) =>
    box(
      "form-row",
      h("code", {}, code),
      input(`Why ${code} is silenced`, reason, (text) => allow(part, code, text ?? ""), "The reason"),
      button("×", () => allow(part, code), `Stop silencing ${code}`),
    ),
  );
}

export function allowances(part: Allowing): Child {
  const add = async () => {
    const code = await ask("Code of the finding, such as flip");
    if (code) await askToAllow(part, code);
  };
  const rows = allowanceRows(part);
  return folded("Silenced findings", rows.length > 0, ...rows, button("Silence a finding", () => void add()));
}
