-- Reads the numbers in which a game tells an agent's state. It refuses through `failure.stop`.
local atlases = require "boceto.run.atlas"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local saved_form = require "boceto.live.forms_saved"
local traces = require "boceto.run.trace"

local M = { RUNTIME = 1, GENERATED = 2 }

local VALUE, ADDRESS, AT_MOST, AND, OR = 1, 2, 17, 19, 20 -- of a postfix test

---How one form differs from another. Generated code's knows no address until it has converted once.
---@class boceto.FormReader
---@field convert fun(numbers: number[]): number[]? to the runtime's
---@field address fun(what: "variable"|"constant", index: integer): integer?
---@field ranges fun(part: boceto.Part): number[][]? each an address and two bounds; it is active if any holds

---@class boceto.Form
---@field put fun(numbers: number[]) sets the player's agent and constants; the first number has address 0
---@field address fun(what: "variable"|"constant", index: integer): integer? by its position in the plan
---@field active fun(part: boceto.Part): number[]? a postfix test

---@param atlas boceto.Atlas
---@return boceto.FormReader
local function runtime_form(atlas)
  local layout = atlas.layout
  return {
    convert = function(numbers)
      return numbers
    end,
    address = function(what, index)
      return what == "variable" and layout.variables[index] or layout.size + index - 1
    end,
    ranges = function(part)
      local at = layout.parts[part.number]
      return { at.cell and { at.cell, at.first, at.last } }
    end,
  }
end

---@param repo boceto.Repository
---@param player boceto.Player
---@param form integer
---@return boceto.Form
function M.of(repo, player, form)
  local tracer = player.tracer
  local atlas = atlases.of(traces.role(tracer))
  if form ~= M.RUNTIME and form ~= M.GENERATED then
    failure.stopf("invalid", "the game's numbers have the unknown form %s (update Boceto)", form)
  end
  local reader = form == M.RUNTIME and runtime_form(atlas)
    or saved_form(repo, atlas, traces.role(tracer).plan)
  local misfit = ("the game's numbers are no state of '%s' (build the game again)"):format(atlas.plan.name)

  local function put(given)
    local numbers = reader.convert(given) or {}
    local fits = #numbers == atlas.layout.size + #atlas.plan.constants
    local snapshot =
      failure.check(fits and core.inspect.snapshot(atlas.program, numbers) or nil, misfit, "damaged")
    local constants = {}
    for _, constant in ipairs(atlas.constants) do
      constants[constant.name] = atlases.value(constant, numbers, 1)
    end
    traces.adopt(tracer, snapshot, constants)
  end

  local function active(part)
    local ranges, test = reader.ranges(part), { VALUE, 0 }
    for _, range in ipairs(ranges or {}) do
      local address, low, high = table.unpack(range)
      local within =
        { VALUE, low, ADDRESS, address, AT_MOST, ADDRESS, address, VALUE, high, AT_MOST, AND, OR }
      table.move(within, 1, #within, #test + 1, test)
    end
    return ranges and test
  end
  return { put = put, address = reader.address, active = active }
end

return M
