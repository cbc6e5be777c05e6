-- A behaviour as indented text, for people to read.
local levels = require "boceto.behaviour.levels"
local parts = require "boceto.behaviour.parts"
local schema = require "boceto.behaviour.schema"
local source = require "boceto.behaviour.lua_source"
local tables = require "boceto.host.tables"

local M = {}

-- What is shown in another way.
local UNLISTED = { kind = true, name = true, description = true }

---@param value boceto.Value|number[]
---@return string
local function spell(value)
  if type(value) == "table" then
    return "(" .. table.concat(tables.map(value, spell), ", ") .. ")"
  end
  return type(value) == "string" and value or source.literal(value)
end

---"a = 1, b = 2"
---@param map table<string, any>
---@return string[]
local function assignments(map)
  return tables.map(tables.keys(map), function(key)
    return key .. " = " .. spell(map[key])
  end)
end

---@param items string[]
---@return string
local function bracketed(items)
  return items[1] and " (" .. table.concat(items, ", ") .. ")" or ""
end

---A node without what it holds.
---@param node boceto.Node
---@return string
local function heading(node)
  local words, options = { node.kind ~= "action" and node.kind or nil }, {}
  for field, value in pairs(node) do
    options[field] = not UNLISTED[field] and type(value) ~= "table" and spell(value) or nil
  end
  for _, field in ipairs(schema.fields[node.kind]) do
    local subject = field.kinds and field.required and options[field.name] -- which needs no label
    if subject then
      words[#words + 1], options[field.name] = field.name == "value" and "= " .. subject or subject, nil
    end
  end
  options.outputs = node.outputs and node.outputs[1] and table.concat(node.outputs, " ") or nil
  local text = table.concat(words, " ")
    .. bracketed(assignments(node.args or {}))
    .. bracketed(assignments(options))
  return node.name and node.name .. ": " .. text or text
end
M.heading = heading

---A step, after its guard if it has one.
---@param step boceto.Node
---@return string
function M.step(step)
  return (step.guard and ("[%s] "):format(step.guard.when or heading(step.guard)) or "") .. heading(step)
end

---@param steps boceto.Node[]
---@return string
local function sequence(steps)
  return table.concat(tables.map(steps, M.step), ", ")
end

---@param level table a behaviour or a state
---@param marks string[] gains the options of its level
---@return string[] marks
local function mark_level(level, marks)
  marks[#marks + 1] = level.history and level.history .. " history"
  marks[#marks + 1] = level.regions and "regions" or nil
  marks[#marks + 1] = level.precedence and level.precedence .. " precedence"
  marks[#marks + 1] = level.settle and "settles" or nil
  return marks
end

---Whether a guard has nothing to show but its expression.
---@param node boceto.Node
---@return boolean
local function is_plain_condition(node)
  local extra = node.name or node.description or node.allow or node.guard
  return node.kind == "condition"
    and not (extra or node.on_success[1] or node.on_failure[1] or node.on_halt[1])
end

---@class boceto.Outline
---@field lines string[]
---@field titles table<boceto.State, string>
local Outline = {}
Outline.__index = Outline

---@param depth integer
---@param text string
---@param part? table the one that the line stands for
function Outline:add(depth, text, part)
  local description = part and part.description
  local note = description and description:find "%S" and "  -- " .. description or ""
  -- A user's line breaks and escape codes would spoil the layout.
  local line = (text .. note):gsub("%s*[\0-\31\127][%s\0-\31\127]*", " "):gsub("\194[\128-\159]", " ")
  self.lines[#self.lines + 1] = ("  "):rep(depth) .. (line:match "^.*%S" or "")
  self:allowances(depth + 1, { part })
end

---@param depth integer
---@param holders table[]
function Outline:allowances(depth, holders)
  for _, part in ipairs(holders) do
    for _, code in ipairs(tables.keys(part.allow or {})) do
      self:add(depth, ("allow %s: %s"):format(code, part.allow[code]))
    end
  end
end

---@param depth integer
---@param part table
---@param fields string[] its lists of steps
function Outline:steps(depth, part, fields)
  for _, field in ipairs(fields) do
    if part[field][1] then
      self:add(depth, field:gsub("_", " ") .. ": " .. sequence(part[field]))
      self:allowances(depth + 1, part[field])
    end
  end
end

---@param depth integer
---@param node boceto.Node
---@param prefix? string
function Outline:node(depth, node, prefix)
  local guard = node.guard
  local when = guard and is_plain_condition(guard) and ("[%s] "):format(guard.when)
  self:add(depth, (prefix or "") .. (when or "") .. heading(node), node)
  if guard and not when then
    self:node(depth + 1, guard, "guard: ")
  end
  self:steps(depth + 1, node, parts.HOOKS)
  for _, child in ipairs(node.children or {}) do
    self:node(depth + 1, child)
  end
  if node.kind == "machine" then
    self:level(depth + 1, node --[[@as boceto.Level]])
  end
end

---What to call each state: its label, and its id too if another of its level has that label.
---@param behaviour boceto.Behaviour
---@return table<boceto.State, string>
local function titles_of(behaviour)
  local titles = {}
  for _, site in ipairs(levels.sites(behaviour)) do
    local shared = {}
    for _, state in ipairs(site.part.states) do
      shared[levels.label(state)] = shared[levels.label(state)] ~= nil
    end
    for _, state in ipairs(site.part.states) do
      local label = levels.label(state)
      titles[state] = shared[label] and ("%s #%s"):format(label, state.id) or label
    end
  end
  return titles
end

---@param depth integer
---@param site boceto.Site
---@param transition boceto.Transition
---@param prefix? string
function Outline:transition(depth, site, transition, prefix)
  local targets = {}
  for _, side in ipairs(levels.sides(transition)) do
    local target = side ~= "from" and levels.endpoint(site, transition, side)
    local path = target and levels.path(site, target, function(state)
      return self.titles[state]
    end)
    targets[#targets + 1] = side ~= "from" and (path or levels.ends(transition, side)[side] or "(stay)")
      or nil
  end
  local text = "--> " .. table.concat(targets, " and ") .. (transition.inside and " (inside)" or "")
  text = text .. (transition.on and " on " .. table.concat(transition.on, ", ") or "")
  text = text .. (transition.when and " when " .. transition.when or "")
  text = text .. (transition.actions[1] and " do " .. sequence(transition.actions) or "")
  self:add(depth, (prefix or "") .. text, transition)
  self:allowances(depth + 1, transition.actions)
end

---@param depth integer
---@param state boceto.State
function Outline:state(depth, state)
  local marks = { state.initial and "initial" or nil }
  local is_empty = not (state.actions[1] or state.states[1] or state.tree or state.use)
  marks[#marks + 1] = state.marker and state.marker .. " marker" or is_empty and "empty" or nil
  marks[#marks + 1] = state.final and "final " .. state.final
  mark_level(state, marks)
  marks[#marks + 1] = state.share and "shares variables" or nil
  local body = state.use and "use " .. state.use .. bracketed(assignments(state.args))
    or sequence(state.actions)
  local name = self.titles[state]
  local text = name .. bracketed(marks) .. (body ~= "" and body ~= name and ": " .. body or "")
  self:add(depth, text, state)
  self:allowances(depth + 1, state.actions)
  self:steps(depth + 1, state, { "entry", "exit" })
  if state.tree then
    self:node(depth + 1, state.tree, "tree: ")
  end
  self:level(depth + 1, state)
end

---Each state with the transitions out of it, then those that belong to no one state.
---@param depth integer
---@param level boceto.Level
function Outline:level(depth, level)
  local site, outgoing, others = parts.top(level), {}, {}
  for _, transition in ipairs(level.transitions) do
    local from = levels.endpoint(site, transition, "from")
    if from then
      outgoing[from] = outgoing[from] or {}
    end
    table.insert(from and outgoing[from] or others, transition)
  end
  for _, state in ipairs(level.states) do
    self:state(depth, state)
    for _, transition in ipairs(outgoing[state] or {}) do
      self:transition(depth + 1, site, transition)
    end
  end
  for _, transition in ipairs(others) do
    self:transition(depth, site, transition, transition.from .. " ")
  end
end

---@param behaviour boceto.Behaviour with no shorthand
---@return string
function M.text(behaviour)
  local outline = setmetatable({ lines = {}, titles = titles_of(behaviour) }, Outline)
  local marks = (behaviour.of and " of " .. behaviour.of or "") .. bracketed(mark_level(behaviour, {}))
  outline:add(0, ("%s %s%s"):format(behaviour.kind, behaviour.name or "(unnamed)", marks), behaviour)
  if next(behaviour.properties) then
    outline:add(1, "properties: " .. table.concat(assignments(behaviour.properties), ", "))
  end
  for _, constant in ipairs(behaviour.constants or {}) do
    local value = constant.value ~= nil and " = " .. spell(constant.value) or ""
    local range = bracketed(assignments { min = constant.min, max = constant.max })
    outline:add(1, ("constant %s: %s%s%s"):format(constant.name, constant.type, value, range), constant)
  end
  for _, variable in ipairs(behaviour.variables) do
    local default = variable.default ~= nil and " = " .. spell(variable.default) or ""
    outline:add(1, ("variable %s: %s%s"):format(variable.name, variable.type, default), variable)
  end
  if behaviour.root then
    outline:node(1, behaviour.root)
  end
  outline:level(1, behaviour)
  return table.concat(outline.lines, "\n")
end

return M
