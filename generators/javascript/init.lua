-- An ES module for each behaviour, and its TypeScript declarations.
local declarations = require "javascript.declarations"
local kit = require "kit"
local module = require "javascript.module"

return kit.language {
  description = "An ES module for each behaviour, with TypeScript declarations",
  options = { catch = kit.catch },
  yields = true,
  -- A method or a property may be called by a keyword.
  reserved = {
    members = "busy checkedNumber codeOf constructor deliver firstError take SAVED_FIELDS FORMER_FIELDS JSON STATUS_WORDS URL",
    game = "constructor log new",
    parameters = [[arguments await break case catch class const continue debugger default delete do else enum
      eval export extends false finally for function game if implements import in instanceof interface let new
      null package private protected public return state static super switch this throw true try typeof
      undefined var void while with yield]],
    locals = "error",
  },
  names = { unit = "{pascal}Behaviour" },
  comment = "/**",
  remarks = { { "//", "\n" }, { "/*", "*/" }, { "`", "`" } },
  string = "\\x%02x",
  number = function(value)
    return (kit.literals.number(value, { infinity = "Infinity", nan = "NaN" }):gsub("%.0$", ""))
  end,
  syntax = {
    family = "curly",
    angles = true,
    indent = "  ",
    margin = 4,
    slot = function(name, _, slot)
      return slot.lasting and "this.#" .. kit.identifiers.camel(slot.name) or "state." .. name
    end,
    ["local"] = function(_, name, value, changes)
      return ("%s %s = %s;"):format(changes == "value" and "let" or "const", name, value)
    end,
    declare = "let %2;",
    count = "for (let %1 = %2; %1 < %3; %1++) {",
    call = "this.#%s(%s)",
    ask_halt = "game.%s?.(%s)",
    status = "codeOf(%s)",
    returned = "STATUS_WORDS[%s]",
    whole = "%s",
    ["=="] = "%s === %s",
    ["~="] = "%s !== %s",
    abs = "Math.abs(%s)",
    sqrt = "Math.sqrt(%s)",
    floor = "Math.floor(%s)",
    new_array = "new Array(%s).fill(0)",
    new_record = "{}",
    new_list = "[]",
    append = "%s.push(%s)",
    prepend = "%s.unshift(%s)",
    length = "%s.length",
    loads_former = true,
    own_deliver = true,
    ask_member = "%s[%s].exchange(%s)",
    present = "%s[%s]",
    show_number = "Number(%s.toPrecision(15))",
    tell = "game.log(%s)",
    raise = { step = "throw new RangeError(%s)", busy = "throw new Error(%s)" },
    ensure = "try {\n  %s\n} finally {",
    attempt = "try {\n  %s\n} catch (error) {",
    checked = { number = "checkedNumber(%s)", boolean = "Boolean(%s)" },
    caught = "{ error }", -- in an object, since anything may be thrown
    has_error = "%s",
    rethrow = "throw %s.error",
  },
  files = function(unit)
    local is_twin = unit.link and unit.link.is_twin
    return {
      [unit.name .. ".mjs"] = module(unit),
      [unit.name .. ".d.mts"] = not is_twin and declarations(unit) or nil,
    }
  end,
  -- An object with private members cannot change its class.
  linked = {
    syntax = {
      call = "this.$%s(%s)",
      slot = function(name, _, slot)
        return slot.lasting and "this._" .. kit.identifiers.camel(slot.name) or "state." .. name
      end,
    },
  },
  hub = function()
    return (require "javascript.hub")
  end,
}
