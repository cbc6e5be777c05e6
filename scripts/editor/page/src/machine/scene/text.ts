// Measures text and breaks it into lines. Nothing is ever cut short.
import type { Line, Measure, Run, Style } from "./types";

export const LEADING = 16;

/** As in chart.css. */
const FONTS: Record<Style, [size: string, family: "font" | "mono"]> = {
  title: ["600 13px", "font"],
  word: ["11px", "font"],
  code: ["12px", "mono"],
  event: ["600 12px", "font"],
  when: ["12px", "font"],
  turn: ["600 10px", "font"],
  wrong: ["12px", "font"],
  prose: ["12px", "font"],
};

export type Families = Record<"font" | "mono", string>;

/** Works in a worker too. */
export function ruler(families: Families): Measure {
  const context = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  const known = new Map<string, number>();
  return (text, style) => {
    let width = known.get(`${style} ${text}`);
    if (width === undefined) {
      context.font = `${FONTS[style][0]} ${families[FONTS[style][1]]}`;
      known.set(`${style} ${text}`, (width = context.measureText(text).width));
    }
    return width;
  };
}

/** On one line, with single spaces. */
export const squeezed = (text: string): string => text.replace(/\s+/g, " ").trim();

/** The pieces between which a line may break, each with the space that follows it. */
function piecesOf(run: Run, most: number, measure: Measure): Run[] {
  const fits = (text: string) => measure(text.trimEnd(), run.style) <= most;
  // An operator of comparison or assignment stays with both its sides, if they fit a line.
  const texts = run.text
    .split(run.style === "prose" || run.style === "title" ? /(?<= )/ : /(?<= )(?<!(?:[=<>]|\band|\bor|\bnot) )(?![=<>~!]=? )/)
    .flatMap((text) => (fits(text) ? [text] : text.split(/(?<=[ (,/])/)))
    .flatMap((text) => (fits(text) ? [text] : Array.from(text)));
  let offset = run.offset ?? NaN;
  return texts.map((text) => ({ text, style: run.style, ...(run.offset !== undefined && { offset: (offset += text.length) - text.length }) }));
}

export interface Paragraph {
  lines: Line[];
  width: number;
}

/** Lays runs out from a corner, in lines of at most `most` pixels. Each line after the first is indented by `hang`. */
export function paragraph(runs: Run[], x: number, y: number, most: number, measure: Measure, hang = 0): Paragraph {
  const lines: Line[] = [];
  let [used, width] = [Infinity, 0];
  for (const piece of runs.flatMap((run) => piecesOf(run, most - hang, measure))) {
    const bare = measure(piece.text.trimEnd(), piece.style);
    if (used + bare > most) {
      used = lines.length ? hang : 0;
      lines.push({ x: x + used, y: y + 12 + LEADING * lines.length, runs: [] });
    }
    const line = lines[lines.length - 1].runs;
    const last = line.at(-1);
    if (last?.style === piece.style && (last.offset === undefined) === (piece.offset === undefined)) last.text += piece.text;
    else line.push(piece);
    width = Math.max(width, used + bare);
    used += measure(piece.text, piece.style);
  }
  return { lines, width: Math.ceil(width) };
}

/** Paragraphs one below another. An empty one is a blank line. */
export function paragraphs(all: Run[][], x: number, y: number, most: number, measure: Measure, hang = 0): Paragraph & { height: number } {
  const whole = { lines: [] as Line[], width: 0, height: 0 };
  for (const runs of all) {
    const { lines, width } = paragraph(runs, x, y + whole.height, most, measure, hang);
    whole.lines.push(...lines);
    whole.width = Math.max(whole.width, width);
    whole.height += LEADING * Math.max(1, lines.length);
  }
  return whole;
}
