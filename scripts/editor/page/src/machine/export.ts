// A drawing as an SVG file that needs no style sheet.
import type { Graph } from "@antv/x6";

const MARGIN = 40;
const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray"];
const TYPE = ["font-family", "font-size", "font-weight", "text-anchor"];

function element(tag: string, attributes: Record<string, string | number>): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

export function exportSvg({ view, container }: Graph): string {
  container.classList.add("exporting");
  const copy = view.stage.cloneNode(true) as SVGGElement;
  const copies = copy.querySelectorAll("rect, path, circle, text");
  for (const [i, shape] of view.stage.querySelectorAll("rect, path, circle, text").entries()) {
    const style = getComputedStyle(shape);
    if (style.display === "none") copies[i].remove();
    for (const name of shape.tagName === "text" ? [...PAINT, ...TYPE] : PAINT) {
      copies[i].setAttribute(name, style.getPropertyValue(name));
    }
  }
  const box = (view.stage as SVGGElement).getBBox();
  container.classList.remove("exporting");
  const [x, y, width, height] = [box.x - MARGIN, box.y - MARGIN, box.width + 2 * MARGIN, box.height + 2 * MARGIN].map(Math.round);
  const svg = element("svg", { width, height, viewBox: `${x} ${y} ${width} ${height}` });
  svg.append(element("rect", { x, y, width, height, fill: getComputedStyle(container).backgroundColor }), copy);
  return new XMLSerializer().serializeToString(svg);
}
