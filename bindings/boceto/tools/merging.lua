-- Merging files and folders, settling conflicts, and git.
local folders = require "boceto.refactor.merge.folders"
local following = require "boceto.refactor.merge.following"
local generations = require "boceto.generate.list"
local git = require "boceto.refactor.merge.git"
local merge = require "boceto.refactor.merge"
local setup = require "boceto.refactor.merge.setup"

return {
  clone = git.open,
  conflicts = merge.conflicts,
  follow = following.follow,
  merge_folders = folders.merge,
  merge_generations = generations.merge,
  read = merge.read,
  renames = merge.renames,
  set_up = setup.install,
  settle = merge.settle,
  take = merge.take,
  wording = merge.wording,
  write = merge.write,
}
