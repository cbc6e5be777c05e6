// Heat maps: where something spent its time.
/** @import { Bounds, Point } from "./scene.js" */

const CELLS = 120; // along the longer side
const SPREAD = 2; // the blur's standard deviation, in cells
const RAMP = [[255, 235, 110], [255, 190, 50], [245, 110, 30], [205, 25, 45]];

/**
 * Blurs a grid along its rows and transposes it, so that two calls blur both ways.
 * @param {Float64Array} grid
 * @param {number} columns
 */
function blurRows(grid, columns) {
  const rows = grid.length / columns;
  const blurred = new Float64Array(grid.length);
  grid.forEach((count, cell) => {
    const column = cell % columns;
    const last = Math.min(columns - 1, column + 3 * SPREAD);
    for (let to = Math.max(0, column - 3 * SPREAD); to <= last; to++) {
      blurred[to * rows + Math.floor(cell / columns)] += count * Math.exp(-(((to - column) / SPREAD) ** 2) / 2);
    }
  });
  return blurred;
}

/**
 * @param {number} level from 0 to 1
 * @returns {number[]} red, green, blue and alpha
 */
function heatColour(level) {
  const along = level * (RAMP.length - 1);
  const stop = Math.min(Math.floor(along), RAMP.length - 2);
  const mixed = RAMP[stop].map((low, i) => low + (RAMP[stop + 1][i] - low) * (along - stop));
  return [...mixed, 200 * Math.min(1, level * 2.5)];
}

/**
 * A picture to stretch over the bounds, reddest where the points are densest.
 * @param {Bounds} bounds
 * @param {Iterable<Point>} points
 */
export function heatMap({ left, bottom, right, top }, points) {
  const cell = Math.max(right - left, top - bottom) / CELLS;
  const [width, height] = [Math.ceil((right - left) / cell), Math.ceil((top - bottom) / cell)];
  const counts = new Float64Array(width * height);
  for (const { x, y } of points) {
    const column = Math.floor(((x - left) / (right - left)) * width);
    const row = Math.floor(((top - y) / (top - bottom)) * height);
    if (column >= 0 && column < width && row >= 0 && row < height) counts[row * width + column]++;
  }
  const density = blurRows(blurRows(counts, width), height);
  const peak = density.reduce((a, b) => Math.max(a, b), 1);
  const image = new ImageData(width, height);
  // The root keeps one player who stands still from outshining all who move.
  density.forEach((value, i) => image.data.set(heatColour(Math.sqrt(value / peak)), 4 * i));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
