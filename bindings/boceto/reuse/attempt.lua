-- Lets a failure that a user can cause pass up through many calls, and come out as `nil, message, code`.
local M = {}

local Failure = {}

---Like `assert`, within `run`.
---@generic T
---@param value? T
---@param message? any
---@param code? any
---@return T
function M.check(value, message, code)
  return value or error(setmetatable({ message = message, code = code }, Failure))
end

---@param work function
---@param ... any
---@return any result, string? message, string? code
function M.run(work, ...)
  local ok, result = pcall(work, ...)
  if ok then
    return result
  elseif getmetatable(result) == Failure then
    return nil, result.message, result.code
  end
  error(result, 0)
end

return M
