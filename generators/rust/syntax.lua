-- Rust's patterns. Integers are `usize`, since they count and index.
local kit = require "kit"

local concat = table.concat

---A function is a method if it needs the agent. The game is lent to each call, and never kept.
---@param name string
---@param arguments string
---@param method kit.Method
---@param receiver? string
---@return string
local function call(name, arguments, method, receiver)
  local is_own = method.kind == "entry" or method.kind == "routine" and method.needs_state
  local all = kit.commas(method.needs_game and "game", arguments)
  return ("%s%s(%s)"):format(receiver or is_own and "self." or "Self::", name, all)
end

---@return string|false text false where only a `match` will do
local function convert(value, type, from, to)
  if from == "symbol" or to == "symbol" then
    return to == "symbol" and ("Symbol(%s as u64)"):format(value) or ("%s.0 as %s"):format(value, type)
  end
  return (to == "integer" or to == "number" and from == "integer") and value .. " as " .. type
end

local function matches(value, _, members)
  return ("matches!(%s, %s)"):format(value, concat(members, " | "))
end

return {
  family = "curly",
  margin = 8,
  breaks = "before",
  stacks = 60,
  unsigned = true,
  slot = "self.%s",
  member = "%s::%s",
  parameter = function(type, name, kind, input)
    local is_lent = kind == "record" or kind == "array" or kind == "paths"
    local reference = is_lent and (input.changes and "&mut " or "&") or ""
    return ("%s%s: %s%s"):format(input.changes == "value" and "mut " or "", name, reference, type)
  end,
  unused = "_%s",
  call = call,
  call_used = function(holder, name, arguments, method, type)
    return call(name, arguments, method, method.needs_state and holder .. "." or type .. "::")
  end,
  reference = function(type, name, changes, size)
    return ("%s: &%s%s"):format(name, changes and "mut " or "", size and "[f64]" or type)
  end,
  refer = { "&mut %s", [false] = "&%s" },
  referent = "*%s",
  pass = "&mut %s",
  lend = function(value, changes, source)
    return source == "parameter" and value or (changes and "&mut " or "&") .. value
  end,
  convert = convert,
  among = matches,
  ["local"] = function(_, name, value, changes)
    return ("let %s%s = %s;"):format(changes and "mut " or "", name, value)
  end,
  declare = function(_, name, changes)
    return ("let %s%s;"):format(changes and "mut " or "", name)
  end,
  tail = "%s",
  either = function(...)
    local line = ("if %s { %s } else { %s }"):format(...)
    return #line <= 50 and line or ("if %s {\n    %s\n} else {\n    %s\n}"):format(...)
  end,
  within = function(value, low, high, test)
    return ("(%s..%s%s).contains(&%s)"):format(low, test:sub(2), high, value)
  end,
  copy = "%s.copy_from_slice(&%s)",
  slice = "%s[%s..%s]",
  ["if"] = "if %s {",
  ["elseif"] = "} else if %s {",
  ["while"] = "while %s {",
  count = "for %s in %s..%s {",
  switch = "match %s {",
  case = "%s => {",
  cases = function(_, labels)
    return concat(labels, " | ") .. " => {"
  end,
  case_if = function(opening, condition)
    return ("%s if %s => {"):format(opening:match "(.*) =>", condition)
  end,
  default = "_ => {",
  no_default = "_ => {}",
  ["break"] = false,
  case_end = "}",
  short_case = function(opening, statement, discards)
    return not discards and ("%s%s,"):format(opening:sub(1, -2), (statement:gsub(";$", "")))
  end,
  ["%"] = "modulo(%s, %s)",
  min = "lesser(%s, %s)",
  max = "greater(%s, %s)",
  abs = "f64::abs(%s)",
  sqrt = "f64::sqrt(%s)",
  floor = "f64::floor(%s)",
  fixed_array = "[f64; %s]",
  new_array = "vec![0.0; %s]",
  new_list = "Vec::new()",
  append = "%s.push(%s)",
  prepend = "%s.insert(0, %s)",
  length = "%s.len()",
  optional_member = true,
  ask_member = "exchange(%s, %s, %s)",
  join = function(list, texts)
    return ('format!("%s", %s)'):format(("{}"):rep(#texts), list)
  end,
  show_number = "%s",
  tell = "game.log(&%s)",
  exclusive = true,
}
