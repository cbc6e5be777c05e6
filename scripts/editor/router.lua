-- Finds the routes in routes/, and calls them with JSON in and JSON out.
local core = require "boceto.core"
local files = require "boceto.files"
local json = require "editor.json"
local refusal = require "boceto.refusal"
local tables = require "boceto.tables"

local M = {}

local STATUS = { unknown = 404, conflict = 409, exists = 409, internal = 500 }

---@class boceto.editor.Route
---@field file string
---@field run fun(repo?: boceto.Repository, params: table, session: boceto.editor.Session): any, string?, string?
---@field slow? boolean it runs in a worker
---@field anywhere? boolean it runs even if no repository can be opened

---@param status integer
---@param message string
---@param code string
---@return integer status, string body
function M.failure(status, message, code)
  return status, json.encode { message = message, code = code }
end

---@param name string such as "library.list"
---@return boceto.editor.Route?
function M.find(name)
  local file, method = name:match "^([%w_]+)%.([%w_]+)$"
  if not (file and tables.position(files.list(core.home .. "/editor/routes") or {}, file .. ".lua")) then
    return nil
  end
  local routes = require("editor.routes." .. file)
  local slow, anywhere = (routes.slow or {})[method], (routes.anywhere or {})[method]
  return type(routes[method]) == "function"
      and { file = file, run = routes[method], slow = slow, anywhere = anywhere }
    or nil
end

---@param route boceto.editor.Route
---@param params table
---@param session boceto.editor.Session
---@return integer status, string body
local function run(route, params, session)
  local value
  local repo, message, code = session:current()
  if repo or route.anywhere then
    value, message, code = refusal.catch(function()
      local result, fault, kind = route.run(repo, params, session)
      if not result and fault then
        refusal.raise(fault, kind)
      end
      return result
    end)
  end
  if not value and message then
    return M.failure(STATUS[code] or 400, message, code or "invalid")
  end
  return 200, json.encode(value)
end

---Calls a route. What it raises is a failure with the code "internal".
---@param route boceto.editor.Route
---@param body string
---@param session boceto.editor.Session
---@return integer status, string body
function M.call(route, body, session)
  local params = json.decode(body)
  if not params then
    return M.failure(400, "the request's body is not a JSON object", "syntax")
  end
  local ok, status, reply = pcall(run, route, params, session)
  if not ok then
    return M.failure(500, tostring(status), "internal")
  end
  return status, reply
end

return M
