-- Keeps the host's locale out of the API. It would change how Lua writes and reads numbers, orders
-- strings and classes characters, so each call from outside runs in the "C" locale.
-- As every such call passes here, this is also where a method without its object is refused.
local core = require "boceto.core"
local failure = require "boceto.host.failure"

local is_c_locale, in_c_locale = core.is_c_locale, core.in_c_locale

local M = {}

---The function behind each that `shield` has made.
---@type table<function, function>
M.originals = setmetatable({}, { __mode = "k" })

---The core's functions heed no locale.
---@param fn function
---@return boolean
local function is_lua(fn)
  return debug.getinfo(fn, "S").what ~= "C"
end

---Shields the functions that a module, a class or a metatable holds by now.
---@param ... table
function M.shield(...)
  for _, holder in ipairs { ... } do
    for name, original in pairs(holder) do
      if type(original) == "function" and not M.originals[original] and is_lua(original) then
        local is_method = debug.getlocal(original, 1) == "self" and not name:find "^__"
        -- Tail calls, so that an error still blames the caller.
        holder[name] = function(...)
          if is_method and not (type((...)) == "table" and (...)[name]) then
            failure.misuse(("'%s' is a method (call it with a colon, as in x:%s())"):format(name, name))
          elseif is_c_locale() then
            return original(...)
          end
          return in_c_locale(original, ...)
        end
        M.originals[holder[name]] = original
      end
    end
  end
end

return M
