-- The part of a module that saves and loads a state: see kit/layout.lua.
local kit = require "kit"

return kit.template [=[
// These are saved with the state. They give each place and each value a key that is made of its names.
const layout = Object.freeze([
  @for layout.lines: ${item},
]);
const fields = Object.freeze({ ${join(layout.slots, "$name: $address")} });
const added = [${join(layout.added, '"$name"')}]; // a state of Boceto 1.0 lacks these

function recall(saved, key, index, otherwise) {
  for (let i = 2; i < saved[1]; i += 2) {
    if (saved[i] === key && (otherwise = saved[saved[i + 1] + index]) !== 0) break;
  }
  return otherwise;
}

function moved(saved, old) {
  for (; old !== 0; old = saved[2 * old + 1]) {
    for (let place = 1; place < places.length; place++) {
      if (layout[2 * place] === saved[2 * old]) return place;
    }
  }
  return 0;
}

function misfit(what) {
  return new Error(`the saved state does not fit at '$${what}' (start a new agent, or load it into the code that saved it)`);
}

// JSON has no infinities, NaN or -0, so those are saved as text.
function spelled(value) {
  if (Array.isArray(value)) return value.map(spelled);
  return Object.is(value, -0) ? "-0" : typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

function unspelled(value, name) {
  if (Array.isArray(value)) return value.map((item) => unspelled(item, name));
  if (typeof value === "number" || typeof value === "boolean") return value;
  if (["Infinity", "-Infinity", "NaN", "-0"].includes(value)) return Number(value);
  throw misfit(name);
}

function toJSON() {
  return Object.fromEntries(Object.entries(this).map(([name, value]) => [name, spelled(value)]));
}

function savable(state) {
  return Object.defineProperty(state, "toJSON", { value: toJSON, configurable: true });
}

function numbersOf(saved) {
  const numbers = [...saved._layout];
  for (const [name, address] of Object.entries(saved._fields)) {
    [unspelled(saved[name], name)].flat().forEach((value, i) => (numbers[address + i] = Number(value)));
  }
  return numbers;
}

// Gives a new state the values of one with the same layout, or of one that Boceto 1.0 saved.
function fill(fresh, saved) {
  for (const name of saved._layout ? [] : Object.keys(saved)) {
    if (!Object.hasOwn(fresh, name)) throw misfit(name);
  }
  for (const name of Object.keys(fields).filter((name) => saved._layout || !added.includes(name))) {
    const value = unspelled(saved[name], name);
    if (typeof value !== typeof fresh[name] || value.length !== fresh[name].length) throw misfit(name);
    fresh[name] = value;
  }
}
]=]
