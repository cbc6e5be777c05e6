-- What the core knows of how expressions are written. A sandbox, which has no core, is lent this module.
local core = require "boceto.core"

return { operators = core.operators, quote = core.quote, number = core.number }
