// Completes the names and words of a condition.
import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";

export interface Name {
  text: string;
  type: string;
  description?: string;
}

export function completion(names: () => Name[], keywords: () => string[]): Extension {
  const complete: CompletionSource = (context) => {
    const word = context.matchBefore(/`[^`]*|[\p{L}_][\p{L}\d_]*/u);
    if (!word && !context.explicit) return null;
    const declared = names().map(({ text, type, description }) => ({ label: text, detail: type, info: description ?? "" }));
    const options = [...declared, ...keywords().map((label) => ({ label }))];
    // Once a name is whole, Enter must keep it and not choose a longer one.
    if (options.some(({ label }) => label === word?.text)) return null;
    return { from: word?.from ?? context.pos, options };
  };
  return autocompletion({ override: [complete], icons: false });
}
