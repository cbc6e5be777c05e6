/**
 * Follows a press that may become a drag. `move` and `drop` are called only once the pointer has gone a few
 * pixels; Escape gives up. `end` is called either way.
 */
export function drag(
  press: PointerEvent,
  on: { move(event: PointerEvent): void; drop(event: PointerEvent): void; end(): void },
): void {
  const stop = new AbortController();
  const options = { signal: stop.signal, capture: true };
  let moved = false;
  const end = () => {
    stop.abort();
    on.end();
  };
  const move = (event: PointerEvent) => {
    moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > 4;
    if (moved) on.move(event);
  };
  const release = (event: PointerEvent) => {
    end();
    if (!moved) return;
    // The click that follows a drag is not one.
    const swallow = (click: Event) => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    on.drop(event);
  };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", end, options);
  addEventListener("keydown", (event) => event.key === "Escape" && end(), options);
}
