// A change to one shape makes the browser paint its whole SVG again, so what is dragged moves on a sheet of its own.
import type { Graph } from "@antv/x6";
import { render, shape } from "../picture/shapes";

export interface Lift {
  /** Keeps the sheet in line with the graph's pan and zoom. */
  align(): void;
  drop(): void;
}

export function lift(graph: Graph, ids: Set<string>): Lift {
  const [sheet, stage] = [render(shape("svg", "lifted", {})), render(shape("g", "", {}))];
  const cells = [...graph.view.stage.children].filter((cell) => ids.has(cell.getAttribute("data-cell-id") ?? ""));
  const places = cells.map((cell) => cell.parentNode?.insertBefore(new Comment(), cell));
  stage.append(...cells);
  sheet.append(stage);
  graph.container.append(sheet);
  return {
    align() {
      const view = graph.view.viewport.getAttribute("transform") ?? "";
      if (stage.getAttribute("transform") !== view) stage.setAttribute("transform", view);
    },
    drop() {
      for (const [i, place] of places.entries()) place?.replaceWith(cells[i]);
      sheet.remove();
    },
  };
}
