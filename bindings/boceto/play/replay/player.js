// The page's controls. Names come from users, so they are only ever set as text.
import { heatMap } from "./heat.js";
import { frameAt, indexAt, readRecord } from "./record.js";
import { COLOURS, draw, extent, leavesOf } from "./scene.js";
/** @import { Agent, Point, Side } from "./scene.js" */
/** @import { Tick } from "./record.js" */

/** @type {Side[]} */
const SIDES = ["west", "east"];
const DRAWN = ["x", "y", "heading", "active", "leaves", "hidden", "dead"];
const JUMP = 5000; // milliseconds, with Shift

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const field = /** @type {HTMLCanvasElement} */ (element("field"));
const slider = /** @type {HTMLInputElement} */ (element("time"));
const captionsBox = /** @type {HTMLInputElement} */ (element("captions"));
const speedMenu = /** @type {HTMLSelectElement} */ (element("speed"));
const heatMenu = /** @type {HTMLSelectElement} */ (element("heat"));

const record = readRecord(element("record").textContent ?? "");
const { scene, players, ticks } = record;
const size = extent(scene.bounds);
const [start, end] = [ticks[0].time, ticks[ticks.length - 1].time];

let time = start;
let animation = 0; // while playing, the request for the next picture
/** @type {HTMLCanvasElement | undefined} */
let heat;

/**
 * @param {HTMLElement} parent
 * @param {string} tag
 */
function append(parent, tag, className = "", textContent = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
}

/**
 * Leaves equal text alone, so that it stays selected and is not read out again.
 * @param {HTMLElement} target
 * @param {string} text
 */
function setText(target, text) {
  if (target.textContent !== text) target.textContent = target.title = text;
}

/** @param {number} milliseconds */
function clock(milliseconds) {
  const tenths = Math.floor(milliseconds / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/**
 * Whatever else the world says of an agent, such as its health.
 * @param {Agent} agent
 */
function details(agent) {
  return Object.entries(agent)
    .filter(([key, value]) => !DRAWN.includes(key) && value)
    .map(([key, value]) => (value === true ? key : `${key} ${typeof value === "number" ? +value.toFixed(2) : value}`))
    .join(" · ");
}

const cards = players.map(({ side, number, behaviour }) => {
  const card = append(element(`${side}-agents`), "li");
  append(card, "span", "number", String(number));
  setText(append(card, "span", "name"), behaviour ?? "");
  return { card, details: append(card, "span", "details"), leaves: append(card, "div", "leaves") };
});

/**
 * Gives each leaf a line. Lines are never taken away, so that the cards below keep still.
 * @param {HTMLElement} list
 * @param {string[][]} paths
 */
function showLeaves(list, paths) {
  while (list.children.length < paths.length) append(append(list, "div", "state"), "bdi");
  list.querySelectorAll("bdi").forEach((line, i) => setText(line, paths[i]?.join(" › ") ?? ""));
}

function show() {
  const frame = frameAt(ticks, time, Math.max(size.width, size.height) / 12);
  draw(field, scene, players, frame, { heat, captions: captionsBox.checked });
  setText(element("score"), frame.score.join(" – "));
  setText(element("clock"), `${clock(time)} / ${clock(end)}`);
  slider.valueAsNumber = time;
  slider.ariaValueText = clock(time);
  frame.agents.forEach((agent, i) => {
    cards[i].card.classList.toggle("dead", Boolean(agent.dead));
    showLeaves(cards[i].leaves, leavesOf(agent));
    setText(cards[i].details, details(agent));
  });
}

/** @param {number} to */
function seek(to) {
  time = Math.max(start, Math.min(end, to));
  show();
}

function pause() {
  cancelAnimationFrame(animation);
  animation = 0;
  element("play").textContent = "Play";
}

function play() {
  if (time >= end) time = start;
  let last = performance.now();
  animation = requestAnimationFrame(function advance(now) {
    // A hidden tab gets no pictures, and should come back where it was.
    seek(time + Math.max(0, Math.min(250, now - last)) * Number(speedMenu.value));
    last = now;
    if (time < end) animation = requestAnimationFrame(advance);
    else pause();
  });
  element("play").textContent = "Pause";
}

const toggle = () => (animation ? pause() : play());

/**
 * @param {1 | -1} direction
 * @param {boolean} far
 */
function step(direction, far) {
  if (far) return seek(time + direction * JUMP);
  pause();
  seek(ticks[indexAt(ticks, time) + direction]?.time ?? time);
}

/** @typedef {[name: string, pick: (tick: Tick) => Point[]]} Subject */

/** @returns {Subject[]} */
function heatSubjects() {
  /** @type {(name: string, wanted: (i: number) => boolean) => Subject} */
  const agents = (name, wanted) => [name, (tick) => tick.agents.filter((agent, i) => wanted(i) && !agent.hidden && !agent.dead)];
  /** @type {Subject} */
  const ball = ["the ball", (tick) => (tick.ball ? [tick.ball] : [])];
  return [
    ...SIDES.map((side) => agents(`${side} team`, (i) => players[i].side === side)),
    ...(ticks.some((tick) => tick.ball) ? [ball] : []),
    ...players.map(({ side, number }, index) => agents(`${side} ${number}`, (i) => i === index)),
  ];
}
const subjects = heatSubjects();

function showHeat() {
  const subject = subjects[heatMenu.selectedIndex - 1];
  heat = subject && heatMap(scene.bounds, ticks.flatMap(subject[1]));
  show();
}

function nextHeat() {
  heatMenu.selectedIndex = (heatMenu.selectedIndex + 1) % heatMenu.length;
  showHeat();
}

/** @param {KeyboardEvent} event */
function press(event) {
  /** @type {Record<string, () => void>} */
  const keys = {
    " ": toggle,
    arrowleft: () => step(-1, event.shiftKey),
    arrowright: () => step(1, event.shiftKey),
    home: () => seek(start),
    end: () => seek(end),
    h: nextHeat,
  };
  const action = keys[event.key.toLowerCase()];
  const owners = event.key === " " ? "select, button, [type=checkbox]" : "select";
  const owned = event.target instanceof Element && event.target.matches(owners);
  if (!action || owned || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

/**
 * Puts a dot over the slider wherever a side scored.
 * @param {Side} side
 * @param {number} column
 */
function markScores(side, column) {
  ticks.forEach((tick, i) => {
    if (i === 0 || tick.score[column] <= ticks[i - 1].score[column]) return;
    const mark = append(element("marks"), "i", side);
    mark.style.left = `${(100 * (tick.time - start)) / (end - start)}%`;
    mark.title = `${record[side]} scores at ${clock(tick.time)}`;
  });
}

SIDES.forEach((side, column) => {
  document.body.style.setProperty(`--${side}`, COLOURS[side]);
  setText(element(`${side}-name`), record[side]);
  markScores(side, column);
});
document.title = `${record.west} against ${record.east}`;
element("about").textContent = record.about;
Object.assign(element("fault"), { textContent: record.fault ?? "", hidden: !record.fault });
for (const name of ["off", ...subjects.map(([label]) => label)]) heatMenu.add(new Option(name));
field.style.aspectRatio = `${size.width} / ${size.height}`;
Object.assign(slider, { min: start, max: end });

element("play").addEventListener("click", toggle);
slider.addEventListener("input", () => seek(slider.valueAsNumber));
captionsBox.addEventListener("change", show);
heatMenu.addEventListener("change", showHeat);
document.addEventListener("keydown", press);
addEventListener("resize", show);
show();
if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play();
