//! The guard as generated Rust, behind the C functions of game.h. `agents` is the generated module.
pub mod agents;

use agents::{Game, Status};

const SENSORS: usize = 6;
const RUNNING: i32 = 1;

extern "C" {
    fn game_run(action: usize, first: bool) -> i32;
    fn game_halt(action: usize);
}

struct Row<'a>(&'a [f64; SENSORS]);

macro_rules! actions {
    ($($run:ident $halt:ident $index:literal),*) => {$(
        fn $run(&mut self, first: bool) -> Status {
            match unsafe { game_run($index, first) } {
                RUNNING => Status::Running,
                _ => Status::Success,
            }
        }
        fn $halt(&mut self) {
            unsafe { game_halt($index) }
        }
    )*};
}

#[rustfmt::skip]
impl Game for Row<'_> {
    fn health(&self) -> f64 { self.0[0] }
    fn distance(&self) -> f64 { self.0[1] }
    #[cfg(machine)]
    fn ammo(&self) -> f64 { self.0[2] }
    fn enemy(&self) -> bool { self.0[3] != 0.0 }
    fn tired(&self) -> bool { self.0[4] != 0.0 }
    fn arrived(&self) -> bool { self.0[5] != 0.0 }
    actions!(walk halt_walk 0, rest halt_rest 2, chase halt_chase 3, strike halt_strike 4);
    actions!(flee halt_flee 6, lie halt_lie 7);
    #[cfg(machine)]
    actions!(look halt_look 1, reload halt_reload 5);
}

#[cfg(machine)]
type Guard = agents::MachineAgent;
#[cfg(not(machine))]
type Guard = agents::TreeAgent;

static mut GUARDS: *mut Guard = std::ptr::null_mut();

#[no_mangle]
unsafe extern "C" fn guards_new(count: usize, _readings: *const f64, _file: *const u8) {
    GUARDS = vec![Guard::new(); count].leak().as_mut_ptr();
}

#[no_mangle]
unsafe extern "C" fn guards_tick(count: usize, readings: *const [f64; SENSORS]) {
    let guards = std::slice::from_raw_parts_mut(GUARDS, count);
    for (guard, row) in guards.iter_mut().zip(std::slice::from_raw_parts(readings, count)) {
        guard.tick(&mut Row(row), 16.0);
    }
}
