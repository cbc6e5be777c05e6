-- Writes XML.
local M = {}

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

---@param text string
---@return string
function M.escape(text)
  return (
    text:gsub('[&<>"%c]', function(character)
      return ENTITIES[character] or character:find "[\t\n\r]" and ("&#%d;"):format(character:byte()) or " "
    end)
  )
end

---An XML element. Its list part holds its children.
---@class kit.Element
---@field [integer] kit.Element
---@field tag string
---@field attributes? table<string, string?>
---@field text? string
---@field comment? string written above it

local FIRST = { ID = "1", id = "1", name = "2" }

---@param out string[]
---@param element kit.Element
---@param indent string
local function add_element(out, element, indent)
  local keys, open = {}, indent .. "<" .. element.tag
  for key in pairs(element.attributes or {}) do
    keys[#keys + 1] = key
  end
  local function rank(key)
    return (FIRST[key] or key:find "^_" and "4" or "3") .. key
  end
  table.sort(keys, function(a, b)
    return rank(a) < rank(b)
  end)
  for _, key in ipairs(keys) do
    open = ('%s %s="%s"'):format(open, key, M.escape(element.attributes[key]))
  end
  if element.comment then
    out[#out + 1] = ("%s<!-- %s -->"):format(indent, element.comment:gsub("%c", " "):gsub("%-%-+", "–"))
  end
  if element.text then
    out[#out + 1] = ("%s>%s</%s>"):format(open, M.escape(element.text), element.tag)
    return
  end
  out[#out + 1] = open .. (element[1] and ">" or "/>")
  for _, child in ipairs(element) do
    add_element(out, child, indent .. "  ")
  end
  out[#out + 1] = element[1] and ("%s</%s>"):format(indent, element.tag)
end

---@param root kit.Element
---@return string document
function M.document(root)
  local out = { '<?xml version="1.0" encoding="UTF-8"?>' }
  add_element(out, root, "")
  return table.concat(out, "\n") .. "\n"
end

return M
