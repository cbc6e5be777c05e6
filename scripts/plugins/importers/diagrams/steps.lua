-- Translates the effects of labels into steps. What cannot be read becomes an action that the game must supply.
local expressions = require "expressions"
local names = require "namespace"
local text = require "text"

local M = {}

local NAME = "[%w_.`~\128-\255]+" -- in a mask
local COMMANDS =
  { send = "send", raise = "send", emit = "send", receive = "receive", cancel = "cancel", use = "use" }
local OPTIONS = {
  send = { delay = "number", to = "number" },
  receive = { from = "variable" },
  cancel = {},
  use = { share = "flag" },
}
local CONTROL = text.set "if else for while switch do return break continue try"

---@param context diagrams.Context
---@return boolean
local function is_own(context)
  return context.drawing.own ~= nil
end

---@param written string
---@return string
local function name_of(written)
  local name, is_quoted = text.unquote(written)
  name = is_quoted and name or expressions.respell(written)
  return (is_quoted or name:find("^" .. text.NAME .. "[%w_.\128-\255]*$") and not CONTROL[name]) and name
    or names.give_up()
end

---@param context diagrams.Context
---@param name string
---@return diagrams.Cell
local function assign(context, name)
  local declaration, list = context.names:value(name)
  if not list then
    context.names:set(declaration, "is_assigned", true)
  elseif list ~= "variables" and list ~= "team" then
    names.give_up()
  end
  return context.names:cell(declaration)
end

---@param context diagrams.Context
---@param code string between the brackets
---@return { name?: string, code: string }[]
local function arguments_in(context, code)
  local arguments = {}
  for i, argument in ipairs(text.split(code, ",", is_own(context))) do
    local name, value = text.match(argument, "^()" .. NAME .. "()%s*[=:]%f[^=:]().*()$", is_own(context))
    arguments[i] = { name = name and name_of(name), code = value or argument }
  end
  return arguments
end

---@param context diagrams.Context
---@param code string between the brackets
---@param parameters table[]
---@param add? fun(parameter: table) declares one more
---@param writes? boolean every argument is a variable to write to
---@return table<string, diagrams.Later>
local function args_of(context, code, parameters, add, writes)
  local args = {}
  for i, argument in ipairs(arguments_in(context, code)) do
    local parameter = argument.name and expressions.named(parameters, argument.name)
      or not argument.name and parameters[i]
    if not parameter then
      parameter = { name = argument.name or ("arg" .. i) }
      (add or names.give_up)(parameter)
    end
    local cell = context.names:cell(parameter)
    local is_name = text.mask(argument.code):find("^" .. NAME .. "$") and not tonumber(argument.code)
    if
      writes
      or parameter.direction == "out"
      or parameter.direction == "inout" and is_name and not is_own(context)
    then
      context.names:join(assign(context, name_of(argument.code)), cell)
    end
    args[parameter.name] = not args[parameter.name] and expressions.translate(context, argument.code, cell)
      or names.give_up()
  end
  return args
end

---@param context diagrams.Context
---@param name string
---@param code string between the brackets
---@return table step
local function call(context, name, code)
  local known = context.names
  local action = known.game.known.actions[name]
  local is_new = not action
  action = action or known:declare("actions", { name = name, parameters = {} })
  local parameters = action.parameters or {}
  local args = args_of(context, code, parameters, is_new and function(parameter)
    parameters[#parameters + 1] = parameter
  end or nil)
  return { kind = "action", action = name, args = args }
end

---`send`, `receive`, `cancel` or `use`.
---@param context diagrams.Context
---@param kind string
---@param code string after that word
---@return table step
local function command(context, kind, code)
  local own = is_own(context)
  local written, rest = text.match(code, "^()" .. NAME .. "()%s*().*()$", own)
  local given, options = text.match(rest or names.give_up(), "^%(()~*()%)%s*%(()~*()%)$", own)
  given = given or text.match(rest, "^%(()~*()%)$", own) or rest == "" and "" or names.give_up()
  local step, name = { kind = kind, args = {} }, name_of(written)
  if kind == "use" then
    step.use = name
    local args = {} ---@type table<string, string>
    for _, argument in ipairs(arguments_in(context, given)) do
      args[argument.name or names.give_up()] = argument.code
    end
    step.args = args
  else
    local event = context.names:event(name)
    step.message = event.name
    step.args = kind ~= "cancel"
        and args_of(context, given, event.fields or {}, function(field)
          context.names:add_field(event, field)
        end, kind == "receive")
      or nil
  end
  for _, option in ipairs(arguments_in(context, options or "")) do
    local sort = OPTIONS[kind][option.name] or names.give_up()
    step[option.name] = sort == "number" and expressions.translate(context, option.code, { type = "number" })
      or sort == "variable" and name_of(option.code)
      or option.code == "true"
  end
  return step
end

---@param context diagrams.Context
---@param code string
---@return table? step
local function assignment(context, code)
  local own = is_own(context)
  local target = "()[%w_.`~>\128-\255-]-[%w_`\128-\255]()"
  local variable, sign, value = text.match(code, "^" .. target .. "%s*()[-+*/%%:]?()=%f[^=]().*()$", own)
  if not variable then
    variable, sign = text.match(code, "^" .. target .. "%s*()[-+][-+]()$")
  end
  if not variable then
    sign, variable = text.match(code, "^()[-+][-+]()%s*" .. target .. "$")
  end
  if not variable then
    return nil
  elseif sign ~= "" and sign ~= ":" then
    value = (value or sign == "++" or sign == "--")
        and ("%s %s (%s)"):format(variable, sign:sub(1, 1), value or 1)
      or names.give_up()
  end
  local name = name_of(variable)
  return {
    kind = "set",
    variable = name,
    value = expressions.translate(context, value, assign(context, name)),
  }
end

---Translates one statement, or gives up.
---@param context diagrams.Context
---@param code string
---@param guarded? boolean it is under an `if` already
---@return table step
local function step_of(context, code, guarded)
  local own = is_own(context)
  local condition, body = text.match(code, "^if%s*%(()~*()%)().*()$", own)
  if condition and not guarded then
    local statements = M.statements(body, own)
    local step = step_of(context, #statements == 1 and statements[1] or names.give_up(), true)
    step.guard = { kind = "condition", when = expressions.translate(context, condition) }
    return step
  end
  local word, rest = code:match "^(%l+)%s+([^%s=(].*)"
  local kind = COMMANDS[word]
  -- In prose, "send email" is something for the game to do.
  local first = kind and context.names:find(rest:match "^[^%s(]*")
  if
    kind and (own or word == "raise" or kind ~= "use" and first and (first.event or first.fields))
    or code:find "^%^"
  then
    return command(context, kind or "send", kind and rest or text.trim(code:sub(2)))
  end
  local name, given = text.match(code, "^()[%w_.`~:>\128-\255-]+()%s*%(()~*()%)$", own)
  if name then
    return call(context, name_of(name), given)
  end
  return assignment(context, code)
    or not code:find "[^%w_ \n'\128-\255-]" and not code:find "%-%-" and not CONTROL[code] and call(
      context,
      text.flatten(code),
      ""
    )
    or names.give_up()
end

---The statements of some code. An `else` stays with its `if`.
---@param code string
---@param own? boolean
---@return string[]
function M.statements(code, own)
  code = text.match(code, "^%s*{()~*()}%s*;?%s*$", own) or code
  local mask, statements, from = text.mask(code, own) .. ";", {}, 1
  for at, mark in mask:gmatch(own and "()([,;])" or "()([,;\n}])") do
    local piece = text.trim(code:sub(from, mark == "}" and at or at - 1))
    local following = mask:match("^%s*(%S*)", at + 1)
    -- A line break ends a statement only where that is whole: others wrap.
    local is_whole = mark ~= "\n"
      or (piece:find "%)$" or piece:find "%+%+$" or piece:find "%-%-$" or piece:find "=.*[%w_'\"]$")
        and not CONTROL[piece:match "^(%a+)%s*%b()$"]
        and following:find "^%^?[%a_]"
    if at == #mask or is_whole and not (not own and following:find "^else%f[^%w_]") then
      statements[#statements + 1], from = piece ~= "" and piece or nil, at + 1
    end
  end
  return statements
end

---@param code string
---@return string
local function without_comments(code)
  local pieces, at = {}, 1
  while at <= #code do
    local first = code:find("[/'\"]", at) or #code
    local comment = code:match("^//[^\n]*()", first) or code:match("^/%*.-%*/()", first)
    local last = comment and first - 1 or code:find("^['\"]", first) and text.closing(code, first) or first
    pieces[#pieces + 1], at = code:sub(at, last), comment or last + 1
  end
  return table.concat(pieces)
end

---The steps of a label's effects.
---@param context diagrams.Context
---@param effects string[]
---@return table[]
function M.translate(context, effects)
  local steps, own = {}, is_own(context)
  for _, effect in ipairs(effects) do
    for _, code in ipairs(M.statements(own and effect or without_comments(effect), own)) do
      local step = context.names:attempt(function()
        return step_of(context, code)
      end)
      if not step then
        step = { kind = "action", action = context.names:stand_in("actions", code) }
        context.drawing:note(
          context.line,
          "this code is not Boceto's, so the game must run it, as the action '%s'",
          step.action
        )
      elseif step.action == "defer" then
        context.drawing:note(
          context.line,
          "Boceto defers no event, so 'defer' is an ordinary action (send the event again later)"
        )
      end
      step.line = context.line
      steps[#steps + 1] = step
    end
  end
  return steps
end

return M
