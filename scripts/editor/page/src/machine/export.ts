// A drawing as an SVG file that needs no style sheet.
import type { Graph } from "@antv/x6";
import { render, shape } from "../picture/shapes";

const MARGIN = 40;
const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray"];
const TYPE = ["font-family", "font-size", "font-weight", "text-anchor"];

export function svgOf({ view, container }: Graph): string {
  container.classList.add("exporting");
  const copy = view.stage.cloneNode(true) as SVGGElement;
  const copies = copy.querySelectorAll("rect, path, circle, text");
  for (const [i, part] of view.stage.querySelectorAll("rect, path, circle, text").entries()) {
    const style = getComputedStyle(part);
    if (style.display === "none") copies[i].remove();
    for (const name of part.tagName === "text" ? [...PAINT, ...TYPE] : PAINT) {
      copies[i].setAttribute(name, style.getPropertyValue(name));
    }
  }
  const box = (view.stage as SVGGElement).getBBox();
  container.classList.remove("exporting");
  const [x, y, width, height] = [box.x - MARGIN, box.y - MARGIN, box.width + 2 * MARGIN, box.height + 2 * MARGIN].map(Math.round);
  const svg = render(shape("svg", "", { width, height, viewBox: `${x} ${y} ${width} ${height}` }));
  svg.append(render(shape("rect", "", { x, y, width, height, fill: getComputedStyle(container).backgroundColor })), copy);
  return new XMLSerializer().serializeToString(svg);
}
