-- Lets a mistake of the user be raised deep in a module, whose entry points turn it into a failure.
local failure = require "boceto.host.failure"

local M = {}

local Refusal = {}

---@param message string
---@param code? string by default "invalid"
function M.raise(message, code)
  error(setmetatable({ message = message, code = code or "invalid" }, Refusal))
end

---@param code string
---@param format string
---@param ... any
function M.format(code, format, ...)
  M.raise(format:format(...), code)
end

---Refuses a part of a behaviour or a game model, with its file and line.
---@param whole table
---@param part? table
---@param code string
---@param format string
---@param ... any
function M.at(whole, part, code, format, ...)
  M.raise(failure.place(whole, part) .. format:format(...), code)
end

---Like `assert`, for a call that gives `nil, message, code`.
---@generic T
---@param value? T
---@param message? string
---@param code? string
---@return T
function M.check(value, message, code)
  if value == nil then
    M.raise(message --[[@as string]], code)
  end
  return value
end

---Calls a function, and gives its first result or what it refused. Other errors pass through.
---@param body function
---@param ... any
---@return any value, string? message, string? code
function M.catch(body, ...)
  local ok, result = pcall(body, ...)
  if ok then
    return result
  elseif getmetatable(result) ~= Refusal then
    error(result, 0)
  end
  return nil, result.message, result.code
end

return M
