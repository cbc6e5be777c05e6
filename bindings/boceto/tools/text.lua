-- Outlines, for what shows or edits them.
local text = require "boceto.behaviour.text"

return {
  expects = text.expects,
  inherit = text.inherit,
  print = text.print,
  read = text.read,
  spell = text.spell,
  tokens = text.tokens,
}
