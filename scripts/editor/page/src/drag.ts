import type { Graph } from "@antv/x6";

/**
 * Follows a press that may become a drag, during which the graph does not pan. `move` and `drop` are called only once
 * the pointer has gone a few pixels; Escape gives up. Either way, what was `floated` is removed.
 */
export function drag(graph: Graph, press: PointerEvent, floated: HTMLElement[], on: Record<"move" | "drop", (event: PointerEvent) => void>): void {
  const stop = new AbortController();
  const options = { signal: stop.signal, capture: true };
  let moved = false;
  const end = () => {
    stop.abort();
    for (const element of floated) element.remove();
    graph.enablePanning();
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
  graph.disablePanning();
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", end, options);
  addEventListener("keydown", (event) => event.key === "Escape" && end(), options);
}

/** Shows an element over the page, at a place in the window. */
export function float(element: HTMLElement, { x, y, width, height }: { x: number; y: number; width?: number; height?: number }): void {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` }, width !== undefined && { width: `${width}px`, height: `${height ?? 0}px` });
  document.body.append(element);
}
