-- Lowers the check that each place in a saved state, and the use of each box, is one that this program could have.
-- That is all that can be asked of a state that Boceto 1.0 saved, since it names nothing. Such a state is also completed.
local code = require "kit.code"
local queue = require "kit.lower.queue"

local M = {}

local op = code.op

local AT_ONCE = 6 -- tests in one condition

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
---@return table<kit.Slot, { [integer]: integer, any: boolean? }> allowed rising; with `any`, also those between
local function allowed_in(lowering)
  local allowed = {}
  for _, place in ipairs(lowering.places) do
    local part = assert(place.part)
    local kept, machine = lowering.kept[part] or {}, lowering.machines[part]
    if kept.child or kept.history then
      allowed[kept.child or kept.history] = places_in(lowering, part, false, { 0 })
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
  return allowed
end

---@param lowering kit.Lowering
---@param slots kit.Slot[] those that the program has
---@param read fun(slot: kit.Slot): kit.Expr gives what was saved of one, as an integer
---@param refuse kit.Statement
---@return kit.Statement[]
function M.check(lowering, slots, read, refuse)
  local allowed, body, value = allowed_in(lowering), {}, lowering:temporary("saved value", "integer")
  for _, slot in ipairs(slots) do
    local values = allowed[slot]
    if values then
      body[#body + 1] = code.assign(value, read(slot))
      local above = op(value, ">", values[#values])
      local faults = lowering.syntax.unsigned and { above } or { op(value, "<", 0), above }
      for i = 2, values.any and 0 or #values do
        local before, after = values[i - 1], values[i]
        local between = code.all(op(value, ">", before), op(value, "<", after))
        local gap = after == before + 2 and op(value, "==", before + 1) or between
        faults[#faults + 1] = after > before + 1 and gap or nil
      end
      for i = 1, #faults, AT_ONCE do
        body[#body + 1] =
          code.when(code.any(table.unpack(faults, i, math.min(i + AT_ONCE - 1, #faults))), refuse)
      end
    end
  end
  return code.block(body)
end

---Gives the slots what Boceto 1.0 did not save, or saved in another form.
---@param lowering kit.Lowering
---@param take fun(slot: kit.Slot): kit.Statement? gives a slot its saved value, which it may have lost
---@return kit.Statement[]
function M.complete(lowering, take)
  local body, box = {}, lowering.boxes.queue
  for _, place in ipairs(lowering.places) do
    local part = assert(place.part)
    if part.kind == "parallel" and part.mode ~= "reactive" then
      local counts = lowering.kept[part]
      for _, name in ipairs({ "successes", "failures", "skips" }) do
        body[#body + 1] = counts[name] and take(counts[name])
      end
      for _, child in ipairs(part.children) do
        body[#body + 1] = take(lowering.kept[child].done)
      end
      body[#body + 1] = share_results(lowering, part)
    end
  end
  return code.block(body, box and code.when(op(box.used, "==", 0), queue.post_flags(lowering)))
end

return M
