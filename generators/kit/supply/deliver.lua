-- Supplies a team's delivery: one entry, `exchange`, for a member's four steps, and `deliver`, which leads them.
local code = require "kit.code"
local team = require "kit.lower.team"

---@class kit.DeliverSupply: kit.Supply
local M = { name = "deliver", needs = { "local", "new_array", "length", "ask_member" } }

local block, when, op = code.block, code.when, code.op

---@type table<string, kit.Constant>
local STEPS = {}
for i, name in ipairs { "offer", "adopt", "post", "accept" } do
  STEPS[name] = code.named("step " .. name, i - 1)
end

---@param model boceto.Model one with teamwork
---@param syntax table<string, any>
---@param may_refuse boolean a busy member says so by what it returns. An offer changes only the board.
---@return kit.Function
function M.routine(model, syntax, may_refuse)
  local members, board = code.parameter("members", "members"), code.variable("board", "array")
  local size = code.primitive("length", "integer", members, code.given "members")
  local function ask(step, index)
    local number = op(code.convert(index, "number"), "+", 1.0)
    local arguments = code.list(STEPS[step], board, number)
    local call = code.primitive("ask_member", "boolean", members, index, arguments)
    call.writes, arguments.lends = true, board
    return call
  end
  local function each(name, step)
    local index = code.variable(name, "integer")
    local is_there = not syntax.present or code.primitive("present", "boolean", members, index)
    return code.count(index, 0, size, when(is_there, step(index)))
  end
  local function all(name, step)
    return each(name, function(index)
      return code.perform(ask(step, index))
    end)
  end
  local rest =
    block(model.team[1] and all("i", "adopt"), model.messages[1] and each("sender", function(sender)
      return code.loop(ask("post", sender), all("receiver", "accept"))
    end))
  local ready = code.variable("ready", "boolean")
  local function offer(index)
    return code.assign(ready, code.all(ready, ask("offer", index)))
  end
  return {
    name = "deliver",
    role = "deliver",
    description = "Shares a team's blackboard and delivers its mail, between ticks. The members may run "
      .. "different behaviours, and are numbered from 1.",
    parameters = { members },
    body = block(
      code.let(
        board,
        code.primitive(
          syntax.clean_board and "clean_board" or "new_array",
          "array",
          assert(team.board_size(model))
        )
      ),
      may_refuse and { code.let(ready, true), each("i", offer), when(ready, rest) }
        or { all("i", "offer"), rest }
    ),
    needs_game = false,
    needs_state = false,
  }
end

---@param steps table<string, kit.Function> a member's, by name
---@return kit.Function entry, boolean has_work
local function exchange(steps)
  local step, board, member = code.parameter("step", "integer"), table.unpack(steps.post.parameters)
  local arms = {}
  for _, name in ipairs { "offer", "adopt", "accept" } do
    arms[#arms + 1] = steps[name].body[1] and { constant = STEPS[name], body = { code.call(steps[name]) } }
  end
  local has_letters = steps.post.body[1] ~= nil
  local others, posted = code.switch(step, arms), has_letters and code.call(steps.post).value
  return {
    name = "exchange",
    description = "Takes one step of a team's delivery. Only `deliver` calls this.",
    parameters = { step, board, member },
    needs_idle = true,
    type = "boolean",
    body = posted and when(op(step, "==", STEPS.post), code.result(posted), { others, code.result(true) })
      or block(others, code.result(op(step, "~=", STEPS.post))),
  },
    has_letters or arms[1] ~= nil
end

function M.lower(lowering, program)
  if not program.board then
    return
  end
  local syntax, entries, steps = lowering.syntax, program.entries, {}
  for i = #entries, 1, -1 do
    if STEPS[entries[i].name] then
      local step = table.remove(entries, i)
      steps[step.name], step.public = step, nil
    end
  end
  local entry, has_work = exchange(steps)
  entries[#entries + 1] = (has_work or lowering.marks or not syntax.optional_member) and entry or nil
  return {
    syntax.own_deliver and M.routine(lowering.model, syntax, lowering.marks and not syntax.raise) or nil,
  }
end

return M
