-- Runs, scenarios and matches, for a tool that shows them.
local breakpoint_text = require "boceto.debug.breakpoint_text"
local player = require "boceto.debug.player"
local progress = require "boceto.debug.progress"
local scenarios = require "boceto.store.scenarios"
local scenes = require "boceto.play.replay.scenes"

return {
  active = progress.active,
  add_breakpoint = breakpoint_text.add,
  checked_scene = scenes.checked,
  constants = progress.constants,
  merge_inputs = player.merge,
  names = progress.names,
  passed = progress.passed,
  places = progress.places,
  places_of = progress.places_of,
  results = progress.results,
  scenario_text = scenarios.text,
}
