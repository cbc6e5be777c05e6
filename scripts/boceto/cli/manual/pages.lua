-- Topics of the manual as text: plain for `help`, and Markdown for the reference page.
local strings = require "boceto.tools.strings"
local tables = require "boceto.tools.tables"

local M = {}

---How a member is written in a script, such as "repo:search(query)".
---@param topic boceto.Topic
---@return string
function M.heading(topic)
  local holder = topic.owner == "boceto.Repository" and "repo" or (topic.owner or ""):match "%w*$":lower()
  local name = holder == "" and topic.name or holder .. (topic.method and ":" or ".") .. topic.name
  if topic.kind ~= "function" then
    return topic.type and ("%s: %s"):format(name, topic.type) or name
  end
  local params = tables.map(topic.params, function(param)
    return param.name .. (param.optional and "?" or "")
  end)
  return ("%s(%s)"):format(name, params[1] and table.concat(params, ", ") or topic.arguments or "…")
end

---Parameters, fields and results, each as a name, a type and a remark.
---@param topic boceto.Topic
---@return string[][]
local function rows(topic)
  local found = {}
  for _, list in ipairs { topic.params, topic.fields, topic.returns } do
    for _, part in ipairs(list) do
      local name = (part.name or "") .. (part.optional and "?" or "")
      found[#found + 1] = { list == topic.returns and "→ " .. name or name, part.type, part.text }
    end
  end
  return found
end

---@param topic boceto.Topic
---@param lines string[]
local function add_rows(topic, lines)
  local cells = tables.map(rows(topic), function(row)
    return { "", row[1], row[2] .. (row[3] ~= "" and "  -- " .. row[3] or "") }
  end)
  table.move(strings.align(cells), 1, #cells, #lines + 1, lines)
end

---@param lines string[]
---@param text string
local function paragraph(lines, text)
  if text ~= "" then
    table.move({ "", text }, 1, 2, #lines + 1, lines)
  end
end

---A topic as plain text. A function comes with the fields of its table of options.
---@param manual boceto.Manual
---@param topic boceto.Topic
---@return string
function M.text(manual, topic)
  local lines = { M.heading(topic) }
  paragraph(lines, topic.text)
  lines[#lines + 1] = rows(topic)[1] and "" or nil
  add_rows(topic, lines)
  local function add_class(name)
    local class = manual.types[name]
    if class and class.fields[1] then
      paragraph(lines, M.heading(class))
      add_rows(class, lines)
    end
    for parent in (class and class.kind == "class" and class.type or ""):gmatch "[%w_.]+" do
      add_class(parent)
    end
  end
  for parent in (topic.kind == "class" and topic.type or ""):gmatch "[%w_.]+" do
    add_class(parent)
  end
  for _, param in ipairs(topic.params) do
    add_class((param.name == "options" or param.name == "query") and param.type)
  end
  lines[#lines + 1] = topic.members[1] and "" or nil
  for _, member in ipairs(topic.members) do
    local summary = (member.text .. "\n\n"):match("^(.-)\n\n"):gsub("\n", " "):gsub("%. .*", ".")
    lines[#lines + 1] = "  " .. M.heading(member) .. (summary ~= "" and "\n      " .. summary or "")
  end
  return table.concat(lines, "\n")
end

---@param topic boceto.Topic
---@param level string
---@param lines string[]
local function add_section(topic, level, lines)
  local is_type = topic.kind == "class" or topic.kind == "alias"
  paragraph(lines, ("%s `%s`"):format(level, is_type and topic.name or M.heading(topic)))
  if is_type and topic.type then
    paragraph(lines, (topic.kind == "class" and "Extends `%s`." or "Stands for `%s`."):format(topic.type))
  end
  paragraph(lines, topic.text)
  for i, row in ipairs(rows(topic)) do
    lines[#lines + 1] = i == 1 and "" or nil
    local name = row[1]:gsub("[%w_.?]+", "`%0`"):gsub(" $", "")
    lines[#lines + 1] = ("- %s (`%s`)%s"):format(name, row[2], row[3] ~= "" and ": " .. row[3] or "")
  end
  for _, member in ipairs(topic.members) do
    add_section(member, level .. "#", lines)
  end
end

---The whole of the public API as Markdown sections: first what has functions, then plain data.
---@param manual boceto.Manual
---@param of_tools? boolean gives only what the tools add to it
---@return string
function M.markdown(manual, of_tools)
  local objects, data, told = {}, { "", "## Data" }, of_tools and manual:public() or {}
  for _, name in ipairs(manual:public(of_tools and manual.tools or nil)) do
    local topic = manual.types[name]
    if not tables.position(told, name) then
      add_section(topic, topic.members[1] and "##" or "###", topic.members[1] and objects or data)
    end
  end
  return table.concat(objects, "\n") .. "\n" .. table.concat(data, "\n") .. "\n"
end

return M
