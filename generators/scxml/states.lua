-- Writes states.
local gauges = require "scxml.gauges"
local script = require "scxml.script"
local steps = require "scxml.steps"
local transitions = require "scxml.transitions"

local M = {}

---Whether a state can be a <final>. Inside another, that raises events which the machine must not hear.
---At the top, it is left as soon as it is entered.
---@param chart scxml.Export
---@param state boceto.Part
---@return boolean
local function is_final(chart, state)
  local parent = assert(state.parent)
  local would_differ = parent.parent and chart.hears_done or not parent.parent and state.exit[1]
  return state.final ~= nil
    and not (would_differ or parent.regions or state.children[1] or state.edges[1] or state.actions[1])
end

local add_level

---@param chart scxml.Export
---@param state boceto.Part
---@return kit.Element
local function state_element(chart, state)
  local element = { attributes = { id = chart.id(state) }, comment = state.description }
  if state.tree then
    script.cannot(
      state,
      state.tree.kind == "machine" and "a machine with other options" or "a tree in a state"
    )
  elseif state.marker then
    element.tag, element.attributes.type = "history", state.marker
  else
    element.tag = state.regions and "parallel" or is_final(chart, state) and "final" or "state"
  end
  local entry = steps.add(chart, { tag = "onentry" }, state.entry)
  local exit = steps.add(chart, { tag = "onexit" }, state.exit)
  local run = steps.add(chart, { tag = "transition", attributes = { event = "tick.run" } }, state.actions)
  for _, edge in ipairs(state.edges) do
    element[#element + 1] = transitions.element(chart, state, edge)
  end
  add_level(chart, state, element)
  gauges.keep(chart, state, entry, run)
  for _, content in ipairs { run, exit, entry } do
    if content[1] then
      table.insert(element, 1, content)
    end
  end
  return element
end

---Says how a level that has no regions is entered. One with `history` is entered through a <history>.
---@param chart scxml.Export
---@param holder boceto.Part
---@param element kit.Element
local function add_initial(chart, holder, element)
  local initial = assert(holder.initial)
  local first = initial.marker == "initial" and transitions.element(chart, initial, initial.edges[1])
    or { tag = "transition", attributes = { target = chart.id(initial) } }
  local attributes = assert(element.attributes)
  if holder.history and holder.parent then
    attributes.initial = chart.id { name = holder.name .. "_history" }
    element[#element + 1] =
      { tag = "history", attributes = { id = attributes.initial, type = holder.history }, first }
  elseif first[1] then
    element[#element + 1] = { tag = "initial", first }
  else
    attributes.initial = assert(first.attributes).target
  end
end

---@param chart scxml.Export
---@param holder boceto.Part
---@param element kit.Element
function add_level(chart, holder, element)
  if holder.history and (holder.regions or holder.initial and holder.initial.marker) then
    script.cannot(holder, "history beside regions or an initial marker", "use a marker that remembers")
  elseif holder.initial then
    add_initial(chart, holder, element)
  end
  for _, child in ipairs(holder.children) do
    element[#element + 1] = child.marker ~= "initial" and state_element(chart, child) or nil
  end
end

---Adds the machine's states to its <scxml>, inside one more state if they need what only that can hold.
---@param chart scxml.Export
---@param document kit.Element
function M.fill(chart, document)
  local root = chart.plan.root
  local needs_state = root.regions
  for _, child in ipairs(root.children) do
    needs_state = needs_state
      or child.marker and (child.marker ~= "initial" or child.edges[1].actions[1] ~= nil)
  end
  local holder = document
  if needs_state then
    holder = { tag = root.regions and "parallel" or "state", attributes = { id = chart.id(root) } }
    document[#document + 1] = holder
  end
  add_level(chart, root, holder)
end

return M
