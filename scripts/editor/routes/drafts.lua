-- The drafts of all tabs. These routes wait for the changes that make drafts follow, which share their worker.
local drafts = require "editor.drafts"
local files = require "boceto.tools.files"
local ports = require "editor.ports"
local tables = require "boceto.tools.tables"

local M = {
  slow = { list = "library", get = "library", put = "library" },
  on_files = true,
  needs = { get = "id", put = "id" },
}

local PRESENT_SECONDS = 10 -- a tab that is open lists the drafts more often than this

---Each draft in brief, and whether its tab has been heard from lately.
---@param repo boceto.Repository
---@param params { tab?: string }
---@param session boceto.editor.Session
function M.list(repo, params, session)
  if params.tab then
    if not session.heard[params.tab] and session.port then
      ports.remember(repo.path, session.port)
    end
    session.heard[params.tab] = os.time()
  end
  return tables.map(drafts.all(repo), function(draft)
    return {
      id = draft.id,
      tab = draft.tab,
      revision = draft.revision,
      time = draft.time,
      model = draft.model,
      title = draft.value.name,
      present = os.time() - (session.heard[draft.tab] or 0) < PRESENT_SECONDS,
    }
  end)
end

---@param repo boceto.Repository
---@param params { id: string }
---@return { text?: string }
function M.get(repo, params)
  return { id = params.id, text = select(2, drafts.read(repo, params.id)) }
end

---Writes a draft, or without `text` removes it. If its file is not the `owner`'s, or has followed a change
---since `revision`, that is left alone, and its `text` is given.
---@param repo boceto.Repository
---@param params { id: string, owner?: string, revision?: integer, text?: string }
---@return { text?: string }
function M.put(repo, params)
  local _ <close> = files.lock(repo.path)
  local held, text = drafts.read(repo, params.id)
  if held and (held.tab ~= params.owner or params.text and held.revision ~= params.revision) then
    return { id = params.id, text = text }
  end
  drafts.write(repo, params.id, params.text)
  return { id = params.id }
end

return M
