-- What changed between two behaviours, game models or repositories, in their own terms.
local behaviours = require "boceto.refactor.diff.behaviours"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local fields = require "boceto.refactor.diff.fields"
local libraries = require "boceto.refactor.diff.libraries"
local shorthand = require "boceto.behaviour.shorthand"
local text = require "boceto.refactor.diff.text"
local wrap = require("boceto.behaviour").wrap

local M = {}

---@class boceto.DiffEntry
---@field change "added"|"removed"|"changed"|"renamed"|"moved"
---@field behaviour? string absent for the game model
---@field part string "behaviour", "state", "transition", "node", "variable", "model", "sensor"…
---@field path string in the new version, or in the old one for what was removed; likewise `line`
---@field line? integer
---@field field? string what changed, such as "when" or "properties.Attacker"
---@field before? boceto.Value
---@field after? boceto.Value
---@field fields? table<string, boceto.Value> of what was added or removed
---@field follows? string the path of what a moved part now comes after

local metatable = { __name = "boceto.Differences", __tostring = text.text }

---@param value? table
---@return "repository"|"behaviour"|"game model"|nil
local function sort_of(value)
  if not value then
    return nil
  elseif (getmetatable(value) or {}).__name == "boceto.Repository" then
    return "repository"
  end
  return (value.kind or value.states or value.root) and "behaviour" or "game model"
end

---For behaviours as the core gave them, which have no shorthand and share no part.
---@param found boceto.DiffEntry[]
---@param old? boceto.Behaviour
---@param new? boceto.Behaviour
local function compare_read(found, old, new)
  local name = (new or old or {}).name or "(unnamed)"
  behaviours.compare(function(difference)
    found[#found + 1], difference.behaviour = difference, name
  end, old, new)
end

---@param found boceto.DiffEntry[]
---@param old? boceto.Behaviour
---@param new? boceto.Behaviour
local function compare_behaviours(found, old, new)
  local function checked(behaviour)
    return behaviour and assert(wrap(core.copy("behaviour", shorthand.behaviour(behaviour))))
  end
  compare_read(found, checked(old), checked(new))
end

---@param found boceto.DiffEntry[]
---@param old? boceto.Model
---@param new? boceto.Model
local function compare_models(found, old, new)
  local function checked(model)
    return model and assert(core.copy("model", shorthand.model(model)))
  end
  fields.compare(function(difference)
    found[#found + 1] = difference
  end, { part = "model", path = "" }, checked(old), checked(new))
end

---@param found boceto.DiffEntry[]
---@param old? boceto.Repository
---@param new? boceto.Repository
---@param report? fun(problem: boceto.Problem)
local function compare_repositories(found, old, new, report)
  compare_models(found, old and old.model, new and new.model)
  libraries.compare(found, old, new, compare_read, report or function() end)
end

local COMPARE =
  { behaviour = compare_behaviours, ["game model"] = compare_models, repository = compare_repositories }

---The differences between two behaviours, two game models or two repositories. The list prints as
---text. Ids, positions on the canvas and the spacing of expressions do not count.
---
---    print(boceto.diff(repo:get "Blocker", repo:get "ForwardBlocker"))
---@param old? table nil: all of `new` was added
---@param new? table nil: all of `old` was removed
---@param options? { on_problem?: fun(problem: boceto.Problem) } hears of each file that cannot be read
---@return boceto.DiffEntry[]? differences, string? message, string? code
function M.between(old, new, options)
  failure.expect("the old version", old, "table?")
  failure.expect("the new version", new, "table?")
  options = failure.options(options, { "on_problem: function" })
  local found, sort = {}, sort_of(old or new)
  if new and sort_of(new) ~= sort then
    return nil,
      ("a %s cannot be compared with a %s (give two of a kind)"):format(sort, sort_of(new)),
      "invalid"
  elseif sort then
    COMPARE[sort](found, old, new, options.on_problem)
  end
  return (setmetatable(found, metatable))
end

---As `boceto.diff`, for two behaviours that `read_behaviour` has just given, which need no checking.
---@param old? boceto.Behaviour
---@param new? boceto.Behaviour
---@return boceto.DiffEntry[]
function M.between_read(old, new)
  local found = setmetatable({}, metatable)
  compare_read(found, old, new)
  return found
end

return M
