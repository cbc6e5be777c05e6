-- A sketch and a behaviour of the library, marked with what matches and what needs adapting, and their parts in pairs.
local address = require "editor.address"
local drawings = require "boceto.tools.drawings"
local explaining = require "cli.explaining"
local failure = require "boceto.tools.failure"
local tables = require "boceto.tools.tables"

local M = {}

local MOST_USED = 2 -- pictures beside the other two; the pairs name the rest

---@class boceto.editor.Side
---@field body boceto.Anatomy
---@field behaviour boceto.Behaviour
---@field addresses table<table, boceto.editor.Address>
---@field marks { address: boceto.editor.Address, kind: string, text?: string }[]
---@field marked table<boceto.editor.Address, true>
---@field used table<boceto.FlatSite|integer, boceto.editor.Side> of the references that have marks within them
local Side = {}
Side.__index = Side

---@param body boceto.Anatomy
---@param behaviour boceto.Behaviour its own, or that of one of its references
---@return boceto.editor.Side
local function side_of(body, behaviour)
  local side = { body = body, behaviour = behaviour, addresses = address.all(behaviour) }
  side.marks, side.marked, side.used = {}, {}, {}
  return setmetatable(side, Side)
end

---What a reference brings in is marked on the reference.
---@param place boceto.FlatSite
---@return boceto.editor.Address
function Side:locate(place)
  return self.addresses[place.part] or self:locate(assert(place.parent))
end

---A part that has a mark takes no more, unless they have something to say.
---@param where? boceto.editor.Address
---@param kind "match"|"adapt"
---@param text? string
function Side:mark(where, kind, text)
  if where and (text or not self.marked[where]) then
    self.marked[where] = true
    table.insert(self.marks, { address = where, kind = kind, text = text })
  end
end

---@param list "nodes"|"edges"
---@param position? integer in the flat graph
---@param kind "match"|"adapt"
function Side:mark_flat(list, position, kind)
  local found = self.body[list][position]
  if not found then
    return
  end
  self:mark(list == "nodes" and self:locate(found) or self.addresses[found.join.transition], kind)
  local reference = list == "nodes" and found.parent or found.join.level
  while reference and not reference.used do
    reference = reference.parent
  end
  if reference then
    self.used[reference] = self.used[reference] or side_of(self.body, reference.used)
    local inside = self.used[reference]
    self.used[#self.used + 1] = not inside.marks[1] and inside or nil
    inside:mark(inside.addresses[found.part or found.join.transition] or {}, kind)
  end
end

---@return { behaviour: boceto.Behaviour, marks: table[] }
function Side:shown()
  return { behaviour = self.behaviour, marks = self.marks }
end

---Whether a pair is as good as its kind can be: own words never cost quite nothing.
---@param edit { cost: number, words?: table[] }
---@return "match"|"adapt"
local function kind_of(edit)
  return (edit.cost == 0 or edit.words and edit.words[1]) and "match" or "adapt"
end

---Call it within `failure.catch`.
---@param repo boceto.Repository
---@param query boceto.Query
---@param name string
---@return { sketch?: table, found: table, used: table[], pairs: table[], unusable?: string } sides each has a `behaviour` and its `marks`
function M.of(repo, query, name)
  local behaviour = failure.check(repo:get(name))
  local body = failure.catch(drawings.anatomy, behaviour, repo)
  if not (body or query.sketch) then -- it was found by its words alone
    return { found = { behaviour = behaviour, marks = {} }, used = {}, pairs = {} }
  end
  local explanation = failure.check(repo:explain(query, name))
  local found = side_of(assert(body), body.behaviour)
  for _, mark in ipairs(explanation.marks) do
    for _, place in ipairs(body.places) do
      if tables.equal(place.names, mark.path) then
        found:mark(
          found:locate(place),
          "adapt",
          table.concat(mark.path, "/") .. ": " .. explaining.reason(mark)
        )
        break
      end
    end
  end
  local sides = { pairs = {} }
  if query.sketch then
    local drawn = drawings.anatomy(query.sketch --[[@as boceto.Behaviour]], repo)
    local sketch = side_of(drawn, drawn.behaviour)
    local match =
      drawings.align(drawn.flat, body.flat, { method = "contains", work = query.work, repository = repo })
    for _, kind in ipairs { "adapt", "match" } do
      for _, list in ipairs { "nodes", "edges" } do
        for _, edit in ipairs(match[list]) do
          if edit.a and kind_of(edit) == kind then
            sketch:mark_flat(list, edit.a, kind)
            found:mark_flat(list, edit.b or edit.cue, kind)
          end
        end
      end
    end
    sides.sketch = sketch:shown()
    for i, pair in ipairs(explaining.pairs(explanation)) do
      local shown = tables.copy(pair, { kind = kind_of(pair.edit) })
      shown.edit = nil
      sides.pairs[i] = shown
    end
  end
  sides.found, sides.used = found:shown(), tables.map(table.move(found.used, 1, MOST_USED, 1, {}), Side.shown)
  return sides
end

return M
