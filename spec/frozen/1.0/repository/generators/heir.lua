-- It takes a built-in generator's bodies, and another's code.
local outline = require "outline"

return { description = "The outline, with C's bodies", extends = "c", options = outline.options, generate = outline.generate }
