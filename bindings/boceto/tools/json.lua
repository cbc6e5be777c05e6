-- JSON and JSON Lines.
local json = require "boceto.host.json"
local json_lines = require "boceto.host.json_lines"

---@class boceto.tools.json
---@field LINES_VERSION integer The `$version` of the JSON Lines that this Boceto writes.
local M = {
  LINES_VERSION = json_lines.VERSION,
  decode = json.decode,
  each_line = json_lines.each,
  encode = json.encode,
  null = json.null,
  object = json.object,
  parse_line = json_lines.parse,
  shape = json.shape,
}

return M
