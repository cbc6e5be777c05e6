-- What behaviours need of their game model.
local core = require "boceto.core"
local mentions = require "boceto.behaviour.mentions"
local models = require "boceto.behaviour.game_model"
local parts = require "boceto.behaviour.parts"
local tables = require "boceto.host.tables"

local M = {}

---The kinds of declaration that a behaviour runs with, as users know them.
---@type boceto.Kind[]
M.KINDS = { "action", "sensor", "event", "message", "constant", "team-variable" }

---@class boceto.Need
---@field kind boceto.Kind
---@field declaration table
---@field members table<string, true> the parameters that are passed, or the fields that are read or sent

---Hears of a parameter or a field by its owner, and may return another name to put in its place, or false to
---leave an argument out.
---@alias boceto.MemberVisitor fun(kind: "action"|"signal", owner: string, name: string): string|false|nil

---Visits the arguments of a behaviour's actions, and the fields of the events and messages that it reads and sends.
---@param behaviour boceto.Behaviour
---@param visit boceto.MemberVisitor
function M.each_member(behaviour, visit)
  local own = M.own_names { behaviour }
  local function respell(term)
    local whole = term.op == "member" and term[1]
    while whole and whole.op == "brackets" do
      whole = whole[1]
    end
    local new = whole
      and whole.op == "name"
      and not own[whole.name]
      and visit("signal", whole.name, term[2].name)
    if new and new ~= term[2].name then
      return term[2], core.quote(new)
    end
  end
  parts.walk(behaviour, function(part)
    mentions.each_expression(part, function(text)
      return text:find(".", 1, true) and mentions.respell(text, respell)
    end)
    local action = rawget(part, "action")
    local owner, args = action or rawget(part, "message"), {}
    if owner and part.args then
      for _, name in ipairs(tables.keys(part.args)) do
        local new = visit(action and "action" or "signal", owner, name)
        if new ~= false then
          args[new or name] = part.args[name]
        end
      end
      part.args = args
    end
  end)
end

---The names of the behaviours' own variables and constants, which hide those of a game model.
---@param behaviours boceto.Behaviour[]
---@return table<string, string> owners by name
function M.own_names(behaviours)
  local owners = {}
  for _, behaviour in ipairs(behaviours) do
    for _, list in ipairs { behaviour.variables, not behaviour.of and behaviour.constants or nil } do
      for _, declared in ipairs(list) do
        owners[declared.name] = behaviour.name
      end
    end
  end
  return owners
end

---The declarations that behaviours mention, by kind and then in the game model's order.
---@param model boceto.Model
---@param behaviours boceto.Behaviour[]
---@return boceto.Need[]
function M.of(model, behaviours)
  local walk, mentioned, members, needs = mentions.walker(model), {}, {}, {}
  for _, behaviour in ipairs(behaviours) do
    walk(behaviour, function(mention)
      mentioned[mention.kind .. " " .. mention.name] = true
    end)
    M.each_member(behaviour, function(kind, owner, name)
      members[kind .. " " .. owner] = tables.copy({ [name] = true }, members[kind .. " " .. owner])
    end)
  end
  for _, kind in ipairs(M.KINDS) do
    for _, declaration in ipairs(models.declared(model, kind)) do
      if mentioned[models.stored(kind) .. " " .. declaration.name] then
        local used = members[(kind == "action" and "action " or "signal ") .. declaration.name]
        needs[#needs + 1] = { kind = kind, declaration = declaration, members = used or {} }
      end
    end
  end
  return needs
end

return M
