-- Refuses a method that is called without its colon, which would otherwise fail far from the mistake.
local failure = require "boceto.host.failure"

local M = {}

---The method behind each that `guard` has made.
---@type table<function, function>
M.originals = setmetatable({}, { __mode = "k" })

---Guards the methods that a class holds by now: its functions whose first parameter is `self`.
---@param class table
function M.guard(class)
  for name, method in pairs(class) do
    if type(method) == "function" and debug.getlocal(method, 1) == "self" and not name:find "^__" then
      class[name] = function(object, ...)
        if type(object) ~= "table" or not object[name] then
          failure.misuse(("'%s' is a method (call it with a colon, as in x:%s())"):format(name, name))
        end
        return method(object, ...) -- a tail call, so that an error still blames the caller
      end
      M.originals[class[name]] = method
    end
  end
end

return M
