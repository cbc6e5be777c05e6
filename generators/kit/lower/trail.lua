-- Lowers the trail: the states that a machine last left, if it could not settle.
local code = require "kit.code"

local M = {}

local block, assign, when, op, element = code.block, code.assign, code.when, code.op, code.element
local LENGTH = 8 -- as in the runtime

---@class kit.Trail
---@field sources kit.Slot an array of places, oldest first
---@field count kit.Slot of those; it is 0 unless a machine has spun since the last tick began

---@param lowering kit.Lowering
---@return kit.Slot
function M.source(lowering)
  return lowering:temporary("state left", "place", "The source of the first transition that a step took.")
end

---What a transition does to tell a machine that settles of itself.
---@param lowering kit.Lowering
---@param root boceto.Part the machine
---@param state boceto.Part
---@return kit.Statement?
function M.leave(lowering, root, state)
  return root.settle and assign(M.source(lowering), lowering.place[state]) or nil
end

---@param lowering kit.Lowering
---@return kit.Statement[] note adds the source to those of this settling, which are `recent`
---@return kit.Trail recent
function M.note(lowering)
  local count, index =
    lowering:temporary("recent count", "integer"), lowering:temporary("trail index", "integer")
  local sources = lowering:one("recent", { op = "slot", name = "recent", type = "array", size = LENGTH })
  sources.description = "The states last left while settling, oldest first."
  local shift = { assign(element(sources, op(index, "-", 1)), element(sources, index)), code.add(index, 1) }
  local note = block(
    when(
      op(count, "==", LENGTH),
      { assign(index, 1), code.loop(op(index, "<", LENGTH), shift) },
      code.add(count, 1)
    ),
    assign(element(sources, op(count, "-", 1)), code.convert(M.source(lowering), "number"))
  )
  return lowering:one("note state left", code.routine("note state left", note)),
    { sources = sources, count = count }
end

---Makes the recent sources the trail. If there are none, the machine itself is.
---@param lowering kit.Lowering
---@param root boceto.Part
---@return kit.Statement[]
function M.keep(lowering, root)
  local description = "The states last left by a machine that could not settle, oldest first."
  local sources = { op = "slot", name = "trail", type = "array", size = LENGTH, description = description }
  local trail = lowering.trail or { sources = sources, count = lowering.slot("trail length", 0) }
  local index, note, recent = lowering:temporary("trail index", "integer"), M.note(lowering)
  lowering.trail = trail
  return block(
    when(op(recent.count, "==", 0), { M.leave(lowering, root, root), note }),
    assign(trail.count, recent.count),
    assign(index, 0),
    code.loop(
      op(index, "<", trail.count),
      assign(element(trail.sources, index), element(recent.sources, index)),
      code.add(index, 1)
    )
  )
end

return M
