-- The two ways to give up: on the whole import, or on one node, which is then kept as a foreign one.
local M = {}

---Ends the import, for a fault in a file.
---@param file string
---@param element boceto.Element
---@param format string
---@param ... any
function M.fault(file, element, format, ...)
  error { message = ("%s:%d: %s"):format(file, element.line, format:format(...)), code = "invalid" }
end

---Gives up on something sound that Boceto cannot say.
---@param format string
---@param ... any
function M.refuse(format, ...)
  error { refusal = format:format(...) }
end

---Calls a function, and returns its result, or nil and why it refused.
---@param call function
---@param ... any
---@return any result, string? message
function M.catch(call, ...)
  local ok, result = pcall(call, ...)
  if ok then
    return result
  elseif type(result) == "table" and result.refusal then
    return nil, result.refusal
  end
  error(result, 0)
end

return M
