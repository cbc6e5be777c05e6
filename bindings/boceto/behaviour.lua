-- Behaviours: plain tables whose metatable adds methods.
local core = require "boceto.core"
local failure = require "boceto.failure"
local files = require "boceto.files"
local origin = require "boceto.origin"
local shorthand = require "boceto.shorthand"

local M = {}

---@class boceto.Behaviour
local Behaviour = {}
M.Behaviour = Behaviour

local metatable = { __name = "boceto.Behaviour", __index = Behaviour }

---Gives the methods to a table from the core, and passes a failure on.
---@param value? table
---@param message? string
---@param code? string
---@return boceto.Behaviour? behaviour, string? message, string? code
function M.wrap(value, message, code)
  if not value then
    return nil, message, code
  end
  return setmetatable(value, metatable)
end

---A checked copy with no shorthand. A malformed table is a fault in a script, so this raises.
---@param behaviour table
---@param new? boolean
---@return boceto.Behaviour
local function canonical(behaviour, new)
  local copy, message = M.wrap(core.copy("behaviour", shorthand.behaviour(behaviour, new)))
  return copy or error(message, 0)
end

---Builds a state machine. The first state of a level is initial unless another says so.
---
---    boceto.machine {
---      name = "Keeper",
---      states = { { "Cover", action = "Cover Goal" }, { "Clear", action = "Kick" } },
---      transitions = { { "Cover", "Clear", when = "canKick" } },
---    }
---@param definition table
---@return boceto.Behaviour
function M.machine(definition)
  failure.expect("the definition", definition, "table")
  local machine = origin.adopt(definition)
  machine.kind = "machine"
  return canonical(machine, true)
end

---Builds a behaviour tree from its `root` node.
---@param definition table
---@return boceto.Behaviour
function M.tree(definition)
  failure.expect("the definition", definition, "table")
  local tree = origin.adopt(definition)
  failure.expect("the root", tree.root and {}, "table")
  tree.kind = "tree"
  return canonical(tree, true)
end

---Reads one behaviour file, with no repository.
---@param path string
---@return boceto.Behaviour? behaviour, string? message, string? code
function M.load(path)
  failure.expect("the path", path, "string")
  local bytes, message, code = files.read(path)
  if not bytes then
    return nil, message, code
  end
  return M.wrap(core.read_behaviour(bytes, path))
end

---A deep copy, which no repository knows as loaded.
---@return boceto.Behaviour
function Behaviour:copy()
  return canonical(self)
end

return M
