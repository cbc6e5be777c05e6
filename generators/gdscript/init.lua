-- A script for each behaviour, in the GDScript that Godot 3 and 4 share. It has no `extends`, since
-- the default base is Reference in one and RefCounted in the other.
local kit = require "kit"
local SCRIPT = require "gdscript.script"
local source = require "gdscript.source"

-- Godot 3 reads these as its own functions, but lets a method have their names.
local BUILT_IN = "load seed "

return kit.language {
  description = "A script for each behaviour, in the GDScript that Godot 3 and 4 share",
  yields = true,
  nests = true,
  keywords = source.KEYWORDS,
  reserved = {
    members = "deliver game refused state _FIELDS _FORMER _LINKING _tap _divide _max _min _mod _number _numbers_of _status _take _zeros "
      .. source.INHERITED,
    slots = "load",
    parameters = BUILT_IN .. "game state",
    game = BUILT_IN .. "log_line " .. source.INHERITED,
  },
  names = { default = "snake", unit = "{snake}_behaviour", routine = "_{snake}" },
  types = { place = "Place" },
  enums = "place",
  comment = "#",
  remarks = { { "#", "\n" }, { '"""', '"""' } },
  number = source.number,
  string = "\\u%04x",
  syntax = {
    family = "indented",
    indent = "\t",
    width = 100,
    margin = 4,
    slot = function(name, _, slot)
      return (source.is_tapped(slot) and "_tap." or "state.") .. name
    end,
    member = "%s.%s",
    parameter = "%2",
    unused = "_%s",
    ["local"] = "var %2 = %3",
    declare = "var %2",
    switch = "match %s:",
    case = "%s:",
    cases = "%s:",
    default = "_:",
    ["break"] = false,
    convert = function(value, _, from)
      return from == "number" and ("int(%s)"):format(value) or value
    end,
    status = "_status(%s)",
    ask_halt = 'if game.has_method("%1"):\n\tgame.%1(%2)',
    negate = source.unfolded "-%s",
    ["*"] = source.unfolded "%s * %s",
    ["/"] = "_divide(%s, %s)",
    safe_quotient = source.unfolded "%s / %s",
    ["%"] = "_mod(%s, %s)",
    min = "_min(%s, %s)",
    max = "_max(%s, %s)",
    sqrt = "sqrt(%s)",
    new_array = "_zeros(%s)",
    new_list = "[]",
    append = "%s.append(%s)",
    prepend = "%s.push_front(%s)",
    length = "%s.size()",
    loads_former = true,
    own_deliver = true,
    ask_member = "%s[%s].exchange(%s)",
    present = "%s[%s] != null",
    show_number = "_number(%s)",
    tell = "game.log_line(%s)",
    report = "push_error(%s)",
  },
  files = function(unit)
    return { [unit.name .. ".gd"] = SCRIPT(unit, source) }
  end,
  hub = function()
    return { ["boceto_link.gd"] = require "gdscript.hub" }
  end,
}
