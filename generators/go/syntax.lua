-- Go's patterns.
local exported = require("go.format").exported

local LISTS = { texts = "[]string{}", paths = "Paths{}" }

return {
  family = "curly",
  indent = "\t",
  hang = "\t",
  margin = 4,
  flush = true,
  slot = "agent.%s",
  member = "%s%s",
  parameter = function(type, name, kind)
    return ("%s %s%s"):format(name, (kind == "record" or kind == "paths") and "*" or "", type)
  end,
  call = function(name, arguments, method)
    local game = method.kind ~= "routine" and method.kind ~= "entry" and method.needs_game
    return ("agent.%s(%s%s)"):format(
      name,
      game and (arguments == "" and "agent.game" or "agent.game, ") or "",
      arguments
    )
  end,
  call_used = "%s.%s(%s)",
  new_used = function(type)
    return ("new%s(game)"):format(exported(type))
  end,
  reference = function(type, name, _, size)
    return ("%s *%s%s"):format(name, size and "[" .. size .. "]" or "", type)
  end,
  refer = "&%s",
  referent = "*%s",
  ask = "agent.game.%s(%s)",
  pass = "&%s",
  lend = function(value, _, source, kind)
    return source == "slot" and value .. "[:]"
      or source == "variable" and kind == "paths" and "&" .. value
      or value
  end,
  field = function(record, name)
    return record .. "." .. exported(name)
  end,
  convert = function(value, type)
    return ("%s(%s)"):format(type, value)
  end,
  assign = "%s = %s",
  compound = function(target, operator, value)
    return value == "1" and (operator == "+" or operator == "-") and target .. operator:rep(2)
      or ("%s %s= %s"):format(target, operator, value)
  end,
  ["local"] = function(_, name, value)
    return ("%s := %s"):format(name, value)
  end,
  declare = function(type, name)
    return ("var %s %s"):format(name, type)
  end,
  ["do"] = "%s",
  ["return"] = "return %s",
  tail = "return %s",
  ["if"] = "if %s {",
  ["elseif"] = "} else if %s {",
  ["while"] = "for %s {",
  count = function(name, from, below)
    return ("for %s := %s; %s < %s; %s++ {"):format(name, from, name, below, name)
  end,
  copy = "copy(%s, %s)",
  slice = "%s[%s:%s]",
  switch = "switch %s {",
  cases = "case %s:",
  ["break"] = false,
  choose = false,
  exact_constants = true,
  product = "float64(%s * %s)",
  ["%"] = "modulo(%s, %s)",
  min = "lesser(%s, %s)",
  max = "greater(%s, %s)",
  abs = "math.Abs(%s)",
  sqrt = "math.Sqrt(%s)",
  floor = "math.Floor(%s)",
  zeroed = true,
  new_array = "make([]float64, %s)",
  new_list = function(_, kind)
    return LISTS[kind]
  end,
  append = function(list, item, kind)
    return kind == "paths" and ("%s.add(%s)"):format(list, item)
      or ("%s = append(%s, %s)"):format(list, list, item)
  end,
  prepend = function(list, item)
    return ("%s = append([]string{%s}, %s...)"):format(list, item, list)
  end,
  length = function(list, kind)
    return (kind == "paths" and "%s.count()" or "len(%s)"):format(list)
  end,
  ask_member = "%s[%s].Exchange(%s)",
  present = "%s[%s] != nil",
  join = function(list, texts)
    return ('fmt.Sprintf("%s", %s)'):format(("%v"):rep(#texts), list)
  end,
  show_number = "%s",
  tell = "agent.game.Log(%s)",
  raise = "panic(%s)",
  defer = "defer %s",
}
