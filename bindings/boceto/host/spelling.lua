-- What the core knows of how the language is written. A sandbox, which has no core, is lent this module.
local core = require "boceto.core"

return { operators = core.operators, quote = core.quote, number = core.number, schema = core.schema }
