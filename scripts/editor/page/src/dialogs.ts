import { messageOf } from "./api";
import { h, type Child } from "./dom";

export const toasts = h("div", { class: "toasts", role: "status" });

export function toast(message: string, kind: "info" | "error" = "info"): void {
  if ([...toasts.children].some((shown) => shown.textContent === message)) return;
  const note = h("div", { class: `toast toast-${kind}` }, message);
  toasts.append(note);
  setTimeout(() => note.remove(), kind === "error" ? 9000 : 3500);
}

/** Says why something was not done. It stays until it is dismissed, one of its actions is taken, or another comes. */
export function refuse(error: unknown, actions: { label: string; run(): unknown }[] = []): void {
  const buttons = actions.map(({ label, run }) => h("button", { onclick: () => (note.remove(), run()) }, label));
  const dismiss = h("button", { class: "quiet", onclick: () => note.remove() }, "Dismiss");
  const note: HTMLElement = h("div", { class: "toast toast-error refusal", role: "alert" }, messageOf(error), h("footer", { class: "row" }, buttons, dismiss));
  toasts.querySelector(".refusal")?.remove();
  toasts.append(note);
}

/** A modal dialog. Gives the answer pressed, or nothing when it is dismissed; Enter presses the first. */
export function choose<Answer extends string>(title: string, body: Child, answers: Answer[]): Promise<Answer | undefined> {
  const buttons = answers.map((answer, index) => h("button", { value: answer, class: index ? "" : "primary" }, answer));
  const dismiss = h("button", { type: "button", onclick: () => dialog.close() }, answers.length ? "Cancel" : "Close");
  const dialog: HTMLDialogElement = h(
    "dialog",
    { "aria-label": title, class: "dialog" },
    h("form", { method: "dialog" }, h("h2", {}, title), body, h("footer", {}, buttons, dismiss)),
  );
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("input")?.select();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(answers.find((answer) => answer === dialog.returnValue));
    }),
  );
}

/** Asks for a line of text. Gives nothing when dismissed. A reload types it into the inspector's `field`, if it has one. */
export async function ask(question: string, initial = "", field?: string): Promise<string | undefined> {
  const input = h("input", { value: initial, required: true, "aria-label": question, "data-field": field, spellcheck: false });
  return (await choose(question, input, ["OK"])) && input.value.trim();
}
