-- The numbers of the protocol's commands, which docs/generators.md describes. A comment names the edge that needs one.
return {
  SET = 1,
  NEW = 2,
  SEED = 3,
  SEND = 4,
  TICK = 5,
  SHOW = 6,
  STOP = 7,
  START = 8,
  RELOAD = 9,
  DELIVER = 10,
  STEP = 11,
  TROUBLE = 12,
  SPECIAL = 13,
  GIVE = 14,
  LOAD = 15,
  HOLD = 16,
  APPEND = 17,
  DIVIDE = 18,
  FILL = 19,
  ASSIGN = 20,
  HOLD_SPECIAL = 21, -- answers: holds special N as number A
  HELD_TICK = 22, -- answers: ticks agent A by held number 1
  HELD_SEED = 23, -- answers: seeds it with that
  ANSWER = 24, -- answers: sets number A of the answers to held number N; game.lua has their rows
  TUNE = 25, -- tuning: calls its Nth setter with held number 1, and prints `tuned` and the result
  BECOME = 26, -- become: has it take the constants of its Nth variant
  TRAIL = 27, -- trail: prints `spun` and whether it did, then `trail NAME/NAME…`
  RENUMBER = 28, -- saves: as RELOAD, but by `save` and `load`
  DAMAGE = 29, -- saves: loads its own numbers with 0.5 and held number 1 for the first two; prints `misfit`

  -- A lowered harness gives these to its own players.
  KEEP = 101,
  RESTORE = 102,
  KEEP_NUMBERS = 103,
  RESTORE_NUMBERS = 104,
  SILENT_TICK = 105,
}
