-- Text from files and from people, and text for a terminal.
local columns = require "boceto.host.columns"
local core = require "boceto.core"
local numbers = require "boceto.host.numbers"
local text_files = require "boceto.host.text_files"
local untrusted = require "boceto.host.untrusted"

return {
  align = columns.align,
  checksum = core.checksum,
  decode = core.decode,
  fold = core.fold,
  harmless = columns.harmless,
  lines = text_files.lines,
  load = text_files.load,
  normalise = core.normalise,
  of_file = text_files.text,
  of_number = core.number,
  printable = untrusted.printable,
  shortened = columns.shortened,
  to_number = numbers.read,
  width = core.width,
}
