import { h } from "./dom";

const STEP = 24;
const SMALLEST = 120;

/** A handle on a pane's leading edge, which sets the CSS variable that holds the pane's size. */
export function splitter(label: string, variable: string, axis: "x" | "y"): HTMLElement {
  const room = () => (axis === "x" ? innerWidth : innerHeight);
  const size = () => room() - (handle.parentElement?.getBoundingClientRect()[axis] ?? 0);
  const resize = (pixels: number) => {
    const clamped = Math.round(Math.min(Math.max(pixels, SMALLEST), room() * 0.7));
    document.body.style.setProperty(variable, `${clamped}px`);
    handle.ariaValueNow = String(Math.round((100 * clamped) / room()));
  };
  const handle: HTMLElement = h("div", {
    class: `splitter splitter-${axis}`,
    role: "separator",
    tabindex: 0,
    "aria-label": label,
    "aria-orientation": axis === "x" ? "vertical" : "horizontal",
    onpointerdown: (event) => (event.preventDefault(), handle.setPointerCapture(event.pointerId)),
    onpointermove: (event) => handle.hasPointerCapture(event.pointerId) && resize(room() - event[axis]),
    onkeydown: ({ key }) => {
      if (key.startsWith("Arrow")) resize(size() + (key === "ArrowUp" || key === "ArrowLeft" ? STEP : -STEP));
    },
  });
  return handle;
}
