-- Lowers the check of a state that Boceto 1.0 saved. Such a state names nothing, so all that can be
-- asked is whether each place in it, and the use of each mailbox, is one that this program could have.
local code = require "kit.code"
local queue = require "kit.lower.queue"

local op = code.op

---@param lowering kit.Lowering
---@param holder boceto.Part
---@param inner boolean the leaves at any depth, and not the children
---@param found integer[] takes their places, which rise
---@return integer[] found
local function places_in(lowering, holder, inner, found)
  for _, child in ipairs(holder.children) do
    if inner and child.initial then
      places_in(lowering, child, inner, found)
    else
      found[#found + 1] = lowering.place[child].value
    end
  end
  return found
end

---@param lowering kit.Lowering
---@param strand kit.Strand
---@return integer[] places those that its slot may hold between ticks, which rise
local function places_of(lowering, strand)
  local found = { 0 }
  for _, list in ipairs { strand.leaves, strand.holders } do
    for _, state in ipairs(list) do
      found[#found + 1] = (state.regions or not state.children[1]) and lowering.place[state].value or nil
    end
  end
  table.sort(found)
  return found
end

---That version counted the results of a parallel node's children, and did not say whose each was.
---@param lowering kit.Lowering
---@param parallel boceto.Part
---@return kit.Statement[]
local function share_results(lowering, parallel)
  local counts, left = lowering.kept[parallel], lowering:temporary("results left", "integer")
  local statements = { code.assign(left, counts.successes) }
  for i, child in ipairs(parallel.children) do
    local done, result = lowering.kept[child].done, lowering.kept[child].result
    local function note(status)
      return code.assign(result, code.status[status])
    end
    statements[i + 1] = code.when(code.all(done, op(result, "==", code.none)), {
      code.when(
        op(left, ">", 0),
        note "success",
        code.when(op(op(left, "+", counts.failures), ">", 0), note "failure", note "skipped")
      ),
      code.assign(left, op(left, "-", 1)),
    })
  end
  return statements
end

---@param lowering kit.Lowering
---@param slots kit.Slot[] those that the program has
---@return kit.Function
return function(lowering, slots)
  local allowed, body, refuse = {}, { lowering:give "success" }, lowering:give "failure"
  for _, place in ipairs(lowering.places) do
    local part = assert(place.part)
    local kept, machine = lowering.kept[part] or {}, lowering.machines[part]
    if kept.child or kept.history then
      allowed[kept.child or kept.history] = places_in(lowering, part, false, { 0 })
    end
    if part.kind == "parallel" and part.mode ~= "reactive" then
      body[#body + 1] = share_results(lowering, part)
    end
    for _, strand in ipairs(machine and machine.chart and machine.chart.strands or {}) do
      allowed[strand.state] = places_of(lowering, strand)
    end
    if machine and not machine.chart then
      allowed[machine.state] = places_in(lowering, part, true, { 0 })
    end
  end
  for _, name in ipairs { "inbox", "outbox" } do
    local box = lowering.shared[name]
    if box then
      allowed[box.used] = { 0, box.letters.size, any = true }
    end
  end
  for _, box in pairs(lowering.boxes) do
    allowed[box.used] = { 0, box.entries.size, any = true }
  end
  for _, slot in ipairs(slots) do
    local values = allowed[slot]
    if values then
      body[#body + 1] = code.when(code.any(op(slot, "<", 0), op(slot, ">", values[#values])), refuse)
      for i = 2, values.any and 0 or #values do
        local gap =
          code.all(values[i] > values[i - 1] + 1, op(slot, ">", values[i - 1]), op(slot, "<", values[i]))
        body[#body + 1] = code.when(gap, refuse)
      end
    end
  end
  for _, slot in ipairs(lowering.settings) do
    body[#body + 1] = code.assign(slot, slot.initial)
  end
  local box = lowering.boxes.queue
  body[#body + 1] = box and code.when(op(box.used, "==", 0), queue.post_flags(lowering))
  return {
    name = "check fit",
    description = "Whether a state that Boceto 1.0 saved could be this behaviour's. It is also completed.",
    body = code.block(body),
  }
end
