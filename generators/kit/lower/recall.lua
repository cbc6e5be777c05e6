-- The routines that read the numbers of lower/numbering.lua. Those may be damaged, so `intact` is asked first,
-- and the others check each index.
local code = require "kit.code"
local numbering = require "kit.lower.numbering"

local block, assign, when, op, all = code.block, code.assign, code.when, code.op, code.all
local let, result, element, convert, invoke = code.let, code.result, code.element, code.convert, code.invoke

local SAVED = code.parameter("saved", "array")
local LIMIT = 2.0 ^ 31
local FACTOR = code.named("checksum factor", numbering.FACTOR + 0.0)
local MODULUS = code.named("checksum modulus", numbering.MODULUS + 0.0)

---@class kit.Readers
---@field whole kit.Function
---@field intact kit.Function
---@field recall kit.Function
---@field moved kit.Function
---@field first_within kit.Function
---@field status kit.Function
---@field fact kit.Function
---@field layout kit.Table

---@param name string
---@param description string
---@param parameters kit.Slot[]
---@param ... any its body, as for `code.block`
---@return kit.Function
local function routine(name, description, parameters, ...)
  return { name = name, description = description, parameters = parameters, body = block(...), pure = true }
end

---@param is_unsigned? boolean
---@return kit.Function
local function whole(is_unsigned)
  local number = code.parameter("number", "number")
  local lower = is_unsigned and op(number, ">=", 0.0) or op(number, ">", -LIMIT)
  local fits = all(lower, op(number, "<", LIMIT), op({ op = "floor", number }, "==", number))
  local none = is_unsigned and 1 << 30 or -1
  local description = ("A saved number as an integer, or %d if it is none."):format(none)
  return routine(
    "whole",
    description,
    { number },
    when(fits, result(convert(number, "integer")), result(none))
  )
end

---@param to_integer kit.Function
---@return kit.Function
local function status(to_integer)
  local number, value = code.parameter("number", "number"), code.variable("value", "integer")
  local fits = all(op(value, ">", 0), op(value, "<=", code.status.skipped.value))
  return routine(
    "as status",
    "A saved number as a status.",
    { number },
    let(value, invoke(to_integer, number)),
    when(fits, result(convert(value, "status")), result(code.none))
  )
end

---@return kit.Function
local function number_at()
  local index = code.parameter("index", "number")
  return routine(
    "number at",
    "A saved number, or 0 if there is none there.",
    { SAVED, index },
    when(
      all(op(index, ">=", 0.0), op(index, "<", element(SAVED, numbering.SIZE))),
      result(element(SAVED, convert(index, "integer"))),
      result(0.0)
    )
  )
end

---@param to_integer kit.Function
---@return kit.Function
local function intact(to_integer)
  local size, count = code.parameter("size", "integer"), code.variable("count", "integer")
  local sum, i = code.variable("checksum", "number"), code.variable("i", "integer")
  local first = invoke(to_integer, element(SAVED, numbering.FIRST_FACT))
  local step = op(op(sum, "*", FACTOR), "+", element(SAVED, op(i, "+", 1)))
  local is_ordered = op(element(SAVED, numbering.FIRST_FACT), "<=", element(SAVED, numbering.PAIRS))
  local is_sized = op(element(SAVED, numbering.SIZE), "==", convert(size, "number"))
  return routine(
    "is intact",
    "Whether numbers are as many as were saved, and have the keys that were.",
    { SAVED, size },
    when(code.any(op(size, "<", numbering.HEADER), code.no(is_sized)), result(false), {
      let(count, invoke(to_integer, op(2.0, "*", element(SAVED, numbering.PAIRS)))),
      when(code.any(op(count, "<", numbering.HEADER), op(count, ">", size)), result(false), {
        let(sum, 0.0),
        code.count(i, 0, op(count, "-", 1), assign(sum, op(step, "%", MODULUS))),
        result(all(op(sum, "==", element(SAVED, numbering.STAMP)), op(first, ">", 0), is_ordered)),
      }),
    })
  )
end

---@param pair kit.Expr
---@param half? 1 for its second number
---@return kit.Expr
local function in_pair(pair, half)
  local index = op(2.0, "*", pair)
  return half and op(index, "+", 1.0) or index
end

---@param at kit.Function
---@return kit.Function
local function recall(at)
  local key, index = code.parameter("key", "number"), code.parameter("index", "number")
  local otherwise, value = code.parameter("otherwise", "number"), code.variable("value", "number")
  local low, high = code.variable("low", "number"), code.variable("high", "number")
  local middle, address = code.variable("middle", "number"), code.variable("address", "number")
  local count, found = element(SAVED, numbering.PAIRS), code.variable("found", "boolean")
  return routine(
    "recall",
    "What was saved under a key. Of several values, it is the first that is not 0.",
    { SAVED, key, index, otherwise },
    let(low, element(SAVED, numbering.FIRST_FACT)),
    let(high, count),
    code.loop(
      op(low, "<", high),
      let(middle, { op = "floor", op(op(low, "+", high), "/", 2.0) }),
      when(
        op(invoke(at, SAVED, in_pair(middle)), "<", key),
        assign(low, op(middle, "+", 1.0)),
        assign(high, middle)
      )
    ),
    let(value, otherwise),
    let(found, false),
    code.loop(
      all(code.no(found), op(low, "<", count), op(invoke(at, SAVED, in_pair(low)), "==", key)),
      let(address, invoke(at, SAVED, in_pair(low, 1))),
      when(
        op(address, ">", 0.0),
        assign(value, invoke(at, SAVED, op(address, "+", index))),
        assign(value, op(0.0, "-", address))
      ),
      assign(found, op(value, "~=", 0.0)),
      code.add(low, 1.0)
    ),
    result(value)
  )
end

---@param to_integer kit.Function
---@param layout kit.Table
---@param places integer how many there are here
---@return kit.Function
local function moved(to_integer, layout, places)
  local given, old = code.parameter("place", "number"), code.variable("old", "integer")
  local found, other = code.variable("found", "integer"), code.variable("other", "integer")
  local parent = code.variable("parent", "integer")
  local function of(numbers, place, half)
    return element(numbers, op(op(2, "*", place), "+", 2 + half))
  end
  local function is_it(place)
    return op(of(layout, place, 0), "==", of(SAVED, old, 0))
  end
  local is_known = op(op(convert(old, "number"), "+", 1.0), "<", element(SAVED, numbering.FIRST_FACT))
  return routine(
    "moved",
    "The place here of one that was saved, or else of the nearest around it.",
    { SAVED, given },
    let(old, invoke(to_integer, given)),
    let(found, 0),
    code.loop(
      all(op(found, "==", 0), op(old, ">", 0), is_known),
      when(
        all(op(old, "<=", places), is_it(old)),
        assign(found, old),
        code.count(other, 1, places + 1, when(is_it(other), assign(found, other)))
      ),
      let(parent, invoke(to_integer, of(SAVED, old, 1))),
      when(op(parent, ">=", old), assign(parent, 0)),
      assign(old, parent)
    ),
    result(convert(found, "place"))
  )
end

---@param fact kit.Function
---@param to_integer kit.Function
---@param to_place kit.Function
---@return kit.Function
local function first_within(fact, to_integer, to_place)
  local key, first, last =
    code.parameter("key", "number"), code.parameter("first", "place"), code.parameter("last", "place")
  local count, i = code.variable("count", "integer"), code.variable("i", "integer")
  local found, place = code.variable("found", "place"), code.variable("place", "place")
  local order = convert(place, "integer")
  return routine(
    "first within",
    "The first of a saved list of places that is now between two.",
    { SAVED, key, first, last },
    let(count, invoke(to_integer, invoke(fact, SAVED, key))),
    let(found, code.nowhere),
    code.count(
      i,
      0,
      count,
      let(
        place,
        invoke(to_place, SAVED, invoke(fact, SAVED, op(op(key, "+", 1.0), "+", convert(i, "number"))))
      ),
      when(
        all(
          op(found, "==", code.nowhere),
          op(order, ">=", convert(first, "integer")),
          op(order, "<=", convert(last, "integer"))
        ),
        assign(found, place)
      )
    ),
    result(found)
  )
end

---@param layout kit.Table the pairs that this program saves
---@param places integer how many it has
---@param is_unsigned? boolean the language's integers cannot be negative
---@return kit.Readers
return function(layout, places, is_unsigned)
  local to_integer, general, key = whole(is_unsigned), recall(number_at()), code.parameter("key", "number")
  local to_place = moved(to_integer, layout, places)
  local usual = result(invoke(general, SAVED, key, 0.0, 0.0))
  local fact = routine("fact", "What was saved under a key, or 0.", { SAVED, key }, usual)
  return {
    layout = layout,
    whole = to_integer,
    status = status(to_integer),
    intact = intact(to_integer),
    recall = general,
    fact = fact,
    moved = to_place,
    first_within = first_within(fact, to_integer, to_place),
  }
end
