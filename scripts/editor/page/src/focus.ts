// Moving the keyboard's focus between the parts of the page.
const PANES = [".library", ".pages", ".bottom", ".side > section", ".toasts", ".notices", ".top"];
const CONTROLS = ":is(button, input, select, textarea, [contenteditable], [tabindex]):not(:disabled, .splitter)";

const drawing = () => document.querySelector<HTMLElement>(".canvas [tabindex='0']");

export function focusDrawing(): void {
  drawing()?.focus({ preventScroll: true });
}

/** Goes to the next pane that has a control, or to the previous one. */
export function focusPane(step: 1 | -1): void {
  const stops = PANES.flatMap((selector) => [...document.querySelectorAll(selector)]).flatMap((pane) => {
    const controls = [drawing(), ...pane.querySelectorAll<HTMLElement>(CONTROLS)];
    const control = controls.find((one) => pane.contains(one) && one?.checkVisibility());
    return control ? [{ pane, control }] : [];
  });
  const index = stops.findIndex(({ pane }) => pane.contains(document.activeElement));
  stops.at((index + step) % stops.length)?.control.focus();
}
