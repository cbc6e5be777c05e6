-- Lowers a member's part in delivery. Members talk through the board: an array whose layout depends
-- only on the game model, so a team may mix behaviours. With the board zeroed, a delivery is:
--
--     for each member: offer(board)
--     for each member: adopt(board)
--     for each member i: while post(board, i): for each member j: accept(board, j)
local code = require "kit.code"
local mail = require "kit.lower.mail"
local queue = require "kit.lower.queue"

local M = {}

local block, assign, when, op, all, any = code.block, code.assign, code.when, code.op, code.all, code.any
local element = code.element

-- The board holds these for each team variable, then who a letter is for, then the letter.
local VALUE, ROUND, CHANGED, ENTRY = 0, 1, 2, 3

---@param model boceto.Model
---@return integer? size of the board, unless the game has no teamwork
function M.board_size(model)
  return (model.team[1] or model.messages[1]) and ENTRY * #model.team + 1 + mail.letter_size(model.messages)
end

---The last member to have changed its copy wins, with all its lanes. If none has, the most recent agreement stands.
---@param lowering kit.Lowering
---@param board kit.Slot
---@return kit.Statement[] offer, kit.Statement[] adopt
local function blackboard(lowering, board)
  local copies, offer, adopt = {}, {}, {}
  local changes, left = {}, 0 -- the lanes of a vector share one list of changes
  for i, variable in ipairs(lowering.plan.variables) do
    if variable.team then
      local copy = lowering.variables[i]
      local agreed = lowering.slot(copy.name .. " agreed", copy.initial, "What the team last agreed.")
      changes, left = left > 0 and changes or {}, (left > 0 and left or variable.width or 1) - 1
      table.insert(changes, op(copy, "~=", agreed))
      copies[variable.name] = { copy = copy, agreed = agreed, changes = changes }
    end
  end
  for i, declared in ipairs(lowering.model.team) do
    local own, base = copies[declared.name], ENTRY * (i - 1)
    if own then
      local copy, agreed = own.copy, own.agreed
      local round = lowering.slot(copy.name .. " round", 1.0, "How recently it did.")
      lowering:keep(copy, "agreed", agreed)
      lowering:keep(copy, "round", round)
      local function at(what, offset)
        return element(board, code.named(copy.name .. " " .. what, base + offset, "offset"))
      end
      local value, latest, changed = at("value", VALUE), at("round", ROUND), at("changed", CHANGED)
      local differs, newer = any(table.unpack(own.changes)), op(round, ">", latest)
      offer[#offer + 1] = block(
        when(any(differs, all(op(changed, "==", 0.0), newer)), mail.put(value, copy, copy.type)),
        when(differs, assign(changed, 1.0)),
        when(newer, assign(latest, round))
      )
      adopt[#adopt + 1] =
        { mail.get(copy, value), assign(agreed, copy), assign(round, op(latest, "+", changed)) }
    end
  end
  return block(offer), block(adopt)
end

---@class kit.Posted: kit.Letter
---@field to kit.Constant

---The offsets of the letter on the board.
---@param lowering kit.Lowering
---@return kit.Posted
local function posted_letter(lowering)
  local start = ENTRY * #lowering.model.team
  local letter = mail.letter(lowering, "posted", start + 1) --[[@as kit.Posted]]
  letter.to = lowering:one("posted to", code.named("posted to", start, "offset"))
  return letter
end

---Copies a letter between the board and a box.
---@param lowering kit.Lowering
---@param box kit.Mailbox
---@param copy fun(on_board: kit.Operand, offset: kit.Slot|integer): kit.Statement
---@return kit.Statement[]
local function copy_letter(lowering, box, copy)
  local start, copies = posted_letter(lowering).message, {}
  if lowering.has_locals then
    local i = code.variable("i", "integer")
    return { code.count(i, 0, box.stride, copy(op(start, "+", i), i)) }
  end
  for offset = 0, box.size - 1 do
    copies[offset + 1] = copy(start.value + offset, offset)
  end
  return copies
end

---In the outbox a letter's member is who it is for, and on the board who it is from.
---@param lowering kit.Lowering
---@param board kit.Slot
---@param member kit.Slot
---@return kit.Statement[] body, kit.Expr posted
local function post(lowering, board, member)
  local box, letter = lowering.shared.outbox, posted_letter(lowering)
  if not box then
    return {}, code.value(false)
  end
  local posted = lowering.scratch("posted", "boolean")
  local move = block(
    assign(element(board, letter.to), element(box.letters, mail.letter(lowering).member)),
    copy_letter(lowering, box, function(on_board, offset)
      return assign(element(board, on_board), element(box.letters, offset))
    end),
    assign(element(board, letter.member), member),
    assign(box.cursor, 0),
    box.remove
  )
  return block(assign(posted, op(box.used, ">", 0)), when(posted, move)), posted
end

---Queues the letter on the board, if the behaviour hears its message as an event.
---@param lowering kit.Lowering
---@param board kit.Slot
---@return kit.Statement[]
local function hear(lowering, board)
  local arms, letter = {}, posted_letter(lowering)
  for index, event in ipairs(lowering.plan.events) do
    if event.message then
      local message = lowering.plan.messages[event.message]
      local body = queue.post(lowering, index, function(field)
        return element(board, field > #message.fields and letter.member or letter.field(message, field)),
          "number"
      end)
      local is_it = op(element(board, letter.message), "==", mail.number(lowering, event.message))
      arms[#arms + 1] = { when = is_it, body = body }
    end
  end
  return code.choose(arms)
end

---A member takes only the messages that it looks for, and none while it is stopped.
---@param lowering kit.Lowering
---@param board kit.Slot
---@param member kit.Slot
---@return kit.Statement[]
local function accept(lowering, board, member)
  local letter = posted_letter(lowering)
  local to, message, from =
    element(board, letter.to), element(board, letter.message), element(board, letter.member)
  local wanted = code.value(false)
  for _, index in ipairs(mail.wanted(lowering)) do
    wanted = any(wanted, op(message, "==", mail.number(lowering, index)))
  end
  local box = mail.box(lowering, "inbox")
  local copy = copy_letter(lowering, box, function(on_board, offset)
    return assign(mail.at(box.letters, box.used, offset), element(board, on_board))
  end)
  local ours = any(op(to, "==", member), all(op(to, "==", 0.0), op(from, "~=", member)))
  local awake = code.no(lowering.stopped)
  return block(
    when(all(ours, wanted, awake), mail.push(lowering, "inbox", message, copy)),
    when(all(ours, awake), hear(lowering, board))
  )
end

---@param lowering kit.Lowering
---@return kit.Function[]
function M.entries(lowering)
  if not M.board_size(lowering.model) then
    return {}
  end
  local board = { op = "parameter", name = "board", type = "array" }
  local member = { op = "parameter", name = "member", type = "number" }
  local offer, adopt = blackboard(lowering, board)
  local take, posted = post(lowering, board, member)
  return {
    {
      name = "offer",
      description = "Puts its team variables forward.",
      parameters = { board },
      body = offer,
    },
    {
      name = "adopt",
      description = "Takes the team variables as agreed.",
      parameters = { board },
      body = adopt,
    },
    {
      name = "post",
      description = "Moves its oldest letter to the board, if it has one.",
      parameters = { board, member },
      body = take,
      returns = posted,
    },
    {
      name = "accept",
      description = "Takes the letter on the board, if it is for this member.",
      parameters = { board, member },
      body = accept(lowering, board, member),
    },
  }
end

return M
