// A click is lost if its control is replaced between the press and the release, as when the press takes the focus
// from a field, whose edit then draws the form again. So whatever would replace a pressed control waits.
const CONTROLS = "a, button, input, label, select, summary, textarea, [contenteditable], [role=option], [role=tab]";

let pressed: Element | null = null;
const waiting = new Map<Element, () => void>();

/** If a control inside `element` is pressed, calls `job` after the release and gives true. A later job takes its place. */
export function putOff(element: Element, job: () => void): boolean {
  const waits = pressed !== null && pressed !== element && element.contains(pressed);
  if (waits) waiting.set(element, job);
  else waiting.delete(element);
  return waits;
}

function catchUp(): void {
  for (const [element, job] of [...waiting]) if (waiting.get(element) === job && !putOff(element, job)) job();
}

/** The click is dispatched in the task of the release, so what waited runs in the next. */
function release(): void {
  pressed = null;
  if (waiting.size) setTimeout(catchUp);
}

/** A list stays open after the release, until a choice is made or it is left. */
const isList = () => pressed instanceof HTMLSelectElement;

function listen(): void {
  const on = (type: string, listener: (event: Event) => unknown) => addEventListener(type, listener, true);
  on("pointerdown", ({ target }) => {
    release();
    pressed = target instanceof Element ? target.closest(CONTROLS) : null;
  });
  on("pointerup", () => {
    const control = pressed;
    if (!isList()) setTimeout(() => pressed === control && ((pressed = null), catchUp()));
  });
  on("click", () => isList() || release());
  for (const type of ["input", "focusout"]) on(type, ({ target }) => isList() && target === pressed && release());
  for (const type of ["pointercancel", "dragstart", "keydown", "contextmenu"]) on(type, release);
  addEventListener("blur", () => isList() || release());
}

if (typeof addEventListener === "function") listen();
