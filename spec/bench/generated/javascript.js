// Usage: node javascript.js INPUTS AGENTS ROUNDS MODULE. The generated machine, in guard/game.js.
const { note, play, rows } = require("../guard/game.js");

class Guard {
  row = 0;
  constructor(Behaviour) { this.behaviour = new Behaviour(this); }

  health() { return rows[this.row]; }
  distance() { return rows[this.row + 1]; }
  ammo() { return rows[this.row + 2]; }
  enemy() { return rows[this.row + 3] !== 0; }
  tired() { return rows[this.row + 4] !== 0; }
  arrived() { return rows[this.row + 5] !== 0; }
}

["Walk", "Look", "Rest", "Chase", "Strike", "Reload", "Flee", "Lie"].forEach((name, action) => {
  Guard.prototype[name.toLowerCase()] = (first) => note(4 * action + (first ? 1 : 0));
  Guard.prototype[`halt${name}`] = () => note(4 * action + 2);
});

import(process.argv[5]).then(({ MachineBehaviour }) =>
  play(() => new Guard(MachineBehaviour), (guard) => guard.behaviour.tick(16)));
