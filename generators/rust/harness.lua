-- For `boceto generator test rust`: a program that plays the game's part, and the recipe that runs it.
local kit = require "kit"

local MAIN = kit.template [[
#![allow(unused_imports, unused_variables, unused_mut, unused_parens, unused_assignments)]
#[path = "mod.rs"]
#[deny(unused)]
pub mod agents;
use agents::*;
use std::{io::BufRead, sync::Mutex};

static CELLS: Mutex<[f64; ${cells}]> = Mutex::new([0.0; ${cells}]);
fn get(index: usize) -> f64 { CELLS.lock().unwrap()[index] }
fn set(index: usize, value: f64) { CELLS.lock().unwrap()[index] = value; }
fn heed(cell: i64) {
    ${heed}
}

struct Rig;
impl Game for Rig {
    @for asked
    fn ${name}(${kind == "sensor" and "&self" or "&mut self"}${more})${returns and " -> " .. type or ""} {
        ${body}
    }
    @end
    @if options.log: fn log(&mut self, line: &str) { ${note} }
}

trait Player {
    fn play(&mut self, numbers: &mut Vec<f64>, command: i64, n: i64);
    fn member(&mut self) -> &mut dyn Member;
}
@for units
impl Player for ${name} {
    fn member(&mut self) -> &mut dyn Member { self }
    fn play(&mut self, numbers: &mut Vec<f64>, command: i64, n: i64) {
        ${play}
    }
}
@end

fn main() {
    let mut players: Vec<Option<Box<dyn Player>>> = (0..${team}).map(|_| None).collect();
    let mut numbers = Vec::new();
    for line in std::io::stdin().lock().lines() {
        let words: Vec<i64> = line.unwrap().split_whitespace().map(|word| word.parse().unwrap()).collect();
        let (command, a, n) = (words[0], words[1], words[2]);
        ${obey}
    }
    println!("\ndone");
}
]]

return kit.harness.program {
  recipe = {
    build = { { "rustc", "--edition=2021", "-Dwarnings", "main.rs" } },
    run = { { "./main" } },
    seconds = 600,
  },
  language = kit.extend(require "rust", { types = { integer = "i64" } }),
  syntax = {
    ["local"] = function(type, name, value, _, kind)
      return ("let mut %s%s = %s;"):format(name, kind == "integer" and ": " .. type or "", value)
    end,
    print_number = 'print!(" {}", %s)',
    print_text = 'print!("{}", %s)',
    cell = "get(%s as usize)",
    set_cell = "set(%s as usize, %s)",
    element = "%s[%s as usize]",
    length = "%s.len() as i64",
    result = "[Status::None, Status::Running, Status::Success, Status::Failure][%s as usize]",
    variable = "self.%s",
    numbers = "(*numbers)",
    lend = "&%s",
    entry = function(name, arguments, method)
      local game = (method.calls_game or method.needs_game) and "&mut Rig, " or ""
      return ("self.%s(%s%s)"):format(name, game, arguments)
    end,
    create = "players[%s as usize] = Some(Box::new(%s::new()))",
    play = "players[%s as usize].as_mut().unwrap().play(&mut numbers, %s, %s)",
    team = "deliver(&mut players.iter_mut().map(|p| p.as_mut().map(|p| p.member())).collect::<Vec<_>>())",
  },
  bodies = {
    doubled = "2.0 * game.x()",
    add = "out.total += amount;\nif first { Status::Running } else { Status::Success }",
    halt_add = "game.walk(false);",
    mark = "out.total = amount;",
  },
  files = function(frame)
    return { ["main.rs"] = MAIN(frame) }
  end,
}
