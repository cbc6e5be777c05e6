-- Collects the failures of an import, so that one run names every file that fails.
local failure = require "boceto.host.failure"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.ImportFailures
---@field package messages string[]
---@field package code? string that of the first
---@field package has_stopped? boolean
local Failures = {}
Failures.__index = Failures

---@return boceto.ImportFailures
function M.new()
  return setmetatable({ messages = {} }, Failures)
end

---Stops with all the failures so far, a line each, if there are any.
function Failures:stop()
  if self.messages[1] then
    self.has_stopped = true
    failure.stop(table.concat(self.messages, "\n"), self.code)
  end
end

---Calls a function, and keeps its failure. A script that has failed may be past running, so that ends the import.
---@param body function
---@param ... any
---@return any value, string? message
function Failures:try(body, ...)
  local value, message, code = failure.catch(body, ...)
  if message and not (self.has_stopped or tables.position(self.messages, message)) then
    self.messages[#self.messages + 1], self.code = message, self.code or code
  end
  if code == "script" then
    self:stop()
  end
  return value, message
end

---@param message string
---@param paths string[]
---@return boolean
local function is_about(message, paths)
  for _, path in ipairs(paths) do
    if message:sub(1, #path + 1) == path .. ":" then
      return true
    end
  end
  return false
end

---Calls a function with some items. Whenever it fails at a file, it is called again without those that need it.
---@generic T
---@param items T[]
---@param files_of fun(item: T): string[]
---@param body fun(items: T[]): any
---@return any value of the call that went through
function Failures:sift(items, files_of, body)
  while true do
    local value, message = self:try(body, items)
    local rest = {}
    for _, item in ipairs(message and items or {}) do
      rest[#rest + 1] = not is_about(assert(message), files_of(item)) and item or nil
    end
    if not rest[1] or #rest == #items then
      return value
    end
    items = rest
  end
end

return M
