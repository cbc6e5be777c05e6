-- Takes out of one of our own exports what only stands for ticks, so that the machine has real ones again.
local M = {}

---A datum for the clock, or for a state's time of entry or the result of its actions.
---@class scxml.Gauge
---@field kind "now"|"dt"|"since"|"result"
---@field state? string

---@param element boceto.Element a <transition>
local function restore_transition(element)
  local attributes = element.attributes --[[@as table<string, string?>]]
  local cond, outer = attributes.cond, attributes["bo:outer"]
  if cond and outer and (cond .. " && "):sub(1, #outer + 4) == outer .. " && " then
    attributes.cond = cond ~= outer and cond:sub(#outer + 5) or nil
  end
  if attributes.event == "tick.step" then
    attributes.event = nil
  elseif attributes.event == "tick.run" and not (attributes.cond or attributes.target) then
    element.tag = "ontick"
  end
end

---@param holder boceto.Element
---@param gauges table<string, scxml.Gauge>
local function restore(holder, gauges)
  local kept = {}
  for _, child in ipairs(holder.children) do
    local tag, attributes = child.tag, child.attributes
    if tag == "data" and attributes.id and attributes["bo:gauge"] then
      gauges[attributes.id] = { kind = attributes["bo:gauge"], state = attributes["bo:state"] }
    elseif
      not (
        tag == "assign" and gauges[attributes.location] or tag == "param" and attributes.name == "bo:result"
      )
    then
      kept[#kept + 1] = child
      restore(child, gauges)
    end
    if tag == "transition" then
      restore_transition(child)
    end
  end
  holder.children = kept
end

---A state's actions become an <ontick>.
---@param root boceto.Element
---@return table<string, scxml.Gauge>? gauges by their ids; none unless the document is one of our own
function M.restore(root)
  local gauges = root.attributes["bo:precedence"] and {}
  if gauges then
    restore(root, gauges)
  end
  return gauges
end

return M
