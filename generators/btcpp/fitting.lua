-- Tells whether nodes are still what an element became. They may have other names for its entries, or another
-- value for a port: the element is then respelt.
local export = require "kit.export"
local identifiers = require "kit.identifiers"
local schema = require("boceto.host.spelling").schema()
local words = require "btcpp.words"

local M = {}

M.HOOKS = { "on_success", "on_failure", "on_halt" }

local INCIDENTAL = identifiers.set "name description allow notes layout sources line"
local OF_PLACE = identifiers.set "guard weight score"

---@param part table
---@return table copy that shares the tables which the part holds
function M.shallow_copy(part)
  local copy = {}
  for key, value in pairs(part) do
    copy[key] = value
  end
  return copy
end

local FIELDS = {}
for _, field in ipairs(schema.shapes.node) do
  FIELDS[#FIELDS + 1] = not INCIDENTAL[field.name] and field.name ~= "kind" and field or nil
end

local function per_second(value)
  return 1000 / value
end

---The ports that a template holds in another form: their default, and the ways there and back.
-- stylua: ignore
local DERIVED = {
  RateController = { port = "hz", default = "10", to = per_second, from = per_second },
  RecoveryNode = {
    port = "number_of_retries", default = "1",
    to = function(retries) return retries + 1 end, from = function(times) return times - 1 end,
  },
}

---The statements, or the condition, that an attribute became and that stand in their place now.
---@alias btcpp.Script { attribute: string, templates: table[], nodes: table[] }

---@class btcpp.Fit
---@field is_loose? boolean any statements or condition may stand for those of a script
---@field scripts btcpp.Script[]|table<string, btcpp.Script> those, also by attribute
---@field holes table[] the node in each, without what was added to it
---@field rest table the guard, weight and steps that the top node has besides
---@field names table<string, string> what each name of the template is now; likewise
---@field literals table<string|number, string|number>
---@field counts table<string|number, true> the literals that are durations or times
---@field echoes table<table[], integer> the hole that each of these lists of steps must do the same as
local Fit = {}

---`1000 / 0.3` is one number.
---@param expression any
---@return btcpp.Token[]
local function tokens_of(expression)
  local tokens = words.tokens(expression)
  for i = #tokens - 2, 1, -1 do
    local before, divisor = (tokens[i - 1] or {}).value, tokens[i + 2]
    local is_period = tokens[i].value == 1000 and tokens[i + 1].value == "/" and divisor.kind == "number"
    if is_period and before ~= "/" and before ~= "%" then
      tokens[i].value = 1000 / divisor.value
      table.move(tokens, i + 3, #tokens + 2, i + 1)
    end
  end
  return tokens
end

---@param map table
---@param old any
---@param new any
---@return boolean agrees with what it had
local function pair(map, old, new)
  map[old] = map[old] or new
  return map[old] == new
end

---@param was any
---@param present any
---@param is_count? boolean
---@return boolean
function Fit:expression(was, present, is_count)
  if type(was) ~= "string" or present == nil then
    return was == present
  end
  local old, new = tokens_of(was), tokens_of(present)
  for i, token in ipairs(old) do
    local other = new[i] or {}
    local map = token.kind == "name" and self.names or self.literals
    if token.kind ~= other.kind or token.kind == "sign" and token.value ~= other.value then
      return false
    elseif token.kind ~= "sign" and not pair(map, token.value, other.value) then
      return false
    end
    self.counts[token.value] = self.counts[token.value] or is_count or nil
  end
  return #old == #new
end

---@param a any
---@param b any
---@param is_map? boolean
---@return boolean
local function is_same(a, b, is_map)
  if type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  end
  for _, side in ipairs { a, b } do
    for key in pairs(side) do
      if (is_map or not INCIDENTAL[key]) and not is_same(a[key], b[key], key == "args") then
        return false
      end
    end
  end
  return true
end

---@param node table
---@return boolean
local function is_bare(node)
  for _, field in ipairs(FIELDS) do
    local value = node[field.name]
    if OF_PLACE[field.name] and value or field.steps and value and value[1] then
      return false
    end
  end
  return true
end

---@param attribute string
---@param templates table[]
---@param nodes table[]
---@return boolean agrees with the other hook that a `_post` became
function Fit:script(attribute, templates, nodes)
  local script = self.scripts[attribute]
  if not script then
    script = { attribute = attribute, templates = templates, nodes = nodes }
    self.scripts[#self.scripts + 1], self.scripts[attribute] = script, script
  end
  for _, node in ipairs(nodes) do
    if not is_bare(node) or (node.kind == "condition") ~= (templates[1][1] == "condition") then
      return false
    end
  end
  return is_same(script.nodes, nodes)
end

---Whether a list ends with the statements of a script.
---@param templates any
---@return boolean
function Fit:is_scripted(templates)
  local last = self.is_loose and type(templates) == "table" and templates[#templates]
  return type(last) == "table" and last.script ~= nil and last[1] ~= "condition"
end

---Fits all the nodes from one on to such a list. Its first script has any more or fewer.
---@param templates table[]
---@param nodes table[]
---@param at integer
---@return boolean
function Fit:statements(templates, nodes, at)
  local i, surplus = 1, #nodes - at + 1 - #templates
  while templates[i] do
    local from, run = type(templates[i]) == "table" and templates[i].script, { templates[i] }
    while from and type(templates[i + #run]) == "table" and templates[i + #run].script == from do
      run[#run + 1] = templates[i + #run]
    end
    local count = from and #run + surplus or 1
    local fits = from and count >= 0 and self:script(from, run, table.move(nodes, at, at + count - 1, 1, {}))
      or not from and self:node(run[1], nodes[at])
    if not fits then
      return false
    end
    i, at, surplus = i + #run, at + count, from and 0 or surplus
  end
  return true
end

---Fits the node that a Script became: one statement, or a plain sequence of them.
---@param templates table[]
---@param node table
---@return boolean
function Fit:code(templates, node)
  local bare = M.shallow_copy(node)
  for _, field in ipairs(FIELDS) do
    if OF_PLACE[field.name] or field.steps then
      self.rest[field.name], bare[field.name] = node[field.name], nil
    end
  end
  local nodes = node.kind == "sequence" and not (node.mode or node.yield) and node.children or { bare }
  return nodes[1] ~= nil and self:statements(templates, nodes, 1)
end

---@param templates any
---@param nodes table[]
---@param from integer
---@param parent? table
---@return boolean
function Fit:list(templates, nodes, from, parent)
  for i, template in ipairs(type(templates) == "table" and templates or {}) do
    if not self:node(template, nodes[from + i - 1], parent) then
      return false
    end
  end
  return type(templates) == "table"
end

---@param field boceto.Field
---@param was any
---@param present any
---@param node table
---@return boolean
function Fit:field(field, was, present, node)
  if field.type == "one" then
    return not (was or present) or self:node(was, present)
  elseif field.type == "list" then
    if was == "*" then
      table.move(present or {}, 1, #(present or {}), 1, self.holes)
      return true
    elseif type(was) == "string" then
      self.echoes[present or {}] = tonumber(was:sub(2)) or 0
      return true
    end
    return #(was or {}) == #(present or {}) and self:list(was or {}, present or {}, 1, node)
  elseif field.type == "values" or field.type == "texts" then
    local old, new = was or {}, present or {}
    for _, side in ipairs(type(old) == "table" and { old, new } or {}) do
      for key in pairs(side) do
        if not (field.type == "texts" and old[key] == new[key] or self:expression(old[key], new[key])) then
          return false
        end
      end
    end
    return type(old) == "table"
  elseif field.expression then
    return self:expression(was, present, field.name == "duration" or field.name == "times")
  elseif field.names == "variable" and type(was) == "string" and present then
    return pair(self.names, was, present)
  end
  local default = field.default and tostring(field.default)
  return (was or default) == (present and tostring(present) or default)
end

---@param template table
---@param node table
---@param parent? table
---@return boolean
function Fit:hole(template, node, parent)
  local bare, position = M.shallow_copy(node), math.tointeger(tonumber(template[1]))
  if not position or self.holes[position] then
    return false
  elseif template.guard then
    bare.guard = nil
    if not self:node(template.guard, node.guard) then
      return false
    end
  elseif node.guard and parent and parent.kind == "priority" then
    return false -- there a guard is a part of its parent's choice
  end
  for _, hook in ipairs(M.HOOKS) do
    local added, steps = template[hook] or {}, node[hook] or {}
    local is_scripted = self:is_scripted(added)
    local kept = is_scripted and (math.tointeger(tonumber(added.after)) or 0) or #steps - #added
    local fit_steps = is_scripted and self.statements or self.list
    if kept < 0 or not fit_steps(self, added, steps, added.first and 1 or kept + 1) then
      return false
    end
    bare[hook] = table.move(steps, added.first and #added + 1 or 1, added.first and #steps or kept, 1, {})
  end
  self.holes[position] = bare
  return true
end

---@param template any
---@param node? table
---@param parent? table
---@param rest? table takes what the top node has besides
---@return boolean
function Fit:node(template, node, parent, rest)
  if type(template) ~= "table" or not node then
    return false
  elseif tonumber(template[1]) then
    local fits = self:hole(template, node, parent)
    for name in pairs(fits and rest and OF_PLACE or {}) do
      rest[name], (self.holes[1] or {})[name] = (self.holes[1] or {})[name], nil
    end
    return fits
  elseif template[1] ~= node.kind then
    return false
  end
  for _, field in ipairs(FIELDS) do
    local was, present = template[field.name], node[field.name]
    if rest and OF_PLACE[field.name] and not was then
      rest[field.name] = present
    elseif self.is_loose and template.script and field.name == "when" then
      local condition = { kind = "condition", when = present, line = node.line }
      if not self:script(template.script, { { "condition", when = was } }, { condition }) then
        return false
      end
    elseif field.steps and self:is_scripted(was) then
      if not self:statements(was, present or {}, 1) then
        return false
      end
    elseif rest and field.steps and present and type(was) ~= "string" then
      rest[field.name] = table.move(present, #(was or {}) + 1, #present, 1, {})
      if not self:list(was or {}, present, 1) then
        return false
      end
    elseif
      (was or present or field.expression and present == false) and not self:field(field, was, present, node)
    then
      return false
    end
  end
  return true
end

---Gives the one port that a literal came from its new value.
---@param element kit.Element
---@param id string
---@param spelt table<string, string> its attributes as they were
---@param old string|number
---@param new string|number
---@return boolean
function Fit:retune(element, id, spelt, old, new)
  local derived, port, value = DERIVED[id], nil, new
  local given = derived and tonumber(spelt[derived.port] or derived.default)
  if given and type(new) == "number" and derived.to(given) == old then
    port, value = derived.port, derived.from(new)
  end
  for name, text in pairs(spelt) do
    local is_value = words.is_port(name) and not (words.is_script(name) or words.names_entry(name))
    if is_value and (type(old) == "number" and tonumber(text) or text) == old then
      if port then
        return false
      end
      port = name
    end
  end
  if type(new) == "number" and (self.counts[old] or port == "hz") then
    if new <= 0 or new >= 1 << 31 or port ~= "hz" and new % 1 ~= 0 then -- these mean something else there
      return false
    end
  elseif type(new) == "string" and (words.looks_like_entry(new) or not new:find "%S" or port == "queue") then
    return false
  end
  if port then
    element.attributes[port] = export.text(value)
  end
  return port ~= nil
end

---Respells an element for the names and the literals that its nodes have now.
---@param element kit.Element
---@param id string
---@param entries btcpp.Entries
---@return string[]? shown the names that the element has, unless it cannot be respelt
---@return string[]? hidden the variables that only its nodes have
function Fit:respell(element, id, entries)
  local spelt, met, shown, hidden = {}, {}, {}, {}
  for attribute, value in pairs(element.attributes) do
    local is_spelt = (words.is_port(attribute) or words.CONDITIONS[attribute]) and not self.scripts[attribute]
    spelt[attribute] = is_spelt and value or nil
  end
  local is_sound = true
  for attribute, value in pairs(spelt) do
    element.attributes[attribute] = words.rename(attribute, value, function(name)
      local present = self.names[name]
      local entry = present and present ~= name and entries:of(present)
      met[name] = true
      is_sound = is_sound and not (entry and words.is_script(attribute) and entry:find "[^%w_@]")
      return entry or nil
    end)
  end
  for name, present in pairs(self.names) do
    local is_own = not met[name] and name:find "^_"
    table.insert(is_own and hidden or shown, present)
    is_sound = is_sound and (present == name or (met[name] or is_own) ~= nil and entries:of(present) ~= nil)
    is_sound = is_sound and (met[name] or not entries.copied[present]) -- the element could not be told of a copy
  end
  for old, new in pairs(self.literals) do
    is_sound = is_sound and (old == new or self:retune(element, id, spelt, old, new))
  end
  return is_sound and shown or nil, hidden
end

---@param template table
---@param node table
---@param is_loose boolean
---@return btcpp.Fit?
local function fit_of(template, node, is_loose)
  local fit = setmetatable({
    holes = {},
    rest = {},
    names = {},
    literals = {},
    counts = {},
    echoes = {},
    scripts = {},
    is_loose = is_loose,
  }, { __index = Fit })
  local statements = template[1] == "sequence" and template.children or { template }
  local is_code = fit:is_scripted(statements)
  if
    not (is_code and fit:code(statements, node) or not is_code and fit:node(template, node, nil, fit.rest))
  then
    return nil
  end
  for position in pairs(fit.holes) do
    if position ~= 1 and not fit.holes[position - 1] then
      return nil
    end
  end
  for steps, position in pairs(fit.echoes) do
    local hole = fit.holes[position] or {}
    if not is_same(steps, hole.kind == "sequence" and hole.children or { hole }) then
      return nil
    end
  end
  return fit
end

---@param template table
---@param node table
---@return btcpp.Fit?
function M.exact(template, node)
  return fit_of(template, node, false)
end

---Lets the scripts of the element differ too, and lists them in `scripts`.
---@param template table
---@param node table
---@return btcpp.Fit?
function M.loose(template, node)
  return fit_of(template, node, true)
end

return M
