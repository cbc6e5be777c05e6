-- Lowers what a state does by itself, whichever way its machine is lowered.
local code = require "kit.code"
local log = require "kit.lower.log"
local steps = require "kit.lower.steps"
local titles = require "kit.lower.titles"

local M = {}

local block, assign, when, op = code.block, code.assign, code.when, code.op

---Whether each of a leaf's actions is running, by position. The leaves of a machine or a region share them.
---@class kit.Flags
---@field root boceto.Part
---@field [integer] kit.Slot

---A tree stays finished until its state is entered again.
---@param lowering kit.Lowering
---@param state boceto.Part
---@param locates kit.Arm[]
---@return kit.Statement[] run, kit.Statement[] halt
local function run_tree(lowering, state, locates)
  local tree = lowering:node(state.tree)
  local outcome = lowering:keep_outcome(state)
  table.insert(locates, { constant = lowering.place[state], body = when(tree.running, tree.locate) })
  return when(lowering.is_open(outcome), { tree.tick, assign(outcome, lowering.status) }), tree.halt
end

---The state has succeeded in a tick in which all its actions do, and failed if any does.
---@param lowering kit.Lowering
---@param state boceto.Part
---@param flags kit.Flags
---@return kit.Statement[] run, kit.Statement[] halt
local function run_actions(lowering, state, flags)
  local runs, halts = { nil }, { nil }
  local outcome, status = lowering.outcome[state], lowering.status
  local so_far = lowering:temporary("so far", "status", "The result of a state's actions.")
  for i, step in ipairs(state.actions) do
    if not flags[i] then
      local description = ("Whether action %d of the innermost state is running."):format(i)
      local noun = i == 1 and "acting" or titles.nth(i, "action running")
      flags[i] = lowering:call_after(flags.root, noun, lowering.slot("running " .. i, false, description))
    end
    runs[i], halts[#halts + 1] = steps.in_state(lowering, step, flags[i], outcome ~= nil)
    if outcome and state.actions[2] then
      local counts = i == 1
        or code.all(op(status, "~=", code.status.success), op(so_far, "~=", code.status.failure))
      runs[i] = block(runs[i], when(counts, assign(so_far, status)))
    end
  end
  if #runs == 1 and not outcome then
    return runs[1], halts[1] or {}
  end
  return block(runs, outcome and runs[1] and assign(outcome, runs[2] and so_far or status)), block(halts)
end

---The slot that holds the innermost state of a machine or a region.
---@param lowering kit.Lowering
---@param root boceto.Part
---@return kit.Slot
function M.slot(lowering, root)
  local slot =
    lowering.slot(root.parent and root.name .. " state" or "current", code.nowhere, "The innermost state.")
  return root.parent and lowering:call_after(root, "state", slot) or slot
end

---Runs a leaf's tree or its actions.
---@param lowering kit.Lowering
---@param state boceto.Part
---@param flags kit.Flags
---@param locates kit.Arm[] takes the arm that finds what runs in its tree
---@return kit.Statement[] run, kit.Statement[] halt
function M.work(lowering, state, flags, locates)
  if state.tree then
    return run_tree(lowering, state, locates)
  end
  return run_actions(lowering, state, flags)
end

---Sets the results and the timer that others ask about, as a state is entered.
---@param lowering kit.Lowering
---@param holder boceto.Part
---@param state boceto.Part
---@return kit.Statement[]?
function M.afresh(lowering, holder, state)
  local outer = not holder.regions and lowering.outcome[holder]
  local own, entered = lowering.outcome[state], lowering.entered[state]
  return (outer or own or entered)
    and block(
      outer and assign(outer, code.status[state.final] or code.none),
      own and assign(own, code.none),
      entered and assign(entered, lowering:clock())
    )
end

---A state's entry or exit steps, with the line of the log.
---@param lowering kit.Lowering
---@param state boceto.Part
---@param what "enter"|"exit"
---@return kit.Statement[]?
function M.passing(lowering, state, what)
  if what == "enter" and (state.entry[1] or log.is_heard(lowering)) then
    return block(log.note(lowering, state, what), steps.once(lowering, state.entry))
  elseif what == "exit" and (state.exit[1] or log.is_heard(lowering)) then
    return block(steps.once(lowering, state.exit), log.note(lowering, state, what))
  end
end

---@param holder boceto.Part
---@return boceto.Part[] states, boceto.Part[] markers
function M.children_of(holder)
  local inside, markers = {}, {}
  for _, child in ipairs(holder.children) do
    table.insert(child.marker and markers or inside, child)
  end
  return inside, markers
end

return M
