import type { Viewport } from "./viewport";

interface Dragging {
  move(event: PointerEvent): void;
  drop(event: PointerEvent): void;
  /** The drag was given up, after it had moved. */
  cancel?(): void;
}

/** Within this many pixels of its frame's edge, a drag pans the view. */
const EDGE = 16;

/** How far to pan in one frame along an axis, while the pointer is at an edge of the frame. */
function creep(pointer: number, start: number, end: number): number {
  return (Math.max(0, start + EDGE - pointer) - Math.max(0, pointer - end + EDGE)) * 0.7;
}

/**
 * Follows a press that may become a drag. `move` and `drop` are called only once the pointer has gone a few pixels;
 * Escape gives up. Either way, what was `floated` is removed.
 */
export function drag(view: Viewport, press: PointerEvent, floated: HTMLElement[], on: Dragging): void {
  const stop = new AbortController();
  const options = { signal: stop.signal, capture: true };
  let last: PointerEvent | undefined;
  const end = () => {
    stop.abort();
    for (const element of floated) element.remove();
  };
  const pan = () => {
    if (stop.signal.aborted || !last) return;
    const { left, right, top, bottom } = view.frame.getBoundingClientRect();
    const [dx, dy] = [creep(last.x, left, right), creep(last.y, top, bottom)];
    if ((dx || dy) && Math.max(Math.abs(dx), Math.abs(dy)) <= EDGE) {
      view.panBy(dx, dy);
      on.move(last);
    }
    requestAnimationFrame(pan);
  };
  const move = (event: PointerEvent) => {
    if (!last && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) <= 4) return;
    if (!last) requestAnimationFrame(pan);
    on.move((last = event));
  };
  // The click that follows a drag is not one.
  const swallowClick = () => {
    const swallow = (click: Event) => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
  };
  const release = (event: PointerEvent) => {
    end();
    if (!last) return;
    swallowClick();
    on.drop(event);
  };
  const cancel = (event: Event) => {
    end();
    if (!last) return;
    event.stopPropagation();
    if (event.type === "keydown") addEventListener("pointerup", swallowClick, { capture: true, once: true });
    on.cancel?.();
  };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", cancel, options);
  addEventListener("keydown", (event) => event.key === "Escape" && cancel(event), options);
}

/** Shows an element over the page, at a place in the window. */
export function float(element: HTMLElement, { x, y, width, height }: { x: number; y: number; width?: number; height?: number }): void {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` }, width !== undefined && { width: `${width}px`, height: `${height ?? 0}px` });
  document.body.append(element);
}
