-- What a refactoring has to say: notes, and objections, which refuse it unless it is forced.
local core = require "boceto.core"
local failure = require "boceto.host.failure"

local M = {}

---@class boceto.Remarks
---@field note fun(format: string, ...: any)
---@field object fun(part: table, way_out: string, format: string, ...: any)
---@field settle fun() refuses if there are objections; the edit changes nothing before it calls this

---For each behaviour, the line that each objection was about, by its text.
---@type table<boceto.Behaviour, table<string, integer?>>
local lines = setmetatable({}, { __mode = "k" })

---The line that a note is about, if it was an objection.
---@param behaviour boceto.Behaviour
---@param note string
---@return integer?
function M.line(behaviour, note)
  return lines[behaviour] and lines[behaviour][note]
end

---Makes an edit, and gives its result with its notes, one a line. Forced, each objection is a note.
---@param behaviour boceto.Behaviour
---@param force? boolean
---@param edit fun(remarks: boceto.Remarks): table
---@return any part, string? message, string? code
function M.editing(behaviour, force, edit)
  local notes, refusals, said = {}, {}, {}
  local function say(text)
    local is_new = not said[text]
    notes[#notes + 1], said[text] = is_new and text:gsub("%s*[\r\n]%s*", " ") or nil, true
    return is_new
  end
  local part, message, code = failure.catch(edit, {
    note = function(format, ...)
      say(format:format(...))
    end,
    object = function(blamed, way_out, format, ...)
      if say(format:format(...)) then
        lines[behaviour] = lines[behaviour] or {}
        lines[behaviour][notes[#notes]] = core.lines[blamed] or core.lines[behaviour]
        local place = failure.place(behaviour, blamed)
        refusals[#refusals + 1] = ("%s%s (%s, or use force)"):format(place, notes[#notes], way_out)
      end
    end,
    settle = function()
      if refusals[1] and not force then
        failure.stop(table.concat(refusals, "\n"), "invalid")
      end
    end,
  })
  if not part then
    return nil, message, code
  elseif notes[1] then
    return part, table.concat(notes, "\n")
  end
  return part
end

return M
