-- What `check` finds in a drawing, by address.
local address = require "editor.address"
local documents = require "boceto.tools.documents"
local failure = require "boceto.tools.failure"
local tables = require "boceto.tools.tables"
local views = require "editor.view"

local M = {
  slow = true,
  stoppable = true,
  needs = { of = "behaviour" },
}

---@param repo boceto.Repository
---@param params { behaviour: boceto.Behaviour, with?: string[], silenced?: boolean }
---@param session boceto.editor.Session
function M.of(repo, params, session)
  local drawing = params.behaviour
  local sites = documents.sites_with_paths(drawing)

  ---@param finding boceto.Finding
  local function locate(finding)
    for _, site in ipairs(finding.behaviour == drawing.name and sites or {}) do
      if site.path == finding.path and documents.transition_at(site) == finding.transition then
        return address.of(site)
      end
    end
  end

  local found = failure.check(repo:check(drawing, { with = params.with, silenced = params.silenced }))
  return tables.map(found, function(finding)
    local where = locate(finding)
    local elsewhere = not where and finding.file and ("%s:%s: "):format(finding.file, finding.line or 1)
    return {
      severity = finding.severity,
      code = finding.code,
      message = session:shortened(views.cite_drafts(repo, (elsewhere or "") .. finding.message)),
      address = where or {},
      part = where and finding.severity == "warning" and tables.map(finding.address, function(key)
        return type(key) == "number" and key - 1 or key
      end) or nil,
      allow = finding.allow,
      silenced = finding.silenced,
    }
  end)
end

---The rules that run only on request.
---@param repo boceto.Repository
function M.optional(repo)
  local optional = {}
  for _, rule in ipairs(repo:rules()) do
    optional[#optional + 1] = rule.optional and { name = rule.name, description = rule.description } or nil
  end
  return optional
end

return M
