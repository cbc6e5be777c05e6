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
---@param params { behaviour: boceto.Behaviour }
function M.of(repo, params)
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

  return tables.map(failure.check(repo:check(drawing)), function(finding)
    local where = locate(finding)
    local elsewhere = not where and finding.file and ("%s:%s: "):format(finding.file, finding.line or 1)
    return {
      severity = finding.severity,
      code = finding.code,
      message = views.cite_drafts(repo, (elsewhere or "") .. finding.message),
      address = where or {},
    }
  end)
end

return M
