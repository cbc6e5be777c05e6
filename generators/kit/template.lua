-- Fills templates: text with `${expression}` in it, and the lines `@for`, `@if`, `@else`, `@end` and `@wrap`.
local bodies = require "kit.bodies"
local lists = require "kit.lists"

local find, type = string.find, type

---@alias kit.Template fun(...: table): string takes the tables that names are looked up in, nearest first

---@alias kit.Fill fun(scope: table, pieces: string[]) adds whole lines, each with its break

---@param inner table
---@param outer table
---@return table
local function nest(inner, outer)
  return setmetatable({}, {
    __index = function(_, name)
      local value = inner[name]
      if value == nil then
        return outer[name]
      end
      return value
    end,
  })
end

---As `nest`, but where a table lists its `foremost` names, its others yield to the outer ones.
---@param inner table
---@param outer table
---@return table
local function layer(inner, outer)
  local foremost = inner.foremost
  if not foremost then
    return nest(inner, outer)
  end
  return setmetatable({}, {
    __index = function(_, name)
      local first, second = outer, inner
      if foremost[name] ~= nil then
        first, second = inner, outer
      end
      local value = first[name]
      if value == nil then
        return second[name]
      end
      return value
    end,
  })
end

local BUILT_IN = { math = math, string = string, table = table, commas = lists.commas }
BUILT_IN.mentions, BUILT_IN.reads = bodies.mentions, bodies.reads

---Which of `state` and `game` a body mentions, between commas.
---@param body string
---@param kind? string its method's. In what the kit wrote, the words alone are those of a comment or a message.
---@return string
function BUILT_IN.needs(body, kind)
  local is_lowered = kind == "entry" or kind == "routine"
  local state = bodies.mentions(body, is_lowered and "state%.[%w_]+" or "state")
  local game = bodies.mentions(body, is_lowered and "game%.[%w_]+" or "game")
  return state and game and "state, game" or state and "state" or game and "game" or ""
end

---`join(fields, "$name = $initial")` gives the pattern for each item, between commas.
---@param list table[]
---@param pattern string
---@param separator? string
---@return string
function BUILT_IN.join(list, pattern, separator)
  local texts = {}
  for i, item in ipairs(list) do
    texts[i] = pattern:gsub("%$([%a_]+)", item)
  end
  return table.concat(texts, separator or ", ")
end

---@param source string a Lua expression
---@param fail fun(message: string)
---@return fun(scope: table): any
local function expression(source, fail)
  local chunk, fault = load("local _ENV = ... return " .. source, "=")
  if not chunk then
    fail(("'%s' is not an expression: %s"):format(source, tostring(fault):match "^:%d+: (.*)" or fault))
  elseif source:find "^[%a_][%w_]*$" then -- a name alone cannot fail
    return chunk --[[@as function]]
  end
  return function(scope)
    local ok, value = pcall(chunk --[[@as function]], scope)
    if not ok and type(value) == "string" then
      fail(("in '%s': %s"):format(source, value:match "^:%d+: (.*)" or value))
    elseif not ok then
      error(value)
    end
    return value
  end
end

---The templates that have been compiled. One that is a value in another is filled in that one's scope.
local compiled = setmetatable({}, { __mode = "k" })

---A value of several lines keeps the margin. A line that is only an empty value is left out.
---@param line string
---@param fail fun(message: string)
---@return kit.Fill
local function text_line(line, fail)
  local margin, alone = line:match "^%s*", line:find "^%s*%$%b{}$"
  local texts, values, sources, from = { "" }, {}, {}, 1 -- a text comes before each value, and one after all
  for at, dollars, braces, after in line:gmatch "()(%$+)(%b{})()" do
    texts[#texts] = texts[#texts]
      .. line:sub(from, at - 1)
      .. dollars:sub(2)
      .. (dollars == "$$" and braces or "")
    from = after
    if dollars ~= "$$" then
      values[#texts], sources[#texts], texts[#texts + 1] = expression(braces:sub(2, -2), fail), braces, ""
    end
  end
  if line:gsub("%$%b{}", ""):find "%${" then
    fail "a '${' is not closed (add its '}')"
  end
  local ending, indented = texts[#texts] .. line:sub(from) .. "\n", "\n" .. margin .. "%1"
  return function(scope, pieces)
    local count = #pieces
    for i = 1, #values do
      local value = values[i](scope)
      local kind = type(value)
      if compiled[value] then
        value = value(scope):sub(1, -2)
      elseif kind ~= "string" and kind ~= "number" and value ~= false then
        fail(("$%s is %s (give it text, a number or false)"):format(sources[i], value and "a " .. kind))
      end
      if alone and (not value or value == "") then
        return
      elseif value and margin ~= "" and kind ~= "number" and value ~= "" and find(value, "\n", 1, true) then
        value = value:gsub("\n([^\n%z][^\n]*)", indented) -- a line at a time is quicker
      end
      pieces[count + 1], pieces[count + 2], count = texts[i], value or "", count + 2
    end
    pieces[count + 1] = ending
  end
end

---The same, but after `@wrap: ` the unit's `wrap` breaks the line if it is too long.
---@param line string
---@param fail fun(message: string)
---@return kit.Fill
local function plain_line(line, fail)
  local margin, wrapped = line:match "^(%s*)@wrap%s*: (.*)"
  if not margin then
    return text_line(line, fail)
  end
  local fill = text_line(margin .. wrapped, fail)
  return function(scope, pieces)
    local own = {}
    fill(scope, own)
    if not scope.wrap then
      fail "@wrap needs a unit (pass one to the template)"
    end
    pieces[#pieces + 1] = own[1] and table.concat(own):gsub("[^\n]+", scope.wrap) or nil
  end
end

---@param fills kit.Fill[]
---@param scope table
---@param pieces string[]
local function fill_all(fills, scope, pieces)
  for i = 1, #fills do
    fills[i](scope, pieces)
  end
end

---Visits a list's items, each in a scope where its own fields come before `item`, `index` and `last`.
---@param list any[]
---@param outer table
---@param visit fun(scope: table, item: any)
local function each(list, outer, visit)
  local position = {}
  local fields = position
  local scope = setmetatable({}, {
    __index = function(_, name)
      local value = fields[name]
      if value == nil then
        value = position[name]
      end
      if value == nil then
        return outer[name]
      end
      return value
    end,
  })
  for index, item in ipairs(list) do
    position.item, position.index, position.last = item, index, index == #list
    fields = type(item) == "table" and item or position
    visit(scope, item)
  end
end

---@alias kit.Block { body: kit.Fill[], otherwise: kit.Fill[], fail: fun(message: string) }

---@param source string
---@param block kit.Block
---@return kit.Fill
local function choice(source, block)
  local evaluate = expression(source, block.fail)
  return function(scope, pieces)
    local value = evaluate(scope)
    fill_all(value and value ~= "" and block.body or block.otherwise, scope, pieces)
  end
end

---@param source string "[spaced] [commented] LIST [if CONDITION]"
---@param block kit.Block its body is given the blank line and the comment
---@param margin string
---@return kit.Fill
local function loop(source, block, margin)
  for _, lead in ipairs { { "spaced", "" }, { "commented", margin .. "${item.comment}" } } do
    local rest = source:match("^" .. lead[1] .. " +([%a_].*)")
    source, block.body[#block.body + 1] = rest or source, rest and text_line(lead[2], block.fail)
  end
  local head, condition = source:match "^(.-) if (.*)"
  local evaluate = expression(head or source, block.fail)
  local holds = condition and expression(condition, block.fail)
  return function(scope, pieces)
    local list, chosen = evaluate(scope), {}
    if type(list) ~= "table" and list ~= false then
      block.fail(("'%s' is not a list (name one, such as slots)"):format(head or source))
    elseif list and holds then
      each(list, scope, function(inner, item)
        local value = holds(inner)
        chosen[#chosen + 1] = value and value ~= "" and item or nil
      end)
    else
      chosen = list or chosen
    end
    if chosen[1] == nil then
      return fill_all(block.otherwise, scope, pieces)
    end
    each(chosen, scope, function(inner)
      fill_all(block.body, inner, pieces)
    end)
  end
end

---Compiles a template. Write it as `kit.template [[` and a line break: its errors then give the
---script's own file and line.
---@param text string
---@return kit.Template
return function(text)
  local file, number = select(2, pcall(error, "", 3)):match "^(.*):(%d+): $"
  local top = { fills = {} }
  local open = top
  for line in text:gmatch "([^\n]*)\n?" do
    number = (number or 0) + 1
    local place = ("%s:%d: "):format(file or "template", number)
    local function fail(message)
      error(place .. message, 0)
    end
    local margin, word, source = line:match "^(%s*)@(%l+)%f[%W]%s*(.*)"
    if word == "for" or word == "if" then
      local block = { body = {}, otherwise = {}, outer = open, fail = fail }
      local head, rest = source:match "^(.-): (.*)"
      table.insert(
        open.fills,
        word == "if" and choice(head or source, block) or loop(head or source, block, margin)
      )
      block.fills, block.body[#block.body + 1] = block.body, rest and plain_line(margin .. rest, fail)
      open = rest and open or block
    elseif word ~= "else" and word ~= "end" then
      table.insert(open.fills, plain_line(line, fail))
    elseif open == top or source ~= "" or word == "else" and open.fills == open.otherwise then
      fail(("this @%s is out of place (put it alone on a line, after an @if or a @for)"):format(word))
    elseif word == "else" then
      open.fills = open.otherwise
    else
      open = open.outer
    end
  end
  if open ~= top then
    open.fail "this block is not closed (add its @end)"
  end
  local function template(...)
    local scope, pieces = BUILT_IN, {}
    for i = select("#", ...), 1, -1 do
      scope = layer(select(i, ...), scope)
    end
    fill_all(top.fills, scope, pieces)
    return pieces[1] and table.concat(pieces) or "\n"
  end
  compiled[template] = true
  return template
end
