-- A copy of a case while a sketch is worked into it, and the list of what has changed.
local actives = require "boceto.behaviour.actives"
local alignment = require "boceto.reuse.alignment"
local anatomy = require "boceto.reuse.anatomy"
local conditions = require "boceto.reuse.conditions"
local failure = require "boceto.host.failure"
local flattening = require "boceto.behaviour.flattening"
local levels = require "boceto.behaviour.levels"
local numbers = require "boceto.host.numbers"
local parts = require "boceto.behaviour.parts"
local regions = require "boceto.reuse.regions"
local tables = require "boceto.host.tables"

local M = {}

---The code of the failure that asks for another try, with one more part of the sketch set apart.
M.AGAIN = "again"

---The code of the one that asks for another try, with all of the case in one state or region.
M.WRAP = "wrap"

---@class boceto.Amendment
---@field edit "add"|"change"|"move"|"expand"|"start"
---@field what "state"|"region"|"transition"|"node"|"guard"|"decorator"|"variable"|"constant"
---@field path string[] of the state or node; of the one that a transition leaves
---@field to? string[] of a transition's target
---@field before? string
---@field after? string
---@field guess? true neither the sketch nor its counterpart said this, so it needs a look

---@class boceto.Draft
---@field sketch boceto.Anatomy
---@field case boceto.Anatomy its behaviour becomes the result
---@field match boceto.Comparison
---@field frames table<boceto.FlatSite, boceto.FlatSite> the case's counterparts of the sketch's regions and their levels
---@field conditions boceto.Conditions
---@field typed boolean the sketch was text, which has stand-ins for what it cannot say
---@field apart table<integer, true> flat nodes of the sketch that are added, whatever they match
---@field changes boceto.Amendment[]
---@field package ends boceto.Joins of the case as it was, with those that no flat edge tells
---@field questions boceto.Questions likewise
---@field asked boceto.Questions of the sketch
local Draft = {}
Draft.__index = Draft

---@param repo boceto.Repository
---@param sketch boceto.Behaviour
---@param case boceto.Behaviour
---@param options boceto.AdaptOptions
---@param apart table<integer, true>
---@return boceto.Draft
function M.new(repo, sketch, case, options, apart)
  local draft = { sketch = anatomy.of(sketch, repo), case = anatomy.of(case, repo), apart = apart }
  local frames, zones = regions.pair(draft.sketch, draft.case, options.work)
  draft.frames, draft.match =
    frames, alignment.within_zones(draft.sketch.flat, draft.case.flat, zones, options.work)
  draft.conditions = conditions.new(repo, draft.case.flat, options.exact)
  draft.typed, draft.changes = flattening.sketches[sketch] ~= nil and not options.exact, {}
  draft.ends, draft.questions = levels.joins(draft.case.behaviour), actives.note(draft.case.behaviour)
  draft.asked = actives.note(draft.sketch.behaviour)
  return setmetatable(draft, Draft)
end

---@param change boceto.Amendment
function Draft:note(change)
  table.insert(self.changes, change)
end

---The case's counterpart of a flat node of the sketch.
---@param node integer
---@return boceto.FlatSite?
function Draft:image(node)
  return not self.apart[node] and self.case.nodes[self.match.nodes[node].b] or nil
end

---Starts again, and this time adds a part of the sketch instead of changing its counterpart.
---If it was added already, so is all else that has a counterpart in the reference.
---@param drawn boceto.FlatSite
---@param reference boceto.FlatSite of the case
function Draft:set_apart(drawn, reference)
  local again, progress = not drawn.first or self.apart[drawn.first], false
  for node in ipairs(self.sketch.nodes) do
    local own = drawn.first and node >= drawn.first and node <= drawn.last
    if not self.apart[node] and (own or again and anatomy.within(self:image(node), reference)) then
      self.apart[node], progress = true, true
    end
  end
  if not progress then
    local text = "'%s' cannot be copied in to be changed (adapt that behaviour instead)"
    failure.stopf("invalid", text, reference.part.use)
  end
  failure.stop("", M.AGAIN)
end

---Whether the case has all that is within a part of the sketch, just as it is drawn.
---@param drawn boceto.FlatSite
---@param is_own fun(edge: integer): boolean which of the edges between its nodes count
---@return boolean
function Draft:has_whole(drawn, is_own)
  for node = drawn.first, drawn.last do
    if not self:image(node) or self.match.nodes[node].cost > 0 then
      return false
    end
  end
  for i, edge in ipairs(self.sketch.flat.edges) do
    local inside = math.min(edge.from, edge.to) >= drawn.first and math.max(edge.from, edge.to) <= drawn.last
    if inside and is_own(i) then
      local edit = self.match.edges[i]
      local old = edit.b and self.case.flat.edges[edit.b].when
      if not edit.b or edit.cost > 0 or self.conditions:complete(edge.when, old) ~= old then
        return false
      end
    end
  end
  return true
end

---Whether a copy of a reference would behave otherwise: its variables, those that it lends, its constants
---and the options of its machine are its own.
---@param case boceto.Anatomy
---@param reference boceto.FlatSite
---@return boolean
local function is_sealed(case, reference)
  for _, place in ipairs(case.places) do
    if place.part.share and place ~= reference and anatomy.within(place, reference) then
      return true
    end
  end
  local used, inner = assert(reference.used), reference.inner[1]
  local stands_apart = reference.kind == "state" and not used.root and inner and inner.kind == "node"
  return (used.variables[1] or used.constants or used.precedence or used.settle or stands_apart) and true
    or false
end

---Makes what a place holds editable, by copying in each library behaviour on the way to it.
---@param place boceto.FlatSite of the case
---@param drawn boceto.FlatSite the part of the sketch that needs this; it is set apart if that cannot be
function Draft:open(place, drawn)
  if place.parent then
    self:open(place.parent, drawn)
  end
  local part, used = place.part, place.used
  if not used then
    return
  elseif is_sealed(self.case, place) then
    self:set_apart(drawn, place)
  end
  self:note {
    edit = "expand",
    what = place.kind --[[@as "state"]],
    path = place.names,
    before = part.use,
  }
  part.name, part.description = place.names[#place.names], part.description or used.description
  part.allow = parts.allowances(part, used)
  part.use, part.share, part.args, place.used = nil, nil, nil, nil
  if place.kind == "node" then
    part.kind, part.children = "scope", { place.inner[1].part }
  else
    levels.copy(used, part).tree = used.root
  end
end

---The value of a field, such as a list of steps, for a note.
---@param value any
---@return string?
function M.spell(value)
  if type(value) ~= "table" then
    return value ~= nil and numbers.show(value) or nil
  end
  local words = tables.map(value, function(step)
    return step.action or step.kind
  end)
  for _, key in ipairs(tables.keys(value)) do
    words[#words + 1] = ("%s = %s"):format(key, numbers.show(value[key]))
  end
  return table.concat(words, ", ")
end

---Gives a counterpart those of some fields that the sketch fills in.
---@param place boceto.FlatSite of the case
---@param drawn boceto.FlatSite
---@param fields string[]
function Draft:overlay(place, drawn, fields)
  for _, field in ipairs(fields) do
    local old, new = place.part[field], drawn.part[field]
    if type(new) == "table" and not new[1] then -- a map, or an empty list: the case keeps the other keys
      new = next(new) and tables.copy(new, tables.copy(old or {})) or nil
    end
    if new ~= nil and not tables.equal(old, new) then
      self:open(assert(place.parent), drawn)
      place.part[field] = new
      self:note {
        edit = "change",
        what = place.kind --[[@as "state"]],
        path = place.names,
        before = (M.spell(old) or "") ~= "" and ("%s %s"):format(field, M.spell(old)) or nil,
        after = ("%s %s"):format(field, M.spell(new)),
      }
    end
  end
end

---Declares the sketch's variables, or its constants, in the result.
---@param what "variable"|"constant"
function Draft:declare(what)
  local result, field = self.case.behaviour, what .. "s"
  for _, declared in ipairs(self.sketch.behaviour[field] or {}) do
    local list = result[field] or {}
    local position = tables.position(list, tables.by_name(list)[declared.name]) or #list + 1
    if not tables.equal(list[position], declared) then
      self:note { edit = list[position] and "change" or "add", what = what, path = { declared.name } }
      result[field], list[position] = list, declared
    end
  end
end

---Makes each transition name the states that it joins, wherever they now are and whatever they are called.
---@param joins boceto.Join[]
function Draft:address(joins)
  local sites = {}
  for _, site in ipairs(levels.sites(self.case.behaviour)) do
    sites[site.part] = site
  end
  for _, join in ipairs(joins) do
    local site = sites[join.level.part]
    for side, place in pairs(site and { from = join.from, to = join.to, table.unpack(join.also) } or {}) do
      local ends = levels.ends(join.transition, side)
      local key, address = ends[side], levels.address(site, place.part)
      -- A bare name that finds its state further out may have gained a namesake on the way.
      if
        levels.endpoint(site, join.transition, side) ~= place.part
        or address and not levels.descend(site, key)
      then
        ends[side] = address
      end
    end
  end
  levels.rejoin(self.case.behaviour, self.ends)
  actives.follow(self.case.behaviour, self.questions)
end

return M
