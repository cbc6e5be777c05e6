-- Helpers for plain data.
local tables = require "boceto.host.tables"

return {
  append = tables.append,
  by_name = tables.by_name,
  copy = tables.copy,
  equal = tables.equal,
  keys = tables.keys,
  map = tables.map,
  position = tables.position,
}
