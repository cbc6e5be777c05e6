// Reads the lines that replay/init.lua writes: a heading, a row a tick, and perhaps a fault.
/** @import { Frame, Player, Point, Scene } from "./scene.js" */

/**
 * @typedef {object} Heading
 * @property {Scene} scene
 * @property {(Player & { behaviour?: string })[]} players
 * @property {string} west
 * @property {string} east
 * @property {string} about
 * @property {number} unit the length that places are multiples of
 */
/** @typedef {Frame & { time: number, score: number[] }} Tick */

const DEGREE = Math.PI / 180;

/**
 * A row holds the differences from the last row of the time and of the x, y and heading of each
 * agent and of the ball, less any final zeros. It may end with an object of whatever else changed,
 * in which agents go by index, the ball comes after them, and things are `t0`, `t1`…
 * @param {string} text
 * @returns {Heading & { ticks: Tick[], fault?: string }}
 */
export function readRecord(text) {
  const [heading, ...rows] = text.trim().split("\n").map((line) => JSON.parse(line));
  const { fault } = rows.at(-1)?.fault ? rows.pop() : { fault: undefined };
  const count = heading.players.length;
  const sums = new Array(1 + 3 * (count + 1)).fill(0);
  /** @type {Record<string, any>} */
  const rest = {};
  /** @param {number} i */
  const body = (i) => {
    const [x, y, turn] = sums.slice(1 + 3 * i, 4 + 3 * i);
    return rest[i] && { ...rest[i], x: x * heading.unit, y: y * heading.unit, heading: rest[i].heading && turn * DEGREE };
  };
  const ticks = rows.map((/** @type {any[]} */ row) => {
    if (typeof row.at(-1) === "object") Object.assign(rest, row.pop());
    row.forEach((difference, i) => (sums[i] += difference));
    const agents = Array.from({ length: count }, (_, i) => body(i));
    const things = Array.from({ length: rest.things }, (_, i) => rest[`t${i}`]);
    return { time: sums[0], agents, ball: body(count), things, score: rest.score };
  });
  return { ...heading, ticks: ticks.length ? ticks : [{ time: 0, agents: [], score: [0, 0] }], fault };
}

/**
 * The index of the last tick that is not after a time.
 * @param {Tick[]} ticks
 * @param {number} time
 */
export function indexAt(ticks, time) {
  let [low, high] = [0, ticks.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (ticks[middle].time <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * The frame at any time, with agents and the ball on their way to where the next tick has them.
 * @param {Tick[]} ticks
 * @param {number} time
 * @param {number} leap a move longer than this is a restart, and is not smoothed
 * @returns {Tick}
 */
export function frameAt(ticks, time, leap) {
  const index = indexAt(ticks, time);
  const [now, next] = [ticks[index], ticks[index + 1]];
  if (!next) return now;
  const part = (time - now.time) / (next.time - now.time);
  /** @type {<T extends Point>(from: T, to?: Point) => T} */
  const moved = (from, to) =>
    to && Math.hypot(to.x - from.x, to.y - from.y) < leap
      ? { ...from, x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part }
      : from;
  const agents = now.agents.map((agent, i) => moved(agent, next.agents[i]));
  return { ...now, agents, ball: now.ball && moved(now.ball, next.ball) };
}
