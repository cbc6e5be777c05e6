-- Lowers events that are queued. A box is an array of entries, oldest first, or for timers soonest first.
-- An entry is its event's number in the plan, a timer's due time, and the fields that the behaviour reads.
-- The entries that a tick finds are its batch. They stay at the front until it ends, so that every machine
-- can walk them.
local code = require "kit.code"
local mail = require "kit.lower.mail"
local titles = require "kit.lower.titles"
local random = require "kit.lower.random"
local trail = require "kit.lower.trail"

local M = {}

local block, assign, when, op, all, no = code.block, code.assign, code.when, code.op, code.all, code.no
local at = mail.at

local EVENT, DUE = 0, 1
M.EVENT, M.DUE = EVENT, DUE
local MOST_LOST, MOST_ROUNDS = code.named("most lost", 65535), code.named("most rounds", 1000) -- as in the runtime

local ABOUT = {
  queue = "Events for the next tick, oldest first. Each has %d numbers: the event, then its fields.",
  timers = "Delayed events, soonest first. Each has %d numbers: the event, when it is due, then its fields.",
  raised = "Events that a machine raised, oldest first. Each has %d numbers: the event, then its fields.",
}

---@alias kit.BoxName "queue"|"timers"|"raised"

---@class kit.Box
---@field name kit.BoxName
---@field entries kit.Slot
---@field used kit.Slot
---@field batch kit.Slot how much of it this tick has taken
---@field fields integer where those begin in an entry
---@field size integer of an entry
---@field stride kit.Constant the same
---@field room kit.Constant the size of the array
---@field load kit.Statement[] sets the event, its flag and its fields from the entry at the cursor, or the first raised
---@field push kit.Statement[] adds the entry that is staged, and notes whether there was room

---@param lowering kit.Lowering
---@param index integer in the plan's events
---@return kit.Constant
function M.number(lowering, index)
  local name = "event " .. lowering.plan.events[index].name
  return lowering:one("number of " .. name, code.named(name, index, "event"))
end

---An event as an entry holds it.
---@param lowering kit.Lowering
---@param index integer in the plan's events
---@return kit.Expr
function M.stored(lowering, index)
  return code.convert(M.number(lowering, index), "number")
end

---@param lowering kit.Lowering
---@return kit.Slot
function M.lost(lowering)
  return lowering:one("lost", lowering.slot("lost", 0, "How many events have found no room."))
end

---@param lowering kit.Lowering
---@return kit.Statement[]
function M.lose(lowering)
  return when(op(M.lost(lowering), "<", MOST_LOST), code.add(M.lost(lowering), 1))
end

---@param lowering kit.Lowering
---@return kit.Slot
local function cursor_of(lowering)
  return lowering:temporary("event cursor", "integer", "The position of the event that is being taken.")
end

---@param lowering kit.Lowering
---@return kit.Slot
local function taken(lowering)
  return lowering:temporary("event taken", "boolean", "Whether the last event that was sent found room.")
end

---A step works out a whole entry before it looks for room, since a sensor may send an event too.
---@param lowering kit.Lowering
---@param box kit.Box
---@param offset integer in an entry
---@return kit.Slot
function M.staged(lowering, box, offset)
  local name = offset >= box.fields and titles.nth(offset - box.fields + 1, "field")
  return lowering:temporary(name or offset == EVENT and "new event" or "due time", "number")
end

---One of an event's fields, in the entry at a position.
---@param lowering kit.Lowering
---@param box kit.Box
---@param position kit.Slot|0
---@param index integer in the plan's events
---@param nth integer among the fields that it keeps
---@return kit.Expr
local function field_at(lowering, box, position, index, nth)
  local variable = lowering.variables[lowering.plan.events[index].kept[nth].variable]
  local name = (box.name == "timers" and "delayed " or "") .. variable.name
  local offset = lowering:one("offset of " .. name, code.named(name, box.fields + nth - 1, "offset"))
  return code.element(box.entries, position == 0 and offset or op(position, "+", offset))
end

---@param lowering kit.Lowering
---@param box kit.Box
---@param position kit.Slot|integer
---@param count kit.Operand of numbers
---@return kit.Statement[]
function M.remove(lowering, box, position, count)
  local index = lowering:temporary("event index", "integer")
  return block(
    assign(box.used, op(box.used, "-", count)),
    assign(index, position),
    code.loop(
      op(index, "<", box.used),
      assign(at(box.entries, index, 0), op(box.entries, "element", op(index, "+", count))),
      code.add(index, 1)
    )
  )
end

---@param lowering kit.Lowering
---@param box kit.Box
---@return kit.Statement[]
local function load(lowering, box)
  local cursor, arms = box.name == "raised" and 0 or cursor_of(lowering), {}
  for index, event in ipairs(lowering.plan.events) do
    local number = M.number(lowering, index)
    local body =
      block(assign(lowering.event, number), event.flagged and assign(lowering.events[index].now, true))
    for i, kept in ipairs(event.kept) do
      body[#body + 1] = mail.get(lowering.variables[kept.variable], field_at(lowering, box, cursor, index, i))
    end
    local is_it = op(at(box.entries, cursor, EVENT), "==", M.stored(lowering, index))
    arms[index] = { when = lowering.plan.events[index + 1] and is_it, body = body }
  end
  return code.afresh(code.routine("take from " .. box.name, code.choose(arms)), lowering.event)
end

---@param lowering kit.Lowering
---@param box kit.Box
---@param write kit.Statement[] adds an entry, but for counting it
---@return kit.Statement[]
local function if_room(lowering, box, write)
  return block(
    assign(taken(lowering), op(box.used, "<", box.room)),
    when(taken(lowering), { write, code.add(box.used, box.stride) }, M.lose(lowering))
  )
end

---A timer goes behind those that are due no later, and so behind the batch.
---@param lowering kit.Lowering
---@param box kit.Box
---@return kit.Statement[]
local function push(lowering, box)
  local entries, position, write = box.entries, box.used, {}
  if box.name == "timers" then
    position = lowering:temporary("event index", "integer")
    local shift = { assign(position, op(position, "-", box.stride)) }
    for offset = 0, box.size - 1 do
      shift[#shift + 1] = assign(at(entries, position, box.size + offset), at(entries, position, offset))
    end
    local is_later =
      op(op(entries, "element", op(position, "-", box.size - DUE)), ">", M.staged(lowering, box, DUE))
    write = { assign(position, box.used), code.loop(all(op(position, ">", box.batch), is_later), shift) }
  end
  for offset = 0, box.size - 1 do
    write[#write + 1] = assign(at(entries, position, offset), M.staged(lowering, box, offset))
  end
  return code.routine("add to " .. box.name, if_room(lowering, box, write))
end

---@param lowering kit.Lowering
---@param name kit.BoxName
---@return kit.Box
local function new_box(lowering, name)
  local fields, widest = name == "timers" and DUE + 1 or EVENT + 1, 0
  for _, event in ipairs(lowering.plan.events) do
    widest = math.max(widest, #event.kept)
  end
  local box = { name = name, fields = fields, size = fields + widest }
  box.entries = { op = "slot", name = name, type = "array", size = box.size * lowering.plan.queue }
  box.stride, box.room =
    code.named(name .. " entry size", box.size), code.named(name .. " size", box.entries.size)
  box.entries.description = ABOUT[name]:format(box.size)
  box.used, box.batch = lowering.slot(name .. " used", 0), lowering.scratch(name .. " batch", "integer")
  box.load, box.push = load(lowering, box), push(lowering, box)
  return box
end

---The boxes that a plan needs.
---@param lowering kit.Lowering
---@return table<kit.BoxName, kit.Box?>
function M.boxes(lowering)
  local boxes = { queue = new_box(lowering, "queue") }
  for _, part in ipairs(lowering.plan.parts) do
    local name = part.delay and "timers" or part.raises and "raised" or "queue"
    boxes[name] = boxes[name] or new_box(lowering, name)
  end
  return boxes
end

---Code for a version of the behaviour with no queue reads these flags from a saved state.
---@param lowering kit.Lowering
---@param index integer in the plan's events
---@return kit.Statement?
function M.note_sent(lowering, index)
  return lowering.carries and assign(lowering.events[index].sent, true) or nil
end

---Queues an event from outside the behaviour.
---@param lowering kit.Lowering
---@param index integer in the plan's events
---@param field fun(position: integer): kit.Expr?, string? its value and that value's type; by default the field's own
---@return kit.Statement[] statements, kit.Slot taken
function M.post(lowering, index, field)
  local box = assert(lowering.boxes.queue)
  local write = { assign(at(box.entries, box.used, EVENT), M.stored(lowering, index)) }
  for i, kept in ipairs(lowering.plan.events[index].kept) do
    local variable, value, type = lowering.variables[kept.variable], field(kept.field)
    write[i + 1] = mail.put(
      field_at(lowering, box, box.used, index, i),
      assert(value or variable.initial),
      type or variable.type
    )
  end
  return if_room(lowering, box, block(write, M.note_sent(lowering, index))), taken(lowering)
end

---Takes an event from the game. A message that is also received goes to the inbox too, or if either is full,
---to neither.
---@param lowering kit.Lowering
---@param index integer in the plan's events
---@param field fun(position: integer): kit.Expr?
---@return kit.Statement[] statements, kit.Slot taken
function M.from_game(lowering, index, field)
  local post, message = M.post(lowering, index, field), lowering.plan.events[index].message
  for _, wanted in ipairs(message and mail.wanted(lowering) or {}) do
    if wanted == message then
      local inbox, number = mail.box(lowering, "inbox"), mail.number(lowering, wanted)
      local letters, used, letter = inbox.letters, inbox.used, mail.letter(lowering)
      local write =
        { assign(at(letters, used, letter.message), number), assign(at(letters, used, letter.member), 0.0) }
      for i, declared in ipairs(lowering.plan.messages[wanted].fields) do
        local offset = letter.field(lowering.plan.messages[wanted], i)
        write[#write + 1] = mail.put(at(letters, used, offset), assert(field(i)), declared.type)
      end
      post = when(
        op(used, "<", inbox.room),
        { post, when(taken(lowering), mail.push(lowering, "inbox", number, write)) },
        { assign(taken(lowering), false), M.lose(lowering) }
      )
    end
  end
  return post, taken(lowering)
end

---Queues the events whose flags a state with no queue had set.
---@param lowering kit.Lowering
---@return kit.Statement[]
function M.post_flags(lowering)
  local statements = {}
  for index, event in ipairs(lowering.events) do
    statements[index] =
      when(event.sent, { assign(event.sent, false), (M.post(lowering, index, function() end)) })
  end
  return block(statements)
end

---Fails if the box is full.
---@type kit.MailStep
function M.send(lowering, step, success, failure)
  local box = assert(lowering.boxes[step.delay and "timers" or step.raises and "raised" or "queue"])
  local stage = { assign(M.staged(lowering, box, EVENT), M.stored(lowering, step.event)) }
  if step.delay then
    stage[2] = assign(
      M.staged(lowering, box, DUE),
      op(lowering:clock(), "+", op(0.0, "max", lowering:expression(step.delay)))
    )
  end
  for i, arg in ipairs(step.args) do
    stage[#stage + 1] =
      mail.put(M.staged(lowering, box, box.fields + i - 1), lowering:expression(arg), arg.type)
  end
  for offset = box.fields + #step.args, lowering.has_locals and box.size - 1 or 0 do
    stage[#stage + 1] = assign(M.staged(lowering, box, offset), 0.0) -- so that no value has to be passed down
  end
  local noted = box.name == "queue" and M.note_sent(lowering, step.event)
  return block(stage, box.push, when(taken(lowering), block(noted, success), failure))
end

---Removes the event's timers that are not in the batch.
---@type kit.MailStep
function M.cancel(lowering, step, success)
  local box, position = lowering.boxes.timers, lowering:temporary("timer", "integer")
  if not box then
    return block(success)
  end
  local is_it = op(at(box.entries, position, EVENT), "==", M.stored(lowering, step.event))
  local name = "cancel " .. lowering.plan.events[step.event].name
  local cancel = block(
    assign(position, box.batch),
    code.loop(
      op(position, "<", box.used),
      when(is_it, M.remove(lowering, box, position, box.stride), code.add(position, box.stride))
    )
  )
  return block(lowering:one("routine " .. name, code.routine(name, cancel)), success)
end

---Drops every delayed event and every raised one, which belong to the run that has stopped.
---@param lowering kit.Lowering
---@return kit.Statement[]
function M.withdraw(lowering)
  local timers, raised = lowering.boxes.timers, lowering.boxes.raised
  return block(timers and assign(timers.used, 0), raised and assign(raised.used, 0))
end

---Whether a transition waits for an event.
---@param lowering kit.Lowering
---@param edge boceto.Edge
---@return boolean
function M.awaits(lowering, edge)
  return lowering.boxes.queue ~= nil and edge.on[1] ~= nil
end

---Whether a transition is enabled, in a step of its kind.
---@param lowering kit.Lowering
---@param edge boceto.Edge
---@return kit.Expr? test none if it always is
function M.test(lowering, edge)
  if not M.awaits(lowering, edge) then
    return edge.when and lowering:expression(edge.when)
  end
  local events = {}
  for i, index in ipairs(edge.on) do
    events[i] = M.number(lowering, index)
  end
  local named = #events == #lowering.plan.events or code.among(lowering.event, events)
  return all(named, not edge.rest or lowering:expression(edge.rest))
end

---Does something for each entry of the batch: the timers that are due, then the queue.
---@param lowering kit.Lowering
---@param goes_on kit.Operand
---@param before? kit.Statement[] it is loaded
---@param after? kit.Statement[]
---@return kit.Statement[]
function M.walk(lowering, goes_on, before, after)
  local cursor, loops = cursor_of(lowering), {}
  for _, name in ipairs { "timers", "queue" } do
    local box = lowering.boxes[name]
    loops[#loops + 1] = box
      and {
        assign(cursor, 0),
        code.loop(
          all(op(cursor, "<", box.batch), goes_on),
          before,
          box.load,
          after,
          code.add(cursor, box.stride)
        ),
      }
  end
  return block(loops)
end

---Begins a tick: takes the batch, and loads what a tree can see of it.
---@param lowering kit.Lowering
---@return kit.Statement[]
function M.open(lowering)
  local queue, timers, clear, is_read = lowering.boxes.queue, lowering.boxes.timers, {}, false
  for index, flags in ipairs(lowering.events) do
    local event = lowering.plan.events[index]
    is_read = is_read or queue ~= nil and (event.flagged or event.kept[1] ~= nil)
    clear[index] = block(
      (not queue or event.flagged) and assign(flags.now, not queue and flags.sent),
      (not queue or lowering.carries) and assign(flags.sent, false)
    )
  end
  local function is_due(box)
    return all(op(box.batch, "<", box.used), op(at(box.entries, box.batch, DUE), "<=", lowering:clock()))
  end
  return block(
    clear,
    timers and { assign(timers.batch, 0), code.loop(is_due(timers), code.add(timers.batch, timers.stride)) },
    queue and assign(queue.batch, queue.used),
    is_read and code.routine("read events", M.walk(lowering, true))
  )
end

---Ends a tick: drops the batch.
---@param lowering kit.Lowering
---@return kit.Statement[]
function M.close(lowering)
  local statements = {}
  for _, name in ipairs { "timers", "queue" } do
    local box = lowering.boxes[name]
    statements[#statements + 1] = box
      and when(op(box.batch, ">", 0), { M.remove(lowering, box, 0, box.batch), assign(box.batch, 0) })
  end
  return code.routine("drop events", block(statements), "Drops the events that this tick has taken.")
end

---Takes transitions with no event, and raised events, until there are none or it has spun.
---@param lowering kit.Lowering
---@param root boceto.Part
---@param steps kit.Steps
---@param goes_on kit.Operand
---@return kit.Statement[]
local function settle(lowering, root, steps, goes_on)
  local raised, rounds = lowering.boxes.raised, lowering:temporary("rounds", "integer")
  local fired = lowering:temporary("unsettled", "boolean")
  local spun = lowering:one("spun", lowering.slot("spun", false, "Whether a machine could not settle."))
  local source, note, recent = trail.source(lowering), trail.note(lowering)
  local has_left = op(source, "~=", code.nowhere)
  local take = raised
    and when(all(no(fired), op(raised.used, ">", 0)), {
      random.fill(lowering),
      raised.load,
      M.remove(lowering, raised, 0, raised.stride),
      steps.step_event,
      assign(fired, true),
    })
  local drop = raised
    and code.loop(
      op(raised.used, ">", 0),
      assign(raised.used, op(raised.used, "-", raised.stride)),
      M.lose(lowering)
    )
  local body = block(
    assign(rounds, 0),
    assign(recent.count, 0),
    assign(fired, true),
    code.loop(
      all(fired, op(rounds, "<", MOST_ROUNDS), goes_on),
      assign(source, code.nowhere),
      steps.step_none,
      assign(fired, has_left),
      take,
      when(has_left, note),
      code.add(rounds, 1)
    ),
    when(all(fired, op(rounds, "==", MOST_ROUNDS)), { assign(spun, true), trail.keep(lowering, root), drop })
  )
  return lowering:routine("settle", root, body)
end

---What a machine's tick is made of. A step that takes a transition tells kit/lower/trail.lua.
---@class kit.Steps
---@field running kit.Expr
---@field ended kit.Operand whether it is in a final state
---@field start kit.Statement[] enters the initial states
---@field run kit.Statement[] the active leaves' actions
---@field step_none kit.Statement[]
---@field step_event kit.Statement[] for `lowering.event`

---A machine's tick. One that is a node takes no step once it has ended.
---@param lowering kit.Lowering
---@param root boceto.Part
---@param steps kit.Steps
---@return kit.Statement[] tick, kit.Statement[] start unless it is running
function M.drive(lowering, root, steps)
  local goes_on = not root.parent or no(steps.ended)
  steps = setmetatable({
    run = lowering:routine("run", root, steps.run),
    step_none = lowering:routine("step", root, steps.step_none),
    step_event = lowering:routine("react in", root, steps.step_event),
  }, { __index = steps })
  local settled = root.settle and settle(lowering, root, steps, goes_on) or nil
  local start = when(no(steps.running), block(steps.start, settled))
  local events = M.walk(lowering, goes_on, random.fill(lowering), block(steps.step_event, settled))
  events = lowering:routine("take events in", root, events)
  return block(start, steps.run, events, settled or when(goes_on, steps.step_none)), start
end

return M
