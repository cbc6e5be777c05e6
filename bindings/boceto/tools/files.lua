-- Paths, and reading and writing files.
local changes = require "boceto.host.changes"
local core = require "boceto.core"
local files = require "boceto.host.files"
local lock = require "boceto.host.lock"
local stream = require "boceto.host.stream"

return {
  PRIVATE = files.PRIVATE,
  as_stored = files.as_stored,
  changes = changes.new,
  check_stream = stream.check,
  create = files.create,
  destination = changes.destination,
  failure = files.failure,
  join = files.join,
  list = files.list,
  make_folder = files.make_folder,
  lock = lock.take,
  make_private_folder = files.make_private_folder,
  mode = files.mode,
  read = files.read,
  read_cache = core.read_cache,
  read_regular = files.read_regular,
  real_path = files.real_path,
  split = files.split,
  stamp = files.stamp,
  stream = stream.open,
  under = files.under,
  write_cache = core.write_cache,
}
