-- Makes a copy of an imported tree in which each node is a `foreign` one that holds its children, and knows how to
-- write its element. What cannot be written from memory is left inside its holder, for the ordinary export.
local calls = require "btcpp.calls"
local export = require "kit.export"
local fitting = require "btcpp.fitting"
local memory = require "btcpp.memory"
local rounds = require "btcpp.rounds"
local scopes = require "btcpp.scopes"
local scripts = require "btcpp.scripts"
local sources = require "kit.sources"
local words = require "btcpp.words"

local M = {}

---@class kit.Element
---@field recalled? boolean it is written from memory
---@field former? table<string, string?> the attributes that it had then
---@field part? boceto.Part what it stands for

---@class boceto.Part
---@field holder? btcpp.Holder

local cannot = export.refuser "BehaviorTree.CPP"

local OF_PLACE = { "guard", "weight", "score" }
local RUNNING = { "(action", "(wait", "(loop", "(use", "yield=", "=running" }

---What a `foreign` node of the copy stands for.
---@class btcpp.Holder
---@field write fun(children: kit.Element[]): kit.Element
---@field skips? boolean
---@field runs? boolean

---One try at writing a tree.
---@class btcpp.Recall
---@field file btcpp.File
---@field member btcpp.Member
---@field entries btcpp.Entries
---@field holders btcpp.Holder[]
---@field variables boceto.Variable[] the copy's
---@field scratch table<string, true> those that hold a computed argument
---@field shown table<string, boolean> the variables that the file will name; true if a script may read it
---@field hidden table<string, true> those that only remembered compositions have
---@field barred table<string, true> those that were both in an earlier try, or that a caller passes
local Recall = {}

---@param node table
---@param feature string
---@param advice? string
---@return any never
function Recall:cannot(node, feature, advice)
  local name = node.name or node.action or node.use or node.type or node.kind
  cannot({ name = name, file = self.member.behaviour.file, line = node.line }, feature, advice)
end

---@param name string
---@param is_remembered boolean the node that has it
---@return string? entry
function Recall:show(name, is_remembered)
  self.shown[name] = self.shown[name] or false
  if is_remembered then
    self.entries:confirm(name)
  end
  return self.entries:of(name)
end

---Notes that a subtree or a remembered script may read a variable.
---@param name? string
function Recall:lend(name)
  if name and self.entries.variables[name] then
    self.shown[name] = true
  end
end

---@param attribute string of a foreign node
---@param value string
---@return string value with the present names of variables
function Recall:follow(attribute, value)
  return words.rename(attribute, value, function(name)
    return self.entries.renamed[name] and self:show(self.entries.renamed[name], true)
  end)
end

---@param node table that it takes the place of
---@param rest table has its guard, weight and steps
---@param children table[] already rewritten
---@param holder btcpp.Holder
---@return table
function Recall:hold(node, rest, children, holder)
  self.holders[#self.holders + 1], holder.skips = holder, self.file:may_skip(node)
  local held =
    { kind = "foreign", type = node.action or node.use or node.type or node.kind, children = children }
  held.name, held.line, held.description = node.name, node.line, tostring(#self.holders)
  held.guard, held.weight, held.score = rest.guard and self:rewrite(rest.guard), rest.weight, rest.score
  for _, hook in ipairs(fitting.HOOKS) do
    held[hook] = rest[hook]
  end
  return held
end

---@param list? table[]
---@return table[]
function Recall:rewrite_all(list)
  local rewritten = {}
  for i, node in ipairs(list or {}) do
    rewritten[i] = self:rewrite(node)
  end
  return rewritten
end

---@param element kit.Element
---@param node table
---@param layer? btcpp.Layer
local function entitle(element, node, layer)
  local description = node.description
  if node.kind == "use" and description then -- an import's remark on a new name
    description = description:gsub("%s*Imported as a use of '.*'%.$", ""):match ".+"
  end
  memory.title(element, "name", node.name, layer and layer.name)
  memory.title(element, "_description", description, layer and layer.description)
end

---Writes an element over its children. With no tag, it is only attributes for its one child.
---@param element kit.Element
---@param former? table<string, string?> its attributes in the file
---@param changed? btcpp.Scripts
---@return fun(children: kit.Element[]): kit.Element
local function writer(element, former, changed)
  return function(children)
    if changed then
      changed:write(element, children)
    end
    if element.tag ~= "" then
      element.recalled, element.former = true, former
      return table.move(children, 1, #children, 1, element)
    end
    local child = children[1]
    child = words.has_conditions(child) and { tag = "Sequence", attributes = {}, child } or child
    for name, value in pairs(element.attributes) do
      child.attributes[name] = value
    end
    child.former = setmetatable(memory.element({ "", former }).attributes, { __index = child.former })
    return child
  end
end

---@param node table
---@param layers btcpp.Layer[]
---@return table? holder unless the node is no longer what its element became
function Recall:composition(node, layers)
  local layer = layers[1]
  local element = memory.element(layer)
  local as = calls.id(layer) == "RoundRobin" and rounds.resized(assert(layer.as), node) or assert(layer.as)
  local fit = fitting.loose(as, node)
  local changed = fit and scripts.new(fit, element, self.entries)
  fit = changed and fit or fitting.exact(as, node)
  if not fit or layer[1] == "" and #fit.holes ~= 1 then
    return nil
  end
  local shown, hidden = fit:respell(element, calls.id(layer), self.entries)
  for _, name in ipairs(hidden or {}) do
    shown = not self.barred[name] and shown or nil
  end
  if not shown then
    return nil
  end
  local kept, edited = changed and changed.shown or {}, changed and changed.nodes or {}
  for _, name in ipairs(table.move(kept, 1, #kept, #shown + 1, shown)) do
    self:show(name, true)
    self:lend(name)
  end
  for _, name in ipairs(hidden or {}) do
    self.hidden[name] = true
  end
  local children, is_hole = {}, tonumber(layer.as[1])
  for i, hole in ipairs(fit.holes) do
    children[i] = self:rewrite(hole, is_hole and table.move(layers, 2, #layers, 1, {}) or nil)
  end
  table.move(edited, 1, #edited, #children + 1, children) -- for the ordinary export to spell
  if not is_hole then
    entitle(element, node, layer)
  end
  local template = "(" .. sources.encode(layer.as)
  local holder = { write = writer(element, layer[2], changed) }
  for _, sign in ipairs(RUNNING) do
    holder.runs = holder.runs or template:find(sign, 1, true) ~= nil
  end
  return self:hold(node, fit.rest, children, holder)
end

---@param node table
---@param call btcpp.Call
---@param layer? btcpp.Layer
---@return table
function Recall:call(node, call, layer)
  local action = node.kind == "action" and self.file.models.actions[node.action]
  local holder = {
    write = writer(call.element, call.element.attributes),
    runs = node.kind ~= "set" and not (action and action.condition),
  }
  entitle(call.element, node, layer)
  local held, steps = self:hold(node, node, self:rewrite_all(node.children), holder), {}
  for i, computed in ipairs(call.computed) do
    if not computed.type then
      self:cannot(node, ("a computed value for '%s'"):format(computed.port), "set a variable, and pass that")
    end
    local name = self.entries:fresh("_" .. computed.port:gsub("[^%w_]", "_"))
    table.insert(self.variables, { name = name, type = computed.type })
    self.scratch[name], call.element.attributes[computed.port] = true, "{" .. name .. "}"
    steps[i] = { kind = "set", variable = name, value = computed.value, line = node.line }
  end
  if not steps[1] then
    return held
  end
  local sequence =
    { kind = "sequence", mode = action and "reactive" or nil, children = steps, line = node.line }
  steps[#steps + 1] = held
  for _, field in ipairs(OF_PLACE) do
    sequence[field], held[field] = held[field], nil
  end
  return sequence
end

---A node for the ordinary export. It keeps its element's form, its comment, and what an editor noted on it.
---@param node table
---@param layer? btcpp.Layer
---@return table
function Recall:ordinary(node, layer)
  local copy = fitting.shallow_copy(node)
  copy.children, copy.guard, copy.weight, copy.score =
    node.children and self:rewrite_all(node.children), nil, nil, nil
  local function write(children)
    local element = children[1]
    if layer and layer[1] ~= "" and not element.recalled then
      element.comment = layer.comment
      for name, value in pairs(layer[2]) do
        local is_note = name:find "^_" and not (words.CONDITIONS[name] or name:find "autoremap$")
        element.attributes[name] = element.attributes[name]
          or is_note and name ~= "_original" and value
          or nil
      end
      if element.tag == calls.id(layer) then
        element.tag, element.attributes.ID = layer[1], layer[2].ID
      end
    end
    return element
  end
  return self:hold(
    node,
    { guard = node.guard, weight = node.weight, score = node.score },
    { copy },
    { write = write }
  )
end

---@param node table
---@param layers? btcpp.Layer[] those that are left of it
---@return table copy
function Recall:rewrite(node, layers)
  layers = layers or memory.layers(node)
  local layer = layers[1]
  if layer and layer.as then
    local held = self:composition(node, layers)
    if held or layers[2] then
      return held or self:rewrite(node, table.move(layers, 2, #layers, 1, {}))
    end
  end
  if node.kind == "scope" then
    return scopes.rewrite(self, node)
  end
  local own = layer and layer.call == node.kind and layer or nil
  if node.kind == "foreign" and words.CONDITIONS[node.type] and #node.children == 1 then
    local code = words.simple(node.args.code or "") or self:cannot(node, "a condition with no `code`")
    local element = { tag = "", attributes = { [node.type] = self:follow(node.type, code) } }
    return self:call(node, { element = element, computed = {} })
  end
  local write = ({ action = calls.action, use = calls.use, foreign = calls.foreign, set = calls.set })[node.kind]
  local call = write and write(self, node, own)
  return call and self:call(node, call, own) or self:ordinary(node, layer)
end

---@param file btcpp.File
---@param member btcpp.Member
---@param barred table<string, true>
---@return btcpp.Recall recall, boceto.Behaviour copy
function M.copy(file, member, barred)
  local behaviour = member.behaviour
  local self = { file = file, member = member, entries = member.entries, barred = barred }
  self.holders, self.scratch, self.shown, self.hidden = {}, {}, {}, {}
  self.variables = table.move(behaviour.variables, 1, #behaviour.variables, 1, {})
  setmetatable(self, { __index = Recall })
  local copy = fitting.shallow_copy(behaviour)
  copy.root, copy.variables = behaviour.root and self:rewrite(behaviour.root), self.variables
  return self, copy
end

return M
