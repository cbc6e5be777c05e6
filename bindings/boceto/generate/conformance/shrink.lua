-- Makes a failing behaviour smaller, for as long as it still fails.
local tables = require "boceto.host.tables"

local M = {}

local FIRST_BATCH, ROOM = 8, 20000 -- for one build: behaviours, and their size in all
local PATIENCE = 90 -- seconds

local KEPT = { kind = true, name = true, id = true, type = true, from = true }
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

---@alias boceto.Cut { saves: integer, order: integer, apply: fun(): table }

---The parts of an expression that might stand for it.
---@param text string
---@return string[]
local function parts_of(text)
  local parts = {}
  for before, word, after in text:gmatch "() (%S+) ()" do
    if word == "and" or word == "or" or word:find "^[-+*/%%]$" then
      table.move({ text:sub(1, before - 1), text:sub(after) }, 1, 2, #parts + 1, parts)
    end
  end
  return parts
end

---Lists every way to make a table smaller. Nothing is copied until a cut is applied.
---@param value table
---@param rebuild fun(changed: table): table gives the whole behaviour, with this table changed
---@param cuts boceto.Cut[]
local function list_cuts(value, rebuild, cuts)
  local function cut(saves, change)
    cuts[#cuts + 1] = {
      saves = saves,
      order = #cuts,
      apply = function()
        local copy = tables.copy(value)
        change(copy)
        return rebuild(copy)
      end,
    }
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
    list_cuts(inner, function(changed)
      local copy = tables.copy(value)
      copy[key] = changed
      return rebuild(copy)
    end, cuts)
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
      for _, part in ipairs(parts_of(inner)) do
        replace(key, part)
      end
    end
  end
end

---A copy without the transitions whose states have gone.
---@param behaviour table
---@return table
local function tidied(behaviour)
  local known, levels = { ["*"] = true }, {}
  local function copy(value)
    local copied = {}
    for key, inner in pairs(value) do
      copied[key] = type(inner) == "table" and copy(inner) or inner
    end
    for _, state in ipairs(value.states or {}) do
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
---@param behaviour table
---@param alone? boolean
---@return boceto.Trial
local function like(case, behaviour, alone)
  local trial = { behaviour = behaviour, library = case.library, seed = case.seed, alone = alone }
  trial.edits, trial.values = case.edits, case.values
  return trial
end

---Gives the smaller cases one by one, the smallest first.
---@param case boceto.Trial
---@return fun(): boceto.Trial?
local function candidates(case)
  local function with(behaviour, alone)
    return like(case, tidied(behaviour), alone)
  end
  local cuts = {}
  list_cuts(case.behaviour, tables.copy, cuts)
  table.sort(cuts, function(a, b)
    return a.saves > b.saves or a.saves == b.saves and a.order < b.order
  end)
  return coroutine.wrap(function()
    if not case.alone then
      coroutine.yield(with(case.behaviour, true))
    end
    for _, used in ipairs(case.library or {}) do
      if size_of(used) < size_of(case.behaviour) then
        coroutine.yield(with(used, case.alone))
      end
    end
    for _, cut in ipairs(cuts) do
      if cut.saves > 0 then
        coroutine.yield(with(cut.apply(), case.alone))
      end
    end
  end)
end

---@param case boceto.Trial
---@param name? string
---@return boceto.Trial
local function renamed(case, name)
  return like(case, tables.copy({ name = name }, tidied(case.behaviour)), case.alone)
end

---The first of a case's candidates that fails. Builds hold more and more of them, until one does.
---@param session boceto.Conformance
---@param case boceto.Trial
---@param name? string that each must have, so that no two can share a build
---@param deadline integer
---@return boceto.Mismatch?
local function step(session, case, name, deadline)
  local source, size = candidates(case), FIRST_BATCH
  local candidate
  repeat
    local batch, room = {}, ROOM
    repeat
      candidate = source()
      if candidate then
        candidate.behaviour.name = name or ("Smallest %d"):format(#batch + 1)
        batch[#batch + 1] = session:prepare(candidate) and candidate or nil
        room = room - size_of(candidate.behaviour)
      end
    until not candidate or #batch == (name and 1 or size) or room < 0
    local failure = session:first_failure(batch)
    if failure and not failure.cases[2] then
      return failure
    end
    size = size * 2
  until not candidate or os.time() > deadline
end

---@param session boceto.Conformance
---@param failure boceto.Mismatch of one case
---@return boceto.Mismatch smallest
function M.shrink(session, failure)
  local name, deadline = failure.cases[1].behaviour.name, os.time() + PATIENCE
  session.trusting = failure.stage ~= "repeat"
  local name_matters = not session:first_failure { renamed(failure.cases[1], "Smallest") }
  repeat
    local smaller = step(session, failure.cases[1], name_matters and name or nil, deadline)
    failure = smaller or failure
  until not smaller or os.time() > deadline
  return session:first_failure { renamed(failure.cases[1], name) } or failure
end

return M
