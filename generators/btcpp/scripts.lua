-- Respells the scripts of a remembered element. A statement that was not edited keeps its text.
local fitting = require "btcpp.fitting"
local words = require "btcpp.words"

local M = {}

---Some of a script: its text, or else the node that the ordinary export has to spell.
---@alias btcpp.Piece { text: string?, node: table? }

---@class btcpp.Scripts
---@field shown string[] the variables that the kept text names
---@field nodes table[] those that were edited or added
---@field package pieces table<string, btcpp.Piece[]> by attribute, for each that has changed
local Scripts = {}

---@param template table
---@param node table
---@param attribute string
---@param text string
---@param entries btcpp.Entries
---@return string? text with the names that the node has, unless it differs in more
---@return string[]? shown
local function respelt(template, node, attribute, text, entries)
  local fit, element = fitting.exact(template, node), { tag = "", attributes = { [attribute] = text } }
  local shown = fit and fit:respell(element, "", entries)
  return shown and element.attributes[attribute], shown
end

---@param attribute string
---@param code string
---@param script btcpp.Script
---@param entries btcpp.Entries
---@return boolean is_sound
function Scripts:add(attribute, code, script, entries)
  local texts, pieces, taken = words.statements(code), {}, {}
  if #texts ~= #script.templates then
    return false
  end
  local is_same = #texts == #script.nodes
  for _, may_rename in ipairs { false, true } do
    for i, node in ipairs(script.nodes) do
      for offset = 0, #texts - 1 do
        local k = (i + offset - 1) % #texts + 1
        if not (pieces[i] or taken[k]) then
          local text, shown = respelt(script.templates[k], node, attribute, texts[k], entries)
          if shown and (may_rename or text == texts[k]) then
            pieces[i], taken[k], is_same = { text = text }, true, is_same and k == i and text == texts[k]
            table.move(shown, 1, #shown, #self.shown + 1, self.shown)
          end
        end
      end
    end
  end
  for i, node in ipairs(script.nodes) do
    if not pieces[i] then
      if node.kind ~= "set" and node.kind ~= "condition" then
        return false
      end
      pieces[i], is_same = { node = node }, false
      table.insert(self.nodes, node)
    end
  end
  self.pieces[attribute] = not is_same and pieces or nil
  return true
end

---Gives an element its changed scripts.
---@param element kit.Element
---@param written kit.Element[] ends with what each of `nodes` became, which this removes
function Scripts:write(element, written)
  local codes = {}
  for i = #self.nodes, 1, -1 do
    codes[self.nodes[i]] = table.remove(written).attributes.code
  end
  for attribute, pieces in pairs(self.pieces) do
    local texts = {}
    for i, piece in ipairs(pieces) do
      texts[i] = piece.text or codes[piece.node]
    end
    element.attributes[attribute] = texts[1] and table.concat(texts, "; ")
  end
end

---@param fit btcpp.Fit
---@param element kit.Element
---@param entries btcpp.Entries
---@return btcpp.Scripts? scripts nil if a node is more than a script can say
function M.new(fit, element, entries)
  local self = setmetatable({ shown = {}, nodes = {}, pieces = {} }, { __index = Scripts })
  for _, script in ipairs(fit.scripts) do
    if not self:add(script.attribute, element.attributes[script.attribute] or "", script, entries) then
      return nil
    end
  end
  return self
end

return M
