-- Makes a failing behaviour smaller, for as long as it still fails.
local core = require "boceto.core"
local expressions = require "boceto.behaviour.expressions"
local tables = require "boceto.host.tables"

local M = {}

local FIRST_BATCH, ROOM = 8, 20000 -- for one build: behaviours, and their size in all
local PATIENCE = 90 -- seconds

local KEPT = { kind = true, name = true, id = true, type = true, from = true, marker = true }
local NODES = { guard = true, tree = true, root = true }

---@param value any
---@return integer
local function size_of(value)
  local size = type(value) == "string" and 1 + #value // 4 or type(value) == "table" and 0 or 1
  for _, inner in pairs(type(value) == "table" and value or {}) do
    size = size + size_of(inner)
  end
  return size
end

---One way to make a case smaller.
---@class boceto.Cut
---@field alone? boolean it loses its partner
---@field instead? boceto.Behaviour one of its library takes its place
---@field of? table in its behaviour
---@field change? fun(copy: table) of that
---@field saves? integer
---@field order? integer

---Lists every way to make a table smaller. Nothing is copied until a cut is applied.
---@param value table
---@param cuts boceto.Cut[]
local function list_cuts(value, cuts)
  local function cut(saves, change)
    cuts[#cuts + 1] = saves > 0 and { of = value, change = change, saves = saves, order = #cuts } or nil
  end
  local function replace(key, by)
    cut(size_of(value[key]) - (by and size_of(by) or 0), function(copy)
      copy[key] = by
    end)
  end
  local function descend(key)
    local inner = value[key]
    for _, child in ipairs((NODES[key] or math.type(key)) and inner.children or {}) do
      replace(key, child)
    end
    for _, state in ipairs(inner.kind == "machine" and inner.states or {}) do
      if state.tree then -- it takes the place of the node that holds its machine
        replace(key, state.tree)
      end
    end
    list_cuts(inner, cuts)
  end

  for _, state in ipairs(value.states or {}) do
    if (state.states or {})[1] then -- what it holds takes the place of its level
      cut(size_of(value.states) - size_of(state.states), function(copy)
        copy.states, copy.transitions = state.states, state.transitions
      end)
    end
  end
  local run = #value
  while run > 0 do
    for first = 1, #value - run + 1, run do
      local count = run
      cut(size_of(table.move(value, first, first + count - 1, 1, {})), function(copy)
        table.move(value, first + count, #value + count, first, copy)
      end)
    end
    run = run // 2
  end
  for index in ipairs(value) do
    if type(value[index]) == "table" then
      descend(index)
    end
  end
  for _, key in ipairs(tables.keys(value)) do
    local inner = value[key]
    if not KEPT[key] and (type(inner) ~= "table" or NODES[key]) then
      replace(key, nil)
    end
    if type(inner) == "table" then
      descend(key)
    elseif type(inner) == "string" and not KEPT[key] and key ~= "description" then
      for _, operand in ipairs(core.parse(inner) or {}) do -- it might stand for the whole expression
        replace(key, expressions.text(operand))
      end
    end
  end
end

---A copy with a cut made, and without the transitions whose states have gone.
---@param behaviour table
---@param cut boceto.Cut
---@return table
local function tidied(behaviour, cut)
  local known, levels = { ["*"] = true }, {}
  local function copy(value)
    if rawequal(value, cut.of) then
      value = tables.copy(value)
      cut.change(value)
    end
    local copied = {}
    for key, inner in pairs(value) do
      copied[key] = type(inner) == "table" and copy(inner) or inner
    end
    for _, state in ipairs(copied.states or {}) do
      known[state.name or "*"], known["#" .. tostring(state.id)] = true, true
    end
    levels[#levels + 1] = value.transitions and copied
    return copied
  end
  local copied = copy(behaviour)
  for _, level in ipairs(levels) do
    local kept = {}
    for _, transition in ipairs(level.transitions) do
      kept[#kept + 1] = known[transition.from] and known[(transition.to or "*"):match "[^/]*$"] and transition
        or nil
    end
    level.transitions = kept
  end
  return copied
end

---@param case boceto.Trial
---@param name? string
---@param cut boceto.Cut
---@return boceto.Trial
local function variant(case, name, cut)
  local trial = { behaviour = tidied(cut.instead or case.behaviour, cut), alone = cut.alone or case.alone }
  trial.symbols = case.symbols
  trial.library, trial.seed, trial.edits, trial.values = case.library, case.seed, case.edits, case.values
  trial.behaviour.name = name or trial.behaviour.name
  return trial
end

---@param case boceto.Trial
---@return boceto.Cut[] cuts those that save most first
local function cuts_of(case)
  local cuts, inner = { not case.alone and { alone = true } or nil }, {}
  for _, used in ipairs(case.library or {}) do
    cuts[#cuts + 1] = size_of(used) < size_of(case.behaviour) and { instead = used } or nil
  end
  list_cuts(case.behaviour, inner)
  table.sort(inner, function(a, b)
    return a.saves > b.saves or a.saves == b.saves and a.order < b.order
  end)
  return tables.append(cuts, inner)
end

---The first of a case's smaller variants that fails. Builds hold more and more of them, until one does.
---@param session boceto.Conformance
---@param case boceto.Trial
---@param name? string that each must have, so that no two can share a build
---@param deadline integer
---@return boceto.Mismatch?
local function step(session, case, name, deadline)
  local cuts, at, size = cuts_of(case), 1, FIRST_BATCH
  repeat
    local batch, room = {}, ROOM
    while cuts[at] and #batch < (name and 1 or size) and room >= 0 do
      local candidate = variant(case, name or ("Smallest %d"):format(#batch + 1), cuts[at])
      batch[#batch + 1] = session:prepare(candidate) and candidate or nil
      at, room = at + 1, room - size_of(candidate.behaviour)
    end
    local failure = session:first_failure(batch)
    if failure and not failure.cases[2] then
      return failure
    end
    size = size * 2
  until not cuts[at] or os.time() > deadline
end

---@param session boceto.Conformance
---@param failure boceto.Mismatch of one case
---@return boceto.Mismatch smallest
function M.shrink(session, failure)
  local name, deadline = failure.cases[1].behaviour.name, os.time() + PATIENCE
  session.trusting = failure.stage ~= "repeat"
  local name_matters = not session:first_failure { variant(failure.cases[1], "Smallest", {}) }
  repeat
    local smaller = step(session, failure.cases[1], name_matters and name or nil, deadline)
    failure = smaller or failure
  until not smaller or os.time() > deadline
  return session:first_failure { variant(failure.cases[1], name, {}) } or failure
end

return M
