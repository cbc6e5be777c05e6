-- What StateSmith adds to PlantUML, and where it runs a diagram otherwise than UML does.
local drawings = require "drawing"
local text = require "text"

local M = {}

local TYPES = { bool = "boolean", boolean = "boolean", string = "symbol", String = "symbol" }

---Whether a diagram has StateSmith's settings, or its word for `entry`.
---@param drawing diagrams.Drawing
---@return boolean
function M.detect(drawing)
  local found = drawing.config ~= nil
  for _, box in ipairs(drawing.boxes) do
    for _, line in ipairs(box.lines) do
      found = found or line.text:find "^enter%s*[[/]" ~= nil
    end
  end
  return found and not drawing.own
end

---Lines for the machine's own name belong to a state that holds all the others.
---@param drawing diagrams.Drawing
function M.wrap(drawing)
  ---@type diagrams.Box?, diagrams.Box
  local whole, root = drawing.by_id[drawing.name or ""], drawing.root
  for _, arrow in ipairs(drawing.arrows) do
    whole = arrow.to ~= whole and whole or nil
  end
  if whole and whole.parent == root and not whole.children[1] then
    for _, child in ipairs(root.children) do
      child.parent = child == whole and root or whole
    end
    whole.dots, root.dots, whole.initial = root.dots, {}, true
    drawing:sort()
  end
end

---Declares the variables of `$CONFIG` whose declarations are simple, such as `uint8_t count = 3;` or `count: 0,`.
---@param drawing diagrams.Drawing
---@param names diagrams.Names
function M.declare(drawing, names)
  local config = drawing.config or ""
  for key, at in config:gmatch "%f[%a](%a+)%s*=%s*()" do
    local is_list = key == "AutoExpandedVars" or key == "VariableDeclarations"
    local list = is_list
      and (
        config:match('^"""(.-)"""', at)
        or config:match("^'''(.-)'''", at)
        or config:match('^"([^"\n]*)"', at)
      )
    for _, code in
      ipairs(
        text.split(
          list and list:gsub("//[^\n]*", ""):gsub("/%*.-%*/", ""):gsub("#[^\n]*", "") or "",
          "[;,\n]"
        )
      )
    do
      local head, value = code:match "^([^=]*)=%s*(.*)"
      if not head then
        head, value = code:match "^([^:]*):%s*(.*)"
      end
      head = text.trim(head or code):gsub("^self%.", ""):gsub("%s*:.*", "")
      local word, name = (" " .. head):match "([%w_]*)%s+([%a_][%w_]*)$"
      ---@type number|string|boolean|nil
      local default = value
        and (
          tonumber((value:gsub("(%d)[fuUL]+$", "%1"):gsub("^0x%x+$", tostring)))
          or value:match '^"([^"\\]*)"$'
        )
      if value and (value:lower() == "true" or value:lower() == "false") then
        default = value:lower() == "true"
      end
      local kind = TYPES[word]
        or ({ number = "number", boolean = "boolean", string = "symbol" })[type(default)]
      kind = kind
        or word and (word:find "int" or word == "float" or word == "double" or word == "long") and "number"
      if
        name
        and kind
        and not head:find "[*[(]"
        and (not value or default ~= nil)
        and not names:find(name)
      then
        names:keep("variables", {
          name = name,
          type = kind,
          default = kind == "boolean" and default ~= nil and default ~= 0 and default ~= false
            or kind ~= "boolean" and default
            or nil,
        })
      elseif name and value then
        drawing:note(
          drawing.root.line,
          "the first value of '%s' in $CONFIG is not read (set it in the machine)",
          name
        )
      end
    end
  end
end

---Its events are the same whatever their case, and an arrow between a state and what that holds does not leave it.
---@param drawing diagrams.Drawing
function M.adjust(drawing)
  local spellings = {}
  for _, arrow in ipairs(drawing.arrows) do
    for _, trigger in ipairs(arrow.label.triggers) do
      spellings[trigger.name:lower()] = spellings[trigger.name:lower()] or trigger.name
      trigger.name = spellings[trigger.name:lower()]
    end
    local from, to = arrow.from, arrow.to
    if to and to ~= from and not from.regions and drawings.holds(from, to) then
      arrow.label.suffix = "inside"
    elseif to and to ~= from and drawings.holds(to, from) then
      for _, child in ipairs(to.children) do
        arrow.to = child.initial and child or arrow.to
      end
    end
  end
end

return M
