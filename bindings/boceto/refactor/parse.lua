-- Turns an outline into a behaviour or a game model that is ready to be saved.
local assembly = require "boceto.behaviour.text.assembly"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local flattening = require "boceto.behaviour.flattening"
local outlines = require "boceto.behaviour.outline"
local repository = require "boceto.store.repository"
local schema = require "boceto.behaviour.schema"
local sensor_types = require "boceto.behaviour.sensor_types"
local summary = require "boceto.host.summary"
local tables = require "boceto.host.tables"
local text = require "boceto.behaviour.text"
local text_files = require "boceto.host.text_files"

local M = {}

local MOST_FAULTS = 100

---Faults as a failure, with themselves behind.
---@param faults boceto.OutlineFault[]
---@return nil, string message, string code, boceto.OutlineFault[] faults
local function refusal(faults)
  local lines = tables.map(faults, function(fault)
    local column = fault.line and fault.column and ":" .. fault.column or ""
    return fault.line and ("%s:%d%s: %s"):format(fault.file, fault.line, column, fault.message)
      or failure.told(fault)
  end)
  return nil, summary.text(lines), faults[1].code, faults
end

---Reads an outline, with no game model.
---@param bytes string
---@param file string
---@return boceto.TextReading? reading, string? message, string? code, boceto.OutlineFault[]? faults
function M.read(bytes, file)
  local decoded, message, code, fault = text_files.text(bytes, file)
  if not decoded then
    return nil, message, code, { fault }
  end
  local value, faults, _, reading = text.read(decoded, file)
  if not value then
    return refusal(faults)
  end
  return reading
end

---Gives the faults of linking their columns, and the way out for a state that was meant to be empty.
---@param faults boceto.LinkFault[]
---@param reading boceto.TextReading
---@return boceto.OutlineFault[]
local function placed(faults, reading)
  local spans = {}
  for _, span in ipairs(reading.spans) do
    spans[span.part] = span
  end
  return tables.map(faults, function(fault)
    local span, message = spans[fault.part], fault.message
    local fields = span and span.fields or {}
    local range = fields[fault.field]
      or fields.action
      or fields.use
      or fields.kind
      or fields.to
      or fields.name
    if reading.implied[fault.part] and fault.code == "unknown" then
      message = message .. "; a state runs the action of its name unless it is marked (empty)"
    end
    for _, name in ipairs(span and fault.code == "unknown" and tables.keys(fault.part.args or {}) or {}) do
      local field = schema.field(fault.part.kind, name)
      if field and outlines.is_option(field) then
        range, message =
          fields["args." .. name],
          ("%s; as an option, it needs a second bracket: () (%s = …)"):format(message, name)
      end
    end
    return {
      file = fault.file,
      line = fault.line,
      column = range and range.column,
      message = message,
      code = fault.code,
    }
  end)
end

---Checks what was read as saving it would.
---@param repo boceto.Repository
---@param reading boceto.TextReading
---@return table? value, string? message, string? code, boceto.OutlineFault[]? faults
function M.check(repo, reading)
  local value = assert(reading.value)
  if not value.kind then
    local game, message, code = core.model(value)
    if not game then
      return refusal {
        failure.from_text(assert(message), code, core.files[value]) --[[@as boceto.OutlineFault]],
      }
    end
    local faults = sensor_types.faults(value, repo.stored.bytes)
    if faults[1] then
      return refusal(placed(faults, reading))
    end
    return value
  end
  local game, message, code = repository.checked_model(repo)
  if not game then
    return nil, message, code
  end
  local plan, _, _, faults = repository.link(repo, value, game, "storing", MOST_FAULTS)
  if not plan then
    return refusal(assembly.sort(placed(assert(faults), reading)))
  end
  return value
end

---Settles the conflicts that the text says to take, those of inner parts first.
---@param reading boceto.TextReading
---@return boceto.OutlineFault[] faults
local function take(reading)
  local merge, value, faults = require "boceto.refactor.merge", assert(reading.value), {}
  for i = #reading.taken, 1, -1 do
    local taken, file = reading.taken[i], core.files[value]
    local _, message, code = merge.settle(value, taken, "theirs")
    if message then
      local fault = failure.from_text(message, code, file) --[[@as boceto.OutlineFault]]
      fault.line, fault.column = taken.line, 1
      table.insert(faults, 1, fault)
    end
  end
  return faults
end

---Makes what was read the next version of something, if it is one, with its conflicts settled as it says.
---@param repo boceto.Repository
---@param reading boceto.TextReading
---@param over? table
---@return table? value, string? message, string? code, boceto.OutlineFault[]? faults
function M.revise(repo, reading, over)
  local value = assert(reading.value)
  if over and (over.kind == nil) ~= (value.kind == nil) then
    local message = over.kind and "this is a game model, and not a behaviour (start it with machine or tree)"
      or "this is a behaviour, and not a game model (start it with model)"
    return refusal {
      { file = core.files[value], line = reading.spans[1].line, message = message, code = "invalid" },
    }
  elseif over then
    text.inherit(value, over)
    repo.loaded[value] = repo.loaded[over]
  end
  local faults = reading.taken[1] and take(reading) or {}
  if faults[1] then
    return refusal(faults)
  end
  flattening.homes[value] = value.kind and repo or nil
  return value
end

---@class boceto.Repository
local Repository = {}
M.methods = Repository

---Reads an [outline](text.md) as a behaviour or a game model, and checks it. Nothing is saved.
---
---    local old = assert(repo:get "Guard")
---    local new = assert(repo:parse(tostring(old):gsub("< 20", "< 30"), { over = old }))
---    assert(repo:save(new))
---@param outline string
---@param options? { file?: string, over?: table } `file` is what messages call the text; `over` is what it is an
---edit of, whose ids, positions and comments it keeps
---@return table? value, string? message, string? code
---@return boceto.OutlineFault[]? faults all of them, each with its `line` and, if that is known, its `column`
function Repository:parse(outline, options)
  repository.opened(self)
  failure.expect("the outline", outline, "string")
  options = failure.options(options, { "file: string", "over: table" })
  local reading, message, code, faults = M.read(outline, options.file or "outline")
  if not reading then
    return nil, message, code, faults
  end
  message, code, faults = select(2, M.revise(self, reading, options.over))
  if message then
    return nil, message, code, faults
  end
  return M.check(self, reading)
end

return M
