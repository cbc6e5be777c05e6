-- The parts that a behaviour is made of, with no shorthand, and the one walk through them. The schema says
-- which fields hold parts.
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"

local M = {}

---A part, and where it is: `parent.part[field]`, or `parent.part[field][position]`.
---@class boceto.Site
---@field kind string "behaviour", "state", "transition", "node", "step", "variable" or "constant"
---@field part table
---@field parent? boceto.Site
---@field field? string
---@field position? integer
---@field path? string where the list of sites has paths
---@field line? integer in a check: its own, or that of what holds it
---@field machine? boceto.StateIndex what `levels` has found out about the machine that this is the top of

---A field that holds parts of one kind.
---@alias boceto.Holding { name: string, holds: string, many: boolean }

---For each kind of part, the fields to follow out of it.
---@alias boceto.PartRoute table<string, boceto.Holding[]>

---The route that leads to some kinds of part, by default to all. A walk takes whatever it starts at for a
---behaviour, so that has the fields of them all.
---@param wanted? table<string, true>
---@return boceto.PartRoute
local function route_to(wanted)
  local route, any, seen = {}, {}, {}
  for shape, fields in pairs(schema.shapes) do
    local holdings, steps = {}, 0
    for _, field in ipairs(fields) do
      local holds = field.steps and "step" or field.shape
      if holds and (not wanted or wanted[holds]) then
        steps = steps + (field.steps and 1 or 0)
        local position = field.steps and steps or #holdings + 1 -- a part's own steps come first
        table.insert(holdings, position, { name = field.name, holds = holds, many = field.type == "list" })
      end
    end
    route[shape] = holdings
  end
  for _, shape in ipairs { "state", "node", "transition", "behaviour" } do
    for _, holding in ipairs(route[shape]) do
      any[#any + 1], seen[holding.name] = not seen[holding.name] and holding or nil, true
    end
  end
  route.behaviour = any
  route.step = tables.map(route.node, function(holding) -- a step's guard is a piece of it, and no node
    return holding.name == "guard" and { name = "guard", holds = "step", many = false } or holding
  end)
  return route
end

local EVERYTHING = route_to()

---The route to states and nodes alone.
M.DRAWN = route_to { state = true, node = true }

---The names of the fields that hold some kind of part.
---@param holder string the kind of part that has them; "behaviour" is any
---@param kind string
---@return string[]
function M.fields(holder, kind)
  local names = {}
  for _, holding in ipairs(EVERYTHING[holder]) do
    names[#names + 1] = holding.holds == kind and holding.name or nil
  end
  return names
end

---The steps that a node runs as it ends.
M.HOOKS = M.fields("node", "step")

---The fields that a node has whatever its kind: what it is called, and what its place in a tree asks of it.
---@type string[]
M.COMMON = {}

---The fields that may hold an expression.
---@type string[]
M.EXPRESSIONS = {}

local IS_EXPRESSION = {}
for _, field in ipairs(schema.shapes.node) do
  local is_own = field.kinds or field.name == "kind" or field.name == "sources"
  M.COMMON[#M.COMMON + 1] = not is_own and field.name or nil
  if field.expression and field.type ~= "values" then
    M.EXPRESSIONS[#M.EXPRESSIONS + 1], IS_EXPRESSION[field.name] = field.name, true
  end
end

---Whether a field of a part holds an expression, or for `args` a map of them.
---@param part table
---@param field string
---@return boolean
function M.is_expression(part, field)
  if field == "args" then
    return part.kind ~= "foreign" -- whose arguments are another tool's
  end
  return field == "when" or part.kind ~= nil and IS_EXPRESSION[field] == true -- a transition's `to` is a state
end

---Visits all that is in a part, each before those that it holds.
---@generic T
---@param route boceto.PartRoute
---@param part table
---@param kind string
---@param visit fun(part: table, outer: T, holding: boceto.Holding, position?: integer): T
---@param outer T what the visit to the part gave
local function descend(route, part, kind, visit, outer)
  local holdings = route[kind]
  for i = 1, #holdings do
    local holding = holdings[i]
    local held = part[holding.name]
    if held and not holding.many then
      descend(route, held, holding.holds, visit, visit(held, outer, holding))
    elseif held then
      for position = 1, #held do
        descend(route, held[position], holding.holds, visit, visit(held[position], outer, holding, position))
      end
    end
  end
end

---Visits a part and all that is in it, each before those that it holds.
---@param part table
---@param visit fun(part: table, holder?: table, kind?: string)
function M.walk(part, visit)
  visit(part)
  descend(EVERYTHING, part, "behaviour", function(inner, holder, holding)
    visit(inner, holder, holding.holds)
    return inner
  end, part)
end

---A part and all that is in it, each before those that it holds.
---@param part table
---@return table[]
function M.all(part)
  local all = { part }
  descend(EVERYTHING, part, "behaviour", function(inner)
    all[#all + 1] = inner
    return inner
  end, part)
  return all
end

---The site of a behaviour, or of a level that is taken for a whole one.
---@param part table
---@return boceto.Site
function M.top(part)
  return { kind = "behaviour", part = part }
end

---The sites of a behaviour and of all that is in it, each before those that it holds. References are not followed.
---@param behaviour table
---@param route? boceto.PartRoute
---@param having? string only the parts that have this field, and each has the nearest such for its parent
---@return boceto.Site[]
function M.sites(behaviour, route, having)
  local sites = { M.top(behaviour) }
  descend(route or EVERYTHING, behaviour, "behaviour", function(part, parent, holding, position)
    if having and not part[having] then
      return parent
    end
    local site =
      { kind = holding.holds, part = part, parent = parent, field = holding.name, position = position }
    sites[#sites + 1] = site
    return site
  end, sites[1])
  return sites
end

---The parts that a field holds, be it one or a list.
---@param part table
---@param field string
---@return table[]
function M.held(part, field)
  local held = part[field] or {}
  return held.kind and { held } or held
end

---Puts another part in the place of one, or with none takes it out.
---@param site boceto.Site
---@param other? table
function M.replace(site, other)
  local holder = site.parent.part
  if not site.position then
    holder[site.field] = other
  elseif other then
    holder[site.field][site.position] = other
  else
    table.remove(holder[site.field], site.position)
  end
end

---All that some parts allow, for one that takes their place. Of two reasons, the first is kept.
---@param ... table
---@return boceto.Allowances?
function M.allowances(...)
  local all, given = {}, { ... }
  for i = #given, 1, -1 do
    tables.copy(given[i].allow or {}, all)
  end
  return next(all) and all or nil
end

---What a part allows, with what is allowed in all that holds it.
---@param behaviour table
---@param part table
---@return boceto.Allowances?
function M.allowed_in(behaviour, part)
  for _, site in ipairs(M.sites(behaviour)) do
    local around, holders = site.part == part and site or nil, {}
    while around do
      holders[#holders + 1], around = around.part, around.parent
    end
    if holders[1] then
      return M.allowances(table.unpack(holders))
    end
  end
end

---The names of the behaviours that a behaviour uses directly or is a variant of, in order and perhaps repeated.
---@param behaviour boceto.Behaviour
---@return string[]
function M.used(behaviour)
  local names = { behaviour.of }
  M.walk(behaviour, function(part)
    names[#names + 1] = part.use
  end)
  return names
end

---The states and nodes within a part that share their variables with a behaviour that they use.
---@param part table
---@return table[]
function M.sharers(part)
  local found = {}
  M.walk(part, function(inner)
    found[#found + 1] = inner.use and inner.share and inner or nil
  end)
  return found
end

return M
