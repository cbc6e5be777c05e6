-- Writes a short routine in place if it has only one caller.
local code = require "kit.code"
local nodes = require "kit.passes.nodes"

local SHORT = 3 -- statements, at any depth

local MOVABLE = { assign = true, ["do"] = true, ["if"] = true, switch = true, ["while"] = true }

---@param block kit.Statement[]
---@param room integer
---@return integer room what the block leaves of it; below 0 if it does not fit, or cannot move
local function room_after(block, room)
  for _, statement in ipairs(block) do
    room = MOVABLE[statement.kind] and room - 1 or -1
    if room < 0 then
      break
    elseif statement.arms then
      for _, arm in ipairs(statement.arms) do
        room = room_after(arm.body, room)
      end
      room = room_after(statement.otherwise or {}, room)
    end
  end
  return room
end

---@param program kit.Program
---@param survey kit.Survey
return function(program, survey)
  local short, kept = {}, {}
  for _, fn in ipairs(program.functions) do
    local function is_inlined(callee)
      return callee and short[callee] and (callee.use == fn.use or not callee.use)
    end
    local function inline(block)
      local pieces = {}
      for i, statement in ipairs(block) do
        local callee = statement.kind == "do" and statement.value.fn
        if callee and is_inlined(callee) then
          survey.absorb(fn, callee)
          pieces[i] = callee.body
        else
          pieces[i] = statement.arms and nodes.map_blocks(statement, inline) or statement
        end
      end
      return nodes.or_former(code.block(pieces), block)
    end
    for callee in pairs(survey.of[fn].callees) do
      if is_inlined(callee) then
        fn.body = inline(fn.body)
        break
      end
    end
    local is_plain = not (survey.fixed[fn] or fn.parameters or fn.returns)
    short[fn] = is_plain and survey.calls[fn] == 1 and room_after(fn.body, SHORT) >= 0
  end
  for _, fn in ipairs(program.functions) do
    kept[#kept + 1] = survey.of[fn] and fn or nil
  end
  program.functions = kept
end
