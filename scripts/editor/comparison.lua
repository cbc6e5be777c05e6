-- A sketch and a behaviour of the library, marked with what matches and what needs adapting.
local address = require "editor.address"
local drawings = require "boceto.tools.drawings"
local explaining = require "cli.explaining"
local failure = require "boceto.tools.failure"
local tables = require "boceto.tools.tables"

local M = {}

---@class boceto.editor.Side
---@field body boceto.Anatomy
---@field addresses table<table, boceto.editor.Address>
---@field marks { address: boceto.editor.Address, kind: string, text?: string }[]
---@field marked table<boceto.editor.Address, true>
local Side = {}
Side.__index = Side

---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@return boceto.editor.Side
local function side_of(repo, behaviour)
  local body = drawings.anatomy(behaviour, repo)
  return setmetatable({ body = body, addresses = address.all(body.behaviour), marks = {}, marked = {} }, Side)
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
  if found then
    self:mark(list == "nodes" and self:locate(found) or self.addresses[found.join.transition], kind)
  end
end

---Call it within `failure.catch`.
---@param repo boceto.Repository
---@param query boceto.Query
---@param name string
---@return { sketch?: table, found: table } sides each has a `behaviour` and its `marks`
function M.of(repo, query, name)
  local found = side_of(repo, failure.check(repo:get(name)))
  for _, mark in ipairs(failure.check(repo:explain(query, name)).marks) do
    for _, place in ipairs(found.body.places) do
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
  local sides = { found = { behaviour = found.body.behaviour, marks = found.marks } }
  if query.sketch then
    local sketch = side_of(repo, query.sketch --[[@as boceto.Behaviour]])
    local match =
      drawings.align(sketch.body.flat, found.body.flat, { method = "contains", work = query.work })
    for _, kind in ipairs { "adapt", "match" } do
      for _, list in ipairs { "nodes", "edges" } do
        for _, edit in ipairs(match[list]) do
          if edit.a and (edit.cost > 0) == (kind == "adapt") then
            sketch:mark_flat(list, edit.a, kind)
            found:mark_flat(list, edit.b, kind)
          end
        end
      end
    end
    sides.sketch = { behaviour = sketch.body.behaviour, marks = sketch.marks }
  end
  return sides
end

return M
