-- What `require "boceto"` returns. Each subject has a module beside this one.
local agents = require "boceto.agents"
local behaviour = require "boceto.behaviour"
local conformance = require "boceto.conformance"
local core = require "boceto.core"
local explain = require "boceto.reuse.explain"
local locale = require "boceto.locale"
local repository = require "boceto.repository"
local saving = require "boceto.saving"
local similarity = require "boceto.similarity"
require "boceto.maintenance"
require "boceto.check"
require "boceto.properties"
require "boceto.queries"
require "boceto.queries.stats"
require "boceto.search"
require "boceto.series.profile"
require "boceto.series.tournament"
require "boceto.sketch"
require "boceto.trace"
require "boceto.undo"
require "boceto.view"

require "boceto.debug"
require "boceto.debug.log"
require "boceto.debug.testing"
require "boceto.generations"
require "boceto.generators"
require "boceto.import"
require "boceto.reuse.adapt"
require "boceto.reuse.duplicates"
require "boceto.reuse.insert"
require "boceto.reuse.suggest"
require "boceto.worlds"

---@class boceto
---@field version string Such as "1.0.0".
---@field costs { partial: boceto.Costs } Ready-made `costs` for a query or a comparison.
local boceto = {
  version = core.version,
  open = repository.open,
  create = saving.create,
  load = behaviour.load,
  machine = behaviour.machine,
  tree = behaviour.tree,
  layers = behaviour.layers,
  program = agents.program,
  deliver = agents.deliver,
  assign = core.assign,
  distance = similarity.distance,
  compare = similarity.compare,
  explain = explain.pair,
  diff = require("boceto.diff").between,
  test_generator = conformance.test,
  replay = require("boceto.replay").open,
  costs = require "boceto.costs",
}

locale.shield(boceto, repository.Repository, behaviour.Behaviour)

return boceto
