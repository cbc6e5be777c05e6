-- The methods of a repository, and the two ways to get one. A method's module is loaded when it is first
-- needed, so a command or the REPL starts without the rest.
local methods = require "boceto.host.methods"
local repository = require "boceto.store.repository"

local M = {}

---The module whose `methods` has each.
local MODULES = {
  adapt = "reuse.adapt",
  add = "refactor.naming",
  allow = "refactor.allowing",
  behaviours = "search.queries",
  borrowed = "reuse.borrowing",
  bring = "refactor.bring",
  check = "check",
  close = "store.repository",
  compile = "run.agents",
  convert = "refactor.structure",
  convert_all = "refactor.structure",
  copy = "refactor.naming",
  debugger = "debug",
  declaration = "store.repository",
  declare = "store.model_saving",
  delete = "refactor.naming",
  disallow = "refactor.allowing",
  drafts = "store.view",
  duplicates = "reuse.duplicates",
  duplicates_of = "reuse.duplicates",
  each = "store.repository",
  explain = "reuse.explain",
  extract = "refactor.extract",
  find = "search.queries.find",
  forget_generated = "generate",
  generate = "generate",
  generations = "generate",
  generators = "generate.generators",
  get = "store.repository",
  group = "refactor.structure",
  history = "store.undo",
  impact = "refactor.usage",
  import = "import",
  inline = "refactor.inline",
  insert = "reuse.insert",
  list = "store.repository",
  listen = "live.listener",
  match = "play",
  move = "refactor.structure",
  names = "store.repository",
  nodes = "search.queries",
  open_log = "debug.log",
  open_recording = "live.recording_file",
  parse = "refactor.parse",
  plan = "store.repository",
  profile = "play.series.profile",
  properties = "search.properties.methods",
  properties_of = "search.properties.methods",
  redo = "store.undo",
  regenerate = "generate",
  rename = "refactor.naming",
  reorder = "refactor.parameters",
  replace = "refactor.replace",
  revert = "store.undo",
  rules = "check",
  save = "refactor.save",
  save_model = "store.model_saving",
  save_scenario = "debug.testing",
  scenarios = "debug.testing",
  search = "search",
  set = "refactor.bulk",
  sketch = "search.sketch",
  start_match = "play",
  states = "search.queries",
  stats = "search.queries.stats",
  suggest = "reuse.suggest",
  team = "play.teams",
  teams = "play.teams",
  test = "debug.testing",
  tournament = "play.series.tournament",
  trace = "run.trace",
  tracer = "run.trace",
  transaction = "store.transaction",
  transitions = "search.queries",
  undo = "store.undo",
  ungroup = "refactor.structure",
  unused = "refactor.usage",
  unwrap = "refactor.structure",
  unwrap_all = "refactor.structure",
  users = "refactor.usage",
  uses = "search.queries.uses",
  variables = "search.queries.variables",
  view = "store.view",
  world = "play",
  wrap = "refactor.structure",
  wrap_all = "refactor.structure",
  write_generated = "generate",
}

local loaded_methods = setmetatable({}, {
  __index = function(loaded, name)
    if MODULES[name] then
      local one = { [name] = require("boceto." .. MODULES[name]).methods[name] }
      methods.guard(one)
      loaded[name] = one[name]
    end
    return rawget(loaded, name)
  end,
  __pairs = function(loaded)
    for name in pairs(MODULES) do
      assert(loaded[name], name)
    end
    return next, loaded
  end,
})

local class = repository.class(loaded_methods)

---Opens a repository. It reads the game model now, and behaviours when they are asked for. A
---transaction that was cut short is finished or taken back first.
---@param folder string
---@return boceto.Repository? repo, string? message, string? code
function M.open(folder)
  return repository.open(folder, class)
end

---Makes a repository with no behaviours, and opens it.
---@param folder string made if it is missing
---@param model? table the game model, in the shorthand of `repo:declare`
---@return boceto.Repository? repo, string? message, string? code
function M.create(folder, model)
  local ok, message, code = require("boceto.store.model_saving").create(folder, model)
  if not ok then
    return nil, message, code
  end
  return M.open(folder)
end

return M
