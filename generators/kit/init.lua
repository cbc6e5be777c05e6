-- What generators share. Each part can also be required alone, as "kit.printer".
return {
  code = require "kit.code",
  identifiers = require "kit.identifiers",
  literals = require "kit.literals",
  lower = require "kit.lower",
  printer = require "kit.printer",
  refuse = require "kit.refuse",
}
