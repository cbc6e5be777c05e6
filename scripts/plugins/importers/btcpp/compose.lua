-- Short ways to build Boceto's nodes.
local M = {}

---A `boceto.Node` that may leave out its empty lists, and may have the `line` that it came from.
---@alias btcpp.Node table<string, any>

---@param status boceto.Status
---@return btcpp.Node
function M.result(status)
  return { kind = "result", status = status }
end

---@param when string
---@return btcpp.Node
function M.condition(when)
  return { kind = "condition", when = when }
end

---@param variable string
---@param value string
---@return btcpp.Node
function M.set(variable, value)
  return { kind = "set", variable = variable, value = value }
end

---@param children btcpp.Node[]
---@return btcpp.Node
function M.sequence(children)
  return { kind = "sequence", children = children }
end

---A sequence that starts at its first child on every tick.
---@param children btcpp.Node[]
---@return btcpp.Node
function M.reactive(children)
  return { kind = "sequence", mode = "reactive", children = children }
end

---@param statuses { success?: boceto.Status, failure?: boceto.Status }
---@param child btcpp.Node
---@return btcpp.Node
function M.map(statuses, child)
  return { kind = "map", success = statuses.success, failure = statuses.failure, children = { child } }
end

---A `set` that is skipped, so that it has no say in the status of a sequence.
---@param variable string
---@param value string
---@return btcpp.Node
function M.quietly(variable, value)
  return M.map({ success = "skipped" }, M.set(variable, value))
end

---@param guard btcpp.Node
---@param node btcpp.Node
---@return btcpp.Node node
function M.guarded(guard, node)
  node.guard = guard
  return node
end

---Runs the first child whose guard holds, choosing once.
---@param children btcpp.Node[]
---@return btcpp.Node
function M.choice(children)
  return { kind = "priority", mode = "static", children = children }
end

---Runs a node for as long as a guard holds, and otherwise gives a status.
---@param guard btcpp.Node
---@param node btcpp.Node
---@param otherwise boceto.Status
---@return btcpp.Node
function M.during(guard, node, otherwise)
  local fallback = otherwise ~= "failure" and M.result(otherwise) or nil
  return { kind = "priority", children = { M.guarded(guard, node), fallback } }
end

---Is running until a guard holds, and then runs a node to its end.
---@param guard btcpp.Node
---@param node btcpp.Node
---@return btcpp.Node
function M.gate(guard, node)
  return M.choice { M.guarded(M.map({ failure = "running" }, guard), node) }
end

---Runs a node to its end if a guard holds, and otherwise gives a status.
---@param guard btcpp.Node
---@param node btcpp.Node
---@param otherwise boceto.Status
---@return btcpp.Node
function M.provided(guard, node, otherwise)
  if otherwise == "running" then -- a choice would never ask again
    return M.sequence { { kind = "loop", stop = "success", children = { guard } }, node }
  end
  return M.choice(M.during(guard, node, otherwise).children)
end

---Adds steps to one of a node's endings.
---@param node btcpp.Node
---@param ending "on_success"|"on_failure"|"on_halt"
---@param steps btcpp.Node[]
---@return btcpp.Node node
function M.after(node, ending, steps)
  node[ending] = node[ending] or {}
  table.move(steps, 1, #steps, #node[ending] + 1, node[ending])
  return node
end

---Has a node set a variable however it ends.
---@param node btcpp.Node
---@param variable string
---@param value string
---@return btcpp.Node node
function M.finally(node, variable, value)
  for _, ending in ipairs { "on_success", "on_failure", "on_halt" } do
    M.after(node, ending, { M.set(variable, value) })
  end
  return node
end

return M
