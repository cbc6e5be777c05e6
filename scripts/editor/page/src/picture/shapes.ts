// SVG as plain data, which `render` turns into elements.
import type { ElkPoint } from "elkjs/lib/elk-api";

export interface Shape {
  tagName: string;
  className?: string;
  attrs?: Record<string, string | number>;
  textContent?: string;
  children?: Shape[];
}

export function shape(tagName: string, className: string, attrs: Shape["attrs"], ...children: Shape[]): Shape {
  return { tagName, className, attrs, children };
}

export function text(className: string, x: number, y: number, textContent: string): Shape {
  return { tagName: "text", className, attrs: { x, y }, textContent };
}

export const tooltip = (textContent: string): Shape => ({ tagName: "title", textContent });

export function placed(className: string, { x = 0, y = 0 }: Partial<ElkPoint>, ...children: Shape[]): Shape {
  return shape("g", className, { transform: `translate(${x} ${y})` }, ...children);
}

/**
 * Moves a shape by changing its coordinates. A path must use relative commands only.
 * Large drawings use this, since each transform on the page costs the browser time in every frame.
 */
export function shift<S extends Shape>(part: S, by: Partial<ElkPoint>): S {
  const { x = 0, y = 0 } = by;
  const attrs = (part.attrs ??= {});
  const add = (name: string, offset: number) => (attrs[name] = Number(attrs[name] ?? 0) + offset);
  if (part.tagName === "path") attrs.d = `m${x} ${y}${attrs.d}`;
  else if (part.tagName === "circle" || part.tagName === "rect" || part.tagName === "text") {
    const prefix = part.tagName === "circle" ? "c" : "";
    add(`${prefix}x`, x);
    add(`${prefix}y`, y);
  }
  for (const child of part.children ?? []) shift(child, by);
  return part;
}

export function render({ tagName, className, attrs = {}, textContent, children = [] }: Shape): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tagName);
  if (className) element.setAttribute("class", className);
  for (const [name, value] of Object.entries(attrs)) element.setAttribute(name, String(value));
  element.append(textContent ?? "", ...children.map(render));
  return element;
}

/** One line of at most `limit` characters. */
export function clip(words: string, limit = 36): string {
  const letters = Array.from(words.replace(/\s+/g, " "));
  return letters.length > limit ? `${letters.slice(0, limit - 1).join("")}…` : letters.join("");
}

// As in picture.css, and for the last two machine.css.
const FONTS = { title: "600 13px", note: "11px", name: "600 14px", detail: "12px" };
const ruler = document.createElement("canvas").getContext("2d");
let family: string | undefined;

export function widthOf(words: string, font: keyof typeof FONTS): number {
  if (!ruler) return words.length * 8;
  family ??= getComputedStyle(document.body).fontFamily;
  ruler.font = `${FONTS[font]} ${family}`;
  return Math.ceil(ruler.measureText(words).width);
}
