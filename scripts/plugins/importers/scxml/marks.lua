-- Reads what our own exports add to a document, since ECMAScript has no handles and its events no defaults.
local data = require "scxml.data"

local M = {}

local TRUTHS = { ["true"] = true, ["false"] = false }

---By type, what reads a default. It gives nil for text that is none.
---@type table<string, fun(text: string): boceto.Value?>
local READERS = {
  number = tonumber,
  handle = tonumber,
  symbol = tostring,
  boolean = function(text)
    return TRUTHS[text]
  end,
}

---Declares each <bo:field> and <bo:parameter>, and takes it out of the document.
---@param chart scxml.Chart
function M.declare(chart)
  local game, others = chart.game, {}
  for _, element in ipairs(chart.root.children) do
    local given, is_field = element.attributes, element.tag == "field"
    if given.of and (is_field or element.tag == "parameter") then -- tags come without their prefixes
      local read = READERS[given.type]
      if not (given.name and read) or given.default and read(given.default) == nil then
        chart:fault(
          element,
          "<bo:%s> needs a 'name', and a 'type' that fits its default (mend it, or remove it)",
          element.tag
        )
      elseif not (is_field and game.messages[given.of]) then
        local owner = is_field and chart:event(element, given.of) or data.slot(game.actions, given.of)
        data.slot(owner.members, given.name, given.type).default = given.default and read(given.default)
      end
    else
      others[#others + 1] = element
    end
  end
  chart.root.children = others
end

return M
