-- Finds and rewrites the names that a behaviour refers to. Expressions keep their spacing.
local core = require "boceto.core"
local failure = require "boceto.failure"
local refusal = require "boceto.refusal"
local tables = require "boceto.tables"

local M = {}

---Hears of one name, and may return another to put in its place.
---@alias boceto.NameVisitor fun(kind: boceto.Kind|"variable", name: string, part: table): string?

local HELD = { "root", "tree", "guard" }
local LISTS =
  { "entry", "actions", "exit", "children", "on_success", "on_failure", "on_halt", "states", "transitions" }
local EXPRESSIONS = { "when", "weight", "value", "duration", "times" }
local NONE = {}

---Visits a part and every state, transition, node and step in it, each before those that it holds.
---@param part table
---@param visit fun(part: table, holder?: table)
---@param holder? table
function M.parts(part, visit, holder)
  visit(part, holder)
  for _, field in ipairs(HELD) do
    if rawget(part, field) then
      M.parts(part[field], visit, part)
    end
  end
  for _, field in ipairs(LISTS) do
    for _, inner in ipairs(rawget(part, field) or NONE) do
      M.parts(inner, visit, part)
    end
  end
end

---The position of the mark that closes a quote, in which the mark itself is written twice.
---@param text string
---@param first integer
---@return integer
local function quote_end(text, first)
  local mark = text:sub(first, first)
  local last = text:find(mark, first + 1, true) or #text
  return text:sub(last + 1, last + 1) == mark and quote_end(text, last + 1) or last
end

---Rewrites the names in an expression, by the rules of core/model/expr.c.
---@param text string
---@param visit fun(name: string, counted: boolean): string? `counted` is for the name in `waiting(…)`
---@return string
function M.expression(text, visit)
  local plain = text:gsub("\226\137.", "===") -- ≠, ≤ and ≥ are no letters
  local pieces, kept, at, callee = {}, 1, 1, nil
  while true do
    local first = plain:find("[0-9A-Za-z_\128-\255`'\"]", at)
    if not first then
      return table.concat(pieces) .. text:sub(kept)
    end
    local name, last
    local mark = plain:sub(first, first)
    if mark:find "[`'\"]" then
      last = quote_end(text, first)
      name = mark == "`" and text:sub(first + 1, last - 1):gsub("``", "`") or nil
    elseif mark:find "%d" then
      last = select(2, plain:find("^[0-9A-Za-z.]+", first))
    else
      last = select(2, plain:find("^[0-9A-Za-z_\128-\255]+", first))
      local word = text:sub(first, last)
      if plain:find("^%s*%(", last + 1) then
        callee = word
      elseif core.quote(word) == word then -- not a keyword
        name = word
      end
    end
    if name then
      local new = visit(name, callee == "waiting")
      if new and new ~= name then
        local spelt = core.quote(new) -- in not`a b`, only the backtick parts the words
        local before = first > 1 and plain:find("^%w", first - 1) and " " or ""
        local after = plain:find("^%w", last + 1) and " " or ""
        pieces[#pieces + 1], kept = text:sub(kept, first - 1) .. before .. spelt .. after, last + 1
      end
      callee = nil
    end
    at = last + 1
  end
end

---Visits the expressions of one part. What `visit` returns replaces each.
---@param part table
---@param visit fun(text: string): string
function M.expressions(part, visit)
  local function rewrite(holder, key)
    if type(rawget(holder, key)) == "string" then
      holder[key] = visit(holder[key])
    end
  end
  for _, field in ipairs(EXPRESSIONS) do
    rewrite(part, field)
  end
  if part.kind == "send" then
    rewrite(part, "to")
  end
  if part.args and next(part.args) and part.kind ~= "foreign" then -- whose arguments are another tool's
    for _, key in ipairs(tables.keys(part.args)) do
      rewrite(part.args, key)
    end
  end
end

---Refuses an expression that holds the name but does not parse, since its words cannot be told apart.
---@param behaviour boceto.Behaviour
---@param name string
function M.refuse_garbled(behaviour, name)
  M.parts(behaviour, function(part)
    M.expressions(part, function(text)
      local message = text:find(name, 1, true) and select(2, core.parse(text))
      if message then
        refusal.raise(failure.place(behaviour, part) .. message, "broken")
      end
      return text
    end)
  end)
end

---Makes a function that visits every name in a behaviour, or in one part of it, resolved as the linker
---does: a variable hides a team variable, which hides a sensor.
---@param model boceto.Model
---@return fun(behaviour: boceto.Behaviour, visit: boceto.NameVisitor, within?: table)
function M.walker(model)
  local team, sensors = tables.by_name(model.team), tables.by_name(model.sensors)
  return function(behaviour, visit, within)
    local own = tables.by_name(behaviour.variables)
    M.parts(within or behaviour, function(part)
      local function value(name, counted)
        local kind = counted and "message"
          or own[name] and "variable"
          or team[name] and "team-variable"
          or "sensor"
        return visit(kind, name, part)
      end
      local function follow(field, kind)
        local name = rawget(part, field)
        if name then
          part[field] = (kind and visit(kind, name, part) or not kind and value(name)) or name
        end
      end
      follow("use", "behaviour")
      follow("action", "action")
      follow "variable"
      if part.kind == "send" or part.kind == "receive" then
        local event = part.kind == "send" and (sensors[part.message] or NONE).event
        follow("message", event and "sensor" or "message")
        follow "from"
      end
      for i, name in ipairs(part.outputs or NONE) do
        part.outputs[i] = value(name) or name
      end
      M.expressions(part, function(text)
        return M.expression(text, value)
      end)
      local stored = rawget(part, "properties")
      for _, name in ipairs(stored and next(stored) and tables.keys(stored) or NONE) do
        local new = visit("property", name, part)
        if new and new ~= name then
          stored[new], stored[name] = stored[name], nil
        end
      end
    end)
  end
end

---The names of the behaviours that a behaviour uses directly, in order and perhaps repeated.
---@param behaviour boceto.Behaviour
---@return string[]
function M.used(behaviour)
  local names = {}
  M.parts(behaviour, function(part)
    names[#names + 1] = part.use
  end)
  return names
end

return M
