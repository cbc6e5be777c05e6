-- Gives everything in a program its identifier, in a language's styles.
local identifiers = require "kit.identifiers"

local STYLES = { constant = "upper", type = "pascal", unit = "pascal" }

---Each gives a thing's identifier, the same every time.
---@class kit.Names
---@field constant fun(constant: kit.Constant): string
---@field type fun(record: kit.Slot): string
---@field entry fun(fn: kit.Function): string
---@field routine fun(thing: { name: string }): string a private function, or a body
---@field slot fun(slot: kit.Slot): string
---@field parameter fun(parameter: kit.Slot): string of an entry or an action, or an output
---@field game table<"sensor"|"action"|"halt", table<string, string>> the game's methods, by name

local M = {}

---@param language kit.Language
---@param kind string
---@param unit? string
---@return kit.Style
function M.style(language, kind, unit)
  local styles = language.names or {}
  local style = styles[kind] or STYLES[kind] or styles.default or "camel"
  if type(style) ~= "string" then
    return function(name)
      return style(name, unit or "")
    end
  end
  local prefix, word, suffix = style:match "^(.*){(.*)}(.*)$"
  local plain = identifiers[word or style]
    or error(("there is no style '%s' (see kit.identifiers)"):format(style), 0)
  return not word and plain or function(name)
    return prefix .. plain(name) .. suffix
  end
end

---@param language kit.Language
---@param kind string
---@return string
function M.reserved(language, kind)
  return (language.keywords or "") .. " " .. ((language.reserved or {})[kind] or "")
end

---What a game sees is named first, so it keeps its name whatever the states are called. The game's
---own methods are named from the whole model, so one game serves every behaviour.
---@param language kit.Language
---@param program kit.Program
---@param model boceto.Model
---@param unit string
---@return kit.Names
function M.choose(language, program, model, unit)
  local members = identifiers.scope(M.reserved(language, "members") .. " " .. unit, true)
  local function scope(kind)
    return language.flat and members or identifiers.scope(M.reserved(language, kind), true)
  end
  local function namer(within, kind, prefix)
    return within(M.style(language, kind, unit), prefix)
  end
  local names = { game = { sensor = {}, action = {}, halt = {} } }
  for _, kind in ipairs { "constant", "type", "entry", "routine" } do
    names[kind] = namer(members, kind)
  end
  names.slot = namer(scope "slots", "slot")
  for _, constant in ipairs(program.constants) do
    names.constant(constant)
  end

  local function own_scope(more)
    return namer(identifiers.scope(M.reserved(language, "parameters") .. " " .. more, true), "parameter")
  end
  local parameters, of_entries = {}, namer(members, "parameter")
  for _, entry in ipairs(program.entries) do
    names.entry(entry)
    local name = entry.sends and entry.parameters and own_scope(M.reserved(language, "members") .. " self")
      or of_entries
    for _, parameter in ipairs(entry.parameters or {}) do
      parameters[parameter] = name(parameter)
    end
  end
  local game = scope "game"
  for _, kind in ipairs { "sensor", "action", "halt" } do
    local name = namer(game, "game", kind == "halt" and "halt " or nil)
    for _, thing in ipairs(kind == "sensor" and model.sensors or model.actions) do
      names.game[kind][thing.name] = name(thing)
    end
  end
  local name_type, types = names.type, {} -- the game's methods take these, so they too follow the model
  for _, action in ipairs(model.actions) do
    for _, parameter in ipairs(action.parameters) do
      local record = (parameter.direction or "in") ~= "in" and action.name .. " outputs"
      if record and not types[record] then
        types[record] = name_type { name = record }
      end
    end
  end
  function names.type(record)
    return types[record.name]
  end
  for _, slot in ipairs(program.slots) do
    names.slot(slot) -- the variables come first
  end
  for _, callees in ipairs { program.sensors, program.actions } do
    for _, callee in ipairs(callees) do
      local signature = program.signatures[callee]
      for _, list in ipairs { signature.parameters, signature.outputs and signature.outputs.fields } do
        local name = own_scope ""
        for _, parameter in ipairs(list) do
          parameters[parameter] = name(parameter)
        end
      end
    end
  end
  local locals = own_scope(M.reserved(language, "members"))
  function names.parameter(parameter)
    return parameters[parameter] or locals(parameter)
  end
  return names
end

return M
