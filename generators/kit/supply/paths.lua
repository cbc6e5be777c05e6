-- Supplies `active`, `leaves` and `trail`, which give the designer's names for places.
local code = require "kit.code"
local innermost = require "kit.lower.innermost"
local titles = require "kit.lower.titles"

---@class kit.PathSupply: kit.Supply
local M = { name = "paths", needs = { "local", "new_list", "append", "prepend", "length" } }

local block, assign, when, op, convert = code.block, code.assign, code.when, code.op, code.convert

M.TRAIL = "If the last tick could not settle, the states that it left last, oldest first."

---A world works with the numbers of places.
function M.is_wanted(job)
  return not job.tally
end

---@param list kit.Slot
---@return kit.Statement
local function empty(list)
  return code.let(
    list,
    code.primitive("new_list", list.type, code.type_name(list.type), code.given(list.type))
  )
end

---@param pattern "append"|"prepend"
---@param list kit.Slot
---@param item kit.Expr
---@return kit.Statement
local function add(pattern, list, item)
  local expr = code.primitive(pattern, nil, list, item, code.given(list.type))
  expr.writes = true
  return code.perform(expr)
end

---@param lowering kit.Lowering
---@return kit.Table labels, kit.Table parents
function M.tables(lowering)
  local names, numbers = { "" }, { 0 }
  for i, place in ipairs(lowering.places) do
    names[i + 1], numbers[i + 1] = place.name, place.parent.value
  end
  local labels, parents = code.table("names", "text", names), code.table("parents", "integer", numbers)
  labels.description = "The name of each state and node, by its number."
  parents.description = "The number of the one around each."
  return labels, parents
end

---Takes the entry `innermost` out of the list.
---@param entries kit.Function[]
---@return integer position where it was
---@return kit.Expr place what it gave
function M.take_innermost(entries)
  local position = 1
  while entries[position].name ~= "innermost" do
    position = position + 1
  end
  local locate = table.remove(entries, position)
  locate.public = nil
  return position, locate.body[1] and code.invoke(locate) or assert(locate.returns)
end

---@param labels kit.Table
---@param parents kit.Table
---@return kit.Function
local function path_routine(labels, parents)
  local place, at, path =
    code.parameter("place", "place"), code.variable("at", "integer"), code.variable("path", "texts")
  return {
    name = "path to",
    parameters = { place },
    body = block(
      empty(path),
      code.let(at, convert(place, "integer")),
      code.loop(
        op(at, "~=", 0),
        add("prepend", path, code.element(labels, at)),
        assign(at, code.element(parents, at))
      )
    ),
    returns = path,
  }
end

---Lists each leaf's path as the walk comes to it.
---@param lowering kit.Lowering
---@param path kit.Function
---@param paths kit.Slot
---@return kit.Statement[]? walk
local function listing(lowering, path, paths)
  local so_far = code.parameter("paths", "paths")
  local count = code.primitive("length", "integer", so_far, code.given "paths")
  local visitor = {}
  function visitor.leaf(locate)
    return block(locate, add("append", so_far, code.invoke(path, lowering.found)))
  end
  function visitor.fork(children, itself)
    local before = code.variable("before", "integer")
    return block(code.let(before, count), children, when(op(count, "==", before), itself))
  end
  function visitor.routine(part, body)
    local fn = { verb = "list leaves of", part = part, parameters = { so_far }, body = body }
    fn.name = titles.phrase(fn, lowering:title(part))
    return { code.call(fn) }
  end
  local walk = innermost.walk(lowering, visitor)
  local whole = walk and { name = "list leaves", parameters = { so_far }, body = walk }
  return whole and { code.perform(code.invoke(whole, paths)) }
end

---@param trail kit.Trail
---@param labels kit.Table
---@return kit.Function
local function trail_entry(trail, labels)
  local names, i = code.variable("names", "texts"), code.variable("i", "integer")
  local name = code.element(labels, convert(code.element(trail.sources, i), "integer"))
  return {
    name = "trail",
    description = M.TRAIL,
    body = block(empty(names), code.count(i, 0, trail.count, add("append", names, name))),
    returns = names,
  }
end

function M.lower(lowering, program)
  local labels, parents = M.tables(lowering)
  local entries, path = program.entries, path_routine(labels, parents)
  local position, found = M.take_innermost(entries)
  local place, paths = code.variable("place", "place"), code.variable("paths", "paths")
  local only = {
    code.let(place, found),
    when(op(place, "~=", code.nowhere), add("append", paths, code.invoke(path, place))),
  }
  table.insert(entries, position, {
    name = "active",
    description = "The active states, or the path to the first running leaf, outermost first.",
    body = {},
    returns = code.invoke(path, found),
  })
  table.insert(entries, position + 1, {
    name = "leaves",
    description = "The path to each active state and running leaf with none inside it, in the order written.",
    body = block(empty(paths), listing(lowering, path, paths) or only),
    returns = paths,
  })
  entries[#entries + 1] = lowering.trail and trail_entry(lowering.trail, labels)
end

return M
