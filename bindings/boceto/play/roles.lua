-- Compiles the behaviours of a match, and puts a fault in the compiled code in the designer's terms.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local models = require "boceto.behaviour.game_model"
local sandbox = require "boceto.host.sandbox"
local vectors = require "boceto.behaviour.vectors"

local M = {}

local LUA = { name = "lua", path = core.home .. "/generators/lua/init.lua", shadows = {} }

---Names the chunk of a compiled behaviour in Lua's messages.
M.CHUNK = "behaviour %d"

---@param repo boceto.Repository
---@param body boceto.WorldBody
---@return string place, string title
local function describe(repo, body)
  local place = (body.file or core.files[repo.model]) .. (body.line and ":" .. body.line or "")
  if body.kind == "preamble" then
    return place, "the preamble"
  end
  return place,
    (body.kind == "halt" and "the halt of '%s'" or "the " .. models.KINDS[body.kind].noun .. " '%s'"):format(
      body.name
    )
end

---@param repo boceto.Repository
---@param body boceto.WorldBody
---@param line integer|string within the body
---@param fault string
---@return string
local function in_body(repo, body, line, fault)
  local place, title = describe(repo, body)
  return ("%s: line %s of %s: %s"):format(place, line, title, fault)
end

---@param repo boceto.Repository
---@param box boceto.Sandbox
---@param compiler table
---@param behaviour string|boceto.Behaviour
---@param tapes? boolean
---@return boceto.Compiled
local function compile(repo, box, compiler, behaviour, tapes)
  local plan <close> = failure.check(repo:plan(behaviour))
  local ok, compiled, code =
    box:call(compiler.compile, core.parcel(plan, "plan"), vectors.flatten(repo.model), tapes)
  if not ok then
    failure.stop(compiled, code)
  elseif compiled.missing then
    local text = "%s: %s has no Lua body (give it one for the target 'world')"
    failure.stopf("missing", text, describe(repo, compiled.missing))
  elseif compiled.broken then
    local fault = failure.from_text(compiled.broken.message, "script", "")
    failure.stop(in_body(repo, compiled.broken.body, fault.line or 1, fault.message), fault.code)
  end
  return compiled
end

---Compiles each behaviour once.
---@param repo boceto.Repository
---@param behaviours (string|boceto.Behaviour)[]
---@param tapes? boolean their agents tape their ticks
---@return boceto.Compiled[]? compiled one for each
---@return string? message, string? code, integer? position of the one at fault
function M.compile(repo, behaviours, tapes)
  local box <close> = sandbox.new { scripts = { LUA }, instructions = 0, seconds = 30 }
  local compiler, made, list = box:admit "boceto.play.compiler", {}, {}
  for i, behaviour in ipairs(behaviours) do
    if not made[behaviour] then
      local compiled, message, code = failure.catch(compile, repo, box, compiler, behaviour, tapes)
      if not compiled then
        return nil, message, code, i
      end
      made[behaviour] = compiled
    end
    list[i] = made[behaviour]
  end
  return list
end

---Replaces the place in a compiled behaviour that a message begins with, if it does.
---@param repo boceto.Repository
---@param compiled boceto.Compiled[] by the number of their chunks
---@param message string
---@return string
function M.locate(repo, compiled, message)
  local number, at, fault = message:match "^behaviour (%d+):(%d+): (.*)"
  local role, line = compiled[tonumber(number)], tonumber(at)
  if not role then
    return message
  end
  for _, body in ipairs(role.bodies) do
    if body.first <= line and line <= body.last then
      return in_body(repo, body, line - body.first + 1, fault)
    end
  end
  local advice = fault:find "^attempt to" and " (see that each sensor and output gives a value of its type)"
  return ("%s: %s%s"):format(role.file or role.name, fault, advice or "")
end

return M
