-- The keys under which `save` tells each fact about an agent, for whoever reads its numbers from outside.
-- lower/carry.lua and the files beside it tell those facts.
local Keys = require "kit.lower.keys"

local M = {}

-- What a reader calls each fact, and what it is told as.
local OF_PART = {
  place = "place",
  running = "running",
  state = "state",
  history = "history",
  entered = "entered",
  child = "child",
  passed = "passed",
  turns = "turns",
  tried = "tried",
  started = "started",
  ready = "ready",
  starts = "starts",
  rounds = "rounds",
  between = "between rounds",
  done = "done",
  result = "result",
}

---@param saved kit.Keys
---@param part boceto.Part
---@param parts table<integer, table> gets its keys, and those of all that it holds, by their numbers
local function add_part(saved, part, parts)
  ---@type table<string, any>
  local keys = { records = {} }
  for name, what in pairs(OF_PART) do
    keys[name] = saved:key(part, what)
  end
  keys.outcome = saved:key(part.tree or part, part.tree and "outcome of tree" or "outcome of state")
  local function add_records(root)
    keys.records[root.number] = saved:key(part, "record " .. saved:key(root, "place"))
    for _, child in ipairs(root.children) do
      add_records(child)
    end
  end
  if part.marker then
    add_records(part.parent)
  end
  parts[part.number] = keys
  for _, list in ipairs { { part.guard }, { part.tree }, part.actions, part.children } do
    for _, inner in ipairs(list) do
      add_part(saved, inner, parts)
    end
  end
end

---@param plan boceto.Plan
---@return table legend as bindings/boceto/live/forms_saved.lua describes it
function M.of(plan)
  local saved = Keys.new(plan, plan.variables)
  ---@type table<string, any>
  local legend = { parts = {}, variables = {}, sent = {}, boxes = {} }
  for _, what in ipairs { "stopped", "clock", "random", "lost" } do
    legend[what] = saved:key(false, what)
  end
  add_part(saved, plan.root, legend.parts)
  for i, variable in ipairs(plan.variables) do
    legend.variables[i] =
      { saved:key(variable, "value"), saved:key(variable, "agreed"), saved:key(variable, "round") }
  end
  for i, event in ipairs(plan.events) do
    legend.sent[i] = saved:key(false, "sent " .. event.name)
  end
  for _, name in ipairs { "queue", "timers", "raised", "inbox", "outbox" } do
    local is_mail, kinds = name == "inbox" or name == "outbox", {}
    for i, signal in ipairs(is_mail and plan.messages or plan.events) do
      kinds[i] = saved:key(false, name .. (is_mail and " message " or " event ") .. signal.name)
    end
    legend.boxes[name] = {
      entries = saved:key(false, name),
      used = saved:key(false, name .. " used"),
      size = saved:key(false, name .. (is_mail and " letter size" or " entry size")),
      kinds = kinds,
    }
  end
  return legend
end

return M
