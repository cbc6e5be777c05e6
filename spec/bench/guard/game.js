// A game like game.c, for a script that is run as: node SCRIPT INPUTS AGENTS ROUNDS.
const fs = require("fs");

const SENSORS = 6;
const rows = new Float64Array(new Uint8Array(fs.readFileSync(process.argv[2])).buffer);
const [count, rounds] = process.argv.slice(3).map(Number);
const checksum = new Uint32Array(1);

exports.rows = rows;
exports.note = (code) => {
  checksum[0] = Math.imul(checksum[0], 31) + code;
};

// Prints the seconds and the checksum. An agent's `row` is where its readings start in `rows`.
exports.play = (create, tick) => {
  function play() {
    const agents = Array.from({ length: count }, create);
    const size = rows.length / SENSORS, start = process.cpuUsage();
    checksum[0] = 0;
    for (let round = 0; round < rounds; round++)
      for (let i = 0; i < count; i++) {
        agents[i].row = ((i * 61 + round) % size) * SENSORS;
        tick(agents[i]);
      }
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e6;
  }
  play(); // lets the compiler warm up
  console.log(`${play()} ${checksum[0]}`);
};
