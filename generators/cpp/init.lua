-- A header for each behaviour, in C++17 with no exceptions or RTTI. Its class is a template over the
-- game, so that the game's methods can be inlined.
local c = require "c.spelling"
local headers = require "cpp.headers"
local kit = require "kit"
local used = require "cpp.used"

local LISTS = kit.identifiers.set "array texts paths"

---@param method kit.Method
---@return string
local function signature(method)
  local is_entry = method.kind == "entry"
  local is_static = not (is_entry or method.needs_state or method.needs_game)
  local is_query = not (method.writes or is_static or method.calls_game or method.role == "exchange")
  local is_checked = is_entry and method.returns and (is_query or method.role == "load")
  return ("%s%s %s(%s)%s"):format(
    is_static and "static " or is_checked and "[[nodiscard]] " or "",
    method.type,
    method.name,
    method.parameters,
    is_query and " const" or ""
  )
end

return kit.language {
  description = "A header for each behaviour, in C++17 with no exceptions or RTTI",
  joint = true, -- agents.hpp lists what all the behaviours ask of the game
  keywords = c.keywords .. " assert major max min minor offsetof",
  reserved = {
    members = "state game game_ std State Game Path Board join show to_symbol",
    parameters = "state game game_ std",
    enums = "Game Symbol Symbols",
    game = "log",
  },
  names = {
    default = c.names.default,
    unit = "{pascal}Agent",
    constant = "k{pascal}",
    member = "pascal",
  },
  enums = "status place event symbol",
  types = {
    integer = "int",
    number = "double",
    boolean = "bool",
    array = "std::vector<double>",
    text = "std::string_view",
    texts = "Path",
    paths = "std::vector<Path>",
    members = "Members",
    void = "void",
  },
  string = c.string,
  number = c.number,
  syntax = {
    family = "curly",
    angles = true,
    margin = 8,
    slot = "state.%s",
    ask = "game_->%s(%s)",
    body_ask = "game.%s(%s)",
    member = function(type, name, _, sort)
      return sort == "symbol" and "Symbols::" .. name or type .. "::" .. name
    end,
    call_used = used.calling "*game_",
    unused = "/*%s*/",
    sqrt = "std::sqrt(%s)",
    abs = "std::abs(%s)",
    floor = "std::floor(%s)",
    no_default = "default: break;",
    convert = function(value, type, from, to)
      if from == "number" and to ~= "integer" then
        return to == "symbol" and ("to_symbol(%s)"):format(value)
      end
      return from == "integer" and to == "number" and value or ("static_cast<%s>(%s)"):format(type, value)
    end,
    ["local"] = function(type, name, value, changes, kind)
      local size = kind == "array" and value:match "^std::vector<double>(%b())$"
      if size then
        return name == "board" and "Board board{};" or ("%s %s%s;"):format(type, name, size)
      end
      return ("%s%s %s%s;"):format(
        changes and "" or "const ",
        type,
        name,
        value == "{}" and "" or " = " .. value
      )
    end,
    parameter = function(type, name, kind, input)
      local is_board = kind == "array" and input.source.name == "board"
      local const = LISTS[kind] and not input.changes and "const " or ""
      return ("%s%s%s %s"):format(
        const,
        is_board and "Board" or type,
        (LISTS[kind] or kind == "record") and "&" or "",
        name
      )
    end,
    fixed_array = "std::array<double, %s>",
    new_array = "std::vector<double>(%s)",
    new_list = "{}",
    append = "%s.push_back(%s)",
    prepend = "%1.insert(%1.begin(), %2)",
    length = "static_cast<int>(std::size(%s))",
    present = "std::data(%s)[%s]",
    ask_member = "std::data(%s)[%s].exchange(%s)",
    join = "join({%s})",
    show_number = "show(%s)",
    tell = "game_->log(%s)",
  },
  used = used.changes,
  files = function(unit)
    return { [unit.name .. ".hpp"] = headers.own(unit, headers, { signature = signature }) }
  end,
  shared = function(all)
    return { ["agents.hpp"] = headers.shared(all) }
  end,
}
