-- Lowers mailboxes. A box is an array of letters, oldest first. A letter is its message's number in
-- the game model, the other member, and the fields.
local code = require "kit.code"

local M = {}

local block, assign, when, op = code.block, code.assign, code.when, code.op

M.MESSAGE, M.MEMBER, M.FIELDS = 0, 1, 2

---@param array kit.Slot
---@param base kit.Slot|integer an integer must be 0 if the offset is not one
---@param offset integer|kit.Expr
---@return kit.Expr
function M.at(array, base, offset)
  if type(offset) == "table" then
    return code.element(array, base == 0 and offset or op(base, "+", offset))
  end
  return op(
    array,
    "element",
    type(base) == "number" and base + offset or offset == 0 and base or op(base, "+", offset)
  )
end

---The named offsets of a letter's parts.
---@class kit.Letter
---@field message kit.Constant
---@field member kit.Constant
---@field field fun(message: boceto.Message, nth: integer): kit.Constant

---@param lowering kit.Lowering
---@param prefix? string of the names, for a letter that is in no box
---@param start? integer where that begins
---@return kit.Letter
function M.letter(lowering, prefix, start)
  local function offset(name, value)
    name = (prefix or "letter") .. " " .. name
    return lowering:one(
      ("offset %d of %s"):format(value, name),
      code.named(name, (start or 0) + value, "offset")
    )
  end
  return {
    message = offset("message", M.MESSAGE),
    member = offset("member", M.MEMBER),
    field = function(message, nth)
      return offset(message.name .. " " .. message.fields[nth].name, M.FIELDS + nth - 1)
    end,
  }
end

---Arrays hold only numbers.
---@param element kit.Expr
---@param value kit.Expr
---@param type string the value's
---@return kit.Statement[]
function M.put(element, value, type)
  return type == "boolean" and when(value, assign(element, 1.0), assign(element, 0.0))
    or { assign(element, code.convert(value, "number")) }
end

---@param variable kit.Slot
---@param element kit.Expr
---@return kit.Statement
function M.get(variable, element)
  return assign(
    variable,
    variable.type == "boolean" and op(element, "~=", 0.0) or code.convert(element, variable.sort or "number")
  )
end

---@param messages boceto.Message[]
---@return integer
function M.letter_size(messages)
  local size = M.FIELDS
  for _, message in ipairs(messages) do
    size = math.max(size, M.FIELDS + #message.fields)
  end
  return size
end

---@param lowering kit.Lowering
---@param index integer in the plan's messages
---@return kit.Constant
function M.number(lowering, index)
  local name = lowering.plan.messages[index].name
  for number, message in ipairs(lowering.model.messages) do
    if message.name == name then
      return lowering:one("message " .. name, code.named("message " .. name, number + 0.0))
    end
  end
  error("the game model is not the plan's")
end

---Keeps the counts that conditions ask for, as a letter comes or goes.
---@param lowering kit.Lowering
---@param message kit.Expr
---@param change "+"|"-"
---@return kit.Statement[]
function M.count(lowering, message, change)
  local arms = {}
  for index in ipairs(lowering.plan.messages) do
    local count = lowering.waiting[index]
    if count then
      local number, body = M.number(lowering, index), { assign(count, op(count, change, 1.0)) }
      if message.op ~= "named" then
        arms[#arms + 1] = { when = op(message, "==", number), body = body }
      elseif message.value == number.value then
        return body
      end
    end
  end
  return code.choose(arms)
end

---@class kit.Mailbox
---@field letters kit.Slot
---@field used kit.Slot
---@field cursor kit.Slot
---@field size integer of a letter
---@field stride kit.Constant the same
---@field room kit.Constant the size of the array
---@field remove kit.Statement[] takes out the letter at the cursor

---@param lowering kit.Lowering
---@param name "inbox"|"outbox"
---@return kit.Mailbox
function M.box(lowering, name)
  if not lowering.shared[name] then
    local size = M.letter_size(lowering.plan.messages)
    local letters = { op = "slot", name = name, type = "array", size = size * lowering.plan.mailbox }
    letters.description = ("Letters of %d numbers, oldest first: the message, the other member, the fields."):format(
      size
    )
    local used = lowering.slot(name .. " used", 0)
    local cursor = lowering:temporary("cursor", "integer", "A position in a mailbox.")
    local stride = lowering:one("letter size", code.named("letter size", size))
    local remove = block(
      name == "inbox" and M.count(lowering, M.at(letters, cursor, M.letter(lowering).message), "-"),
      assign(used, op(used, "-", stride)),
      code.loop(
        op(cursor, "<", used),
        assign(M.at(letters, cursor, 0), code.element(letters, op(cursor, "+", stride))),
        code.add(cursor, 1)
      )
    )
    remove = code.routine("remove from " .. name, remove)
    lowering.shared[name] = {
      letters = letters,
      used = used,
      cursor = cursor,
      size = size,
      stride = stride,
      room = code.named(name .. " size", letters.size),
      remove = remove,
    }
  end
  return lowering.shared[name]
end

---Adds a letter. A full box drops its oldest.
---@param lowering kit.Lowering
---@param name "inbox"|"outbox"
---@param message kit.Expr
---@param write kit.Statement[] fills the letter at `used`
---@return kit.Statement[]
function M.push(lowering, name, message, write)
  local box = M.box(lowering, name)
  return block(
    when(op(box.used, "==", box.room), { assign(box.cursor, 0), box.remove }),
    write,
    code.add(box.used, box.stride),
    name == "inbox" and M.count(lowering, message, "+")
  )
end

---The messages that the behaviour looks for, by their index in the plan.
---@param lowering kit.Lowering
---@return integer[]
function M.wanted(lowering)
  local received, wanted = {}, {}
  for _, part in ipairs(lowering.plan.parts) do
    if part.kind == "receive" then
      received[part.message] = true
    end
  end
  for index in ipairs(lowering.plan.messages) do
    wanted[#wanted + 1] = (received[index] or lowering.waiting[index]) and index or nil
  end
  return wanted
end

---@alias kit.MailStep fun(lowering: kit.Lowering, step: boceto.Part, success?: kit.Statement, failure?: kit.Statement): kit.Statement[]

---Fails if the outbox is full.
---@type kit.MailStep
function M.send(lowering, step, success, failure)
  local box = M.box(lowering, "outbox")
  local letters, used, letter = box.letters, box.used, M.letter(lowering)
  local message = lowering.plan.messages[step.message]
  local write = {
    assign(M.at(letters, used, letter.message), M.number(lowering, step.message)),
    assign(M.at(letters, used, letter.member), step.value and lowering:expression(step.value) or 0.0),
  }
  for i, arg in ipairs(step.args) do
    write[#write + 1] =
      M.put(M.at(letters, used, letter.field(message, i)), lowering:expression(arg), arg.type)
  end
  return when(op(used, "<", box.room), block(write, code.add(used, box.stride), success), failure)
end

---Takes the oldest letter of its message, and fails if there is none.
---@type kit.MailStep
function M.receive(lowering, step, success, failure)
  local box, letter, read = M.box(lowering, "inbox"), M.letter(lowering), {}
  local function store(output, offset)
    if output and output.op == "variable" then
      read[#read + 1] = M.get(lowering.variables[output.index], M.at(box.letters, box.cursor, offset))
    end
  end
  for i, arg in ipairs(step.args) do
    store(arg, letter.field(lowering.plan.messages[step.message], i))
  end
  store(step.value, letter.member)
  local inside = op(box.cursor, "<", box.used)
  local other = op(M.at(box.letters, box.cursor, letter.message), "~=", M.number(lowering, step.message))
  return block(
    assign(box.cursor, 0),
    code.loop(code.all(inside, other), code.add(box.cursor, box.stride)),
    when(inside, block(read, box.remove, success), failure)
  )
end

return M
