-- An import gives up at its first fault, however deep in the work that is found.
local M = {}

local Stop = {}

---@param code string
---@param format string
---@param ... any
function M.stop(code, format, ...)
  error(setmetatable({ message = format:format(...), code = code }, Stop))
end

---Passes a value on, or stops with the failure.
---@generic T
---@param value? T
---@param message? string
---@param code? string
---@return T
function M.check(value, message, code)
  if not value then
    M.stop(code or "invalid", "%s", message)
  end
  return value
end

---Calls `work`, and turns a stop into `nil, message, code`.
---@param work function
---@param ... any
---@return any value, string? message, string? code
function M.run(work, ...)
  local ok, value = pcall(work, ...)
  if ok then
    return value
  elseif getmetatable(value) ~= Stop then
    error(value, 0)
  end
  return nil, value.message, value.code
end

return M
