-- A module for each behaviour, for Rust 1.63 and later, with no `unsafe` and no dependencies.
local kit = require "kit"
local modules = require "rust.modules"

local KEYWORDS = [[abstract as async await become box break const continue crate do dyn else enum extern false
  final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self Self static
  struct super trait true try type typeof unsafe unsized use virtual where while yield]]

---@param method kit.Method
---@param first string the parameters before its own
---@return string
local function declaration(method, first)
  local result = method.returns and " -> " .. (method.returns == "array" and "Vec<f64>" or method.type) or ""
  return ("fn %s(%s)%s"):format(method.name, kit.commas(first, method.parameters), result)
end

local scope = { snake = kit.identifiers.snake }

---An entry takes the game even if this behaviour has no use for it, so that an edit breaks no caller.
---@param method kit.Method
---@return string
function scope.signature(method)
  local has_self = method.kind == "entry" or method.lowered and method.needs_state
  local self = has_self and ((method.writes or method.role == "exchange") and "&mut self" or "&self")
  local game = method.kind == "sensor" and "game: &impl Game" or "game: &mut impl Game"
  local first = kit.commas(self, method.needs_game and game or method.calls_game and "_" .. game)
  local is_public = method.kind == "entry" and method.role ~= "exchange" or method.role == "called"
  return (is_public and "pub " or "") .. declaration(method, first)
end

---Whether `Default` can be derived.
---@param slots kit.Declared[]
---@return boolean
function scope.is_zero(slots)
  for _, slot in ipairs(slots) do
    if slot.sort or slot.size or not slot.zero then
      return false
    end
  end
  return true
end

---A halt has a default, which reads no parameter.
---@param method kit.Method
---@return string
function scope.asking(method)
  local text = declaration(method, method.kind == "sensor" and "&self" or "&mut self")
  return method.kind == "halt" and text:gsub("[%w_]+: ", "_%0") or text
end

---Whether a module needs anything of `mod.rs`. A used behaviour that only counts does not.
---@param unit kit.Unit
---@return boolean
local function imports(unit)
  local needs = (unit.used[1] or unit.helpers[1] or unit.records[1] or unit.symbols[1]) ~= nil
  for _, method in ipairs(unit.methods) do
    local text = ("%s %s"):format(scope.signature(method), method.body or ""):gsub("//[^\n]*", "")
    needs = needs
      or method.needs_game
      or text:find "%f[%w_]Status%f[^%w_]" ~= nil
      or text:find "%f[%w_]Symbol%f[^%w_]" ~= nil
    needs = needs or method.kind ~= "routine" and unit.preamble ~= ""
  end
  for _, slot in ipairs(unit.slots) do
    needs = needs or slot.sort and slot.sort ~= "place"
  end
  return needs and true or false
end

return kit.language {
  description = "A Rust module for each behaviour, and a mod.rs",
  joint = true,
  options = { base = { type = "string", description = "A trait that `Game` extends, for bodies to call." } },
  keywords = KEYWORDS,
  reserved = {
    members = "new default clone modulo lesser greater",
    parameters = "game modulo lesser greater",
    game = "log clone clone_from into try_into",
  },
  names = { default = "snake", unit = "{pascal}Agent", member = "pascal" },
  types = {
    integer = "usize",
    number = "f64",
    boolean = "bool",
    symbol = "Symbol",
    array = "[f64]",
    text = "&str",
    texts = "Vec<&'static str>",
    paths = "Vec<Vec<&'static str>>",
    members = "&mut Team",
  },
  enums = "status place event",
  comment = function(text, inner, width)
    return kit.literals.comment(text, inner and "//" or "///", width)
  end,
  string = "\\x%02x",
  number = function(value)
    local text = kit.literals.number(value, { infinity = "f64::INFINITY", nan = "f64::NAN" })
    return (text:gsub("e%+", "e"))
  end,
  syntax = require "rust.syntax",
  used = { names = { unit = "{pascal}Behaviour" } },
  files = function(unit)
    return {
      [kit.identifiers.snake(unit.name) .. ".rs"] = modules.agent(unit, scope, { imports = imports(unit) }),
    }
  end,
  shared = function(all)
    kit.identifiers.check("Rust trait", all.options.base or "Game", KEYWORDS)
    return { ["mod.rs"] = modules.shared(all, scope) }
  end,
}
