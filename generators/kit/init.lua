-- What generators share. docs/generators.md describes it.
local language = require "kit.language"

return {
  code = require "kit.code",
  commas = require("kit.lists").commas,
  extend = language.extend,
  features = require("kit.features").lowered,
  files = language.files,
  harness = require "kit.harness",
  catch = require("kit.supply.errors").option,
  identifiers = require "kit.identifiers",
  language = language.generator,
  literals = require "kit.literals",
  lower = require "kit.lower",
  notices = require "kit.supply.notices",
  printer = require "kit.printer",
  refuse = require "kit.refuse",
  surface = require "kit.surface",
  template = require "kit.template",
  units = language.units,
}
