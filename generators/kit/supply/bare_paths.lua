-- Supplies `active`, `leaf` and `trail` to a language that has no lists: each fills its caller's array of names.
local code = require "kit.code"
local innermost = require "kit.lower.innermost"
local paths = require "kit.supply.paths"

---@type kit.Supply
local M = { name = "paths", needs = { "local" }, is_wanted = paths.is_wanted }

local assign, when, op, convert, element = code.assign, code.when, code.op, code.convert, code.element
local NAMES, CAPACITY = code.parameter("names", "texts"), code.parameter("capacity", "integer")
local COUNTED = " Returns how many there are, which may be more than the `capacity` of `names`."

---@param labels kit.Table
---@param parents kit.Table
---@return kit.Function
local function path_routine(labels, parents)
  local place, at = code.parameter("place", "place"), code.variable("at", "integer")
  local depth, i = code.variable("depth", "integer"), code.variable("i", "integer")
  local function outwards(...)
    return code.loop(op(at, "~=", 0), code.block(...), assign(at, element(parents, at)))
  end
  local body = code.block(
    code.let(depth, 0),
    code.let(at, convert(place, "integer")),
    outwards(code.add(depth, 1)),
    code.let(i, depth),
    assign(at, convert(place, "integer")),
    outwards(
      assign(i, op(i, "-", 1)),
      when(op(i, "<", CAPACITY), assign(element(NAMES, i), element(labels, at)))
    )
  )
  return { name = "path to", parameters = { place, NAMES, CAPACITY }, body = body, returns = depth }
end

function M.lower(lowering, program)
  local labels, parents = paths.tables(lowering)
  local entries, path, nth = program.entries, path_routine(labels, parents), code.parameter("nth", "integer")
  local position, first = paths.take_innermost(entries)
  local function give(place)
    return code.result(code.invoke(path, place, NAMES, CAPACITY))
  end
  local finder = innermost.entry(lowering)
  table.insert(entries, position, {
    name = "active",
    description = "Gives the active states, or the path to the first running leaf, outermost first."
      .. COUNTED,
    parameters = { NAMES, CAPACITY },
    body = { give(finder and code.invoke(finder, 0.0) or first) },
  })
  table.insert(entries, position + 1, {
    name = "leaf",
    description = "The same for the nth of all the active leaves, from 0, in the order written. Returns 0 past the last.",
    parameters = { nth, NAMES, CAPACITY },
    body = finder and { give(code.invoke(finder, convert(nth, "number"))) }
      or when(op(nth, "==", 0), give(first), code.result(0)),
  })
  local trail, i = lowering.trail, code.variable("i", "integer")
  if trail then
    local name = element(labels, convert(element(trail.sources, i), "integer"))
    entries[#entries + 1] = {
      name = "trail",
      description = paths.TRAIL .. COUNTED,
      parameters = { NAMES, CAPACITY },
      body = { code.count(i, 0, trail.count, when(op(i, "<", CAPACITY), assign(element(NAMES, i), name))) },
      returns = trail.count,
    }
  end
end

return M
