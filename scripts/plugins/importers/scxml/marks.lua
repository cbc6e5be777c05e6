-- Reads what our own exports add to a document, since SCXML declares no types, defaults or messages.
local data = require "scxml.data"
local vectors = require "scxml.vectors"

local M = {}

local TRUTHS = { ["true"] = true, ["false"] = false }

---By type, what reads a default. It gives nil for text that is none.
---@type table<string, fun(text: string): boceto.Value|number[]|nil>
local READERS = {
  number = tonumber,
  handle = tonumber,
  symbol = tostring,
  boolean = function(text)
    return TRUTHS[text]
  end,
}
for type in pairs(vectors.LANES) do
  READERS[type] = function(text)
    return vectors.read(type, text)
  end
end

---By tag, what a member is of. Tags come without their prefixes.
---@type table<string, fun(chart: scxml.Chart, element: boceto.Element, name: string): scxml.Slot>
local OWNERS = {
  field = function(chart, element, name)
    return chart.game.messages[name] or chart:event(element, name)
  end,
  parameter = function(chart, _, name)
    return data.slot(chart.game.actions, name)
  end,
  argument = function(chart, _, name)
    return data.slot(chart.game.sensors, name)
  end,
}

---Declares each <bo:message>, <bo:field>, <bo:parameter> and <bo:argument>, and takes it out of the document.
---@param chart scxml.Chart
function M.declare(chart)
  local others = {}
  for _, element in ipairs(chart.root.children) do
    local given, owner = element.attributes, OWNERS[element.tag]
    if given.of and owner then
      local read = READERS[given.type]
      if not (given.name and read) or given.default and read(given.default) == nil then
        chart:fault(
          element,
          "<bo:%s> needs a 'name', and a 'type' that fits its default (mend it, or remove it)",
          element.tag
        )
      end
      local member = data.slot(owner(chart, element, given.of).members, given.name, given.type)
      member.default = given.default and assert(read)(given.default)
    elseif given.name and element.tag == "message" then
      data.slot(chart.game.mail, given.name)
    else
      others[#others + 1] = element
    end
  end
  chart.root.children = others
end

return M
