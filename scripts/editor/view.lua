-- Lays drafts over a repository, so that a route sees the library as a tab shows it.
local drafts = require "editor.drafts"
local failure = require "boceto.tools.failure"
local files = require "boceto.tools.files"
local json = require "editor.json"
local store = require "boceto.tools.store"

local M = {}

---A draft as the page names it in a request. Its value is in the request, or else in its file.
---@class boceto.editor.DraftReference
---@field id string
---@field model? boolean
---@field name? string
---@field value? table
---@field given? boolean its value is the request's `behaviour`

---A draft's behaviour under the name that others know it by, whatever has been typed in its place.
---@param repo boceto.Repository
---@param draft boceto.editor.Draft|boceto.editor.DraftReference
---@return boceto.Behaviour? behaviour nil for the game model, or if its shape is wrong
---@return boolean? usable false if it is new, and has no name or that of a saved behaviour
function M.behaviour_of(repo, draft)
  local behaviour = not draft.model and json.to_behaviour(draft.value)
  if not behaviour then
    return nil
  end
  behaviour.name = draft.name or behaviour.name
  return behaviour,
    draft.name ~= nil or (behaviour.name or ""):find "%S" ~= nil and not repo:get(behaviour.name)
end

---What a name runs, which for a variant is its base.
---@param repo boceto.Repository
---@param name string
---@param passed? table<string, true>
---@return boceto.Behaviour? behaviour, string? message, string? code
function M.base_of(repo, name, passed)
  local found, message, code = repo:get(name)
  passed = passed or {}
  if not (found and found.of) or passed[name] then
    return found, message, code
  end
  passed[name] = true
  return M.base_of(repo, found.of, passed)
end

---Has a message name a view's drafts in place of their files, whose lines are not theirs.
---@param view boceto.Repository
---@param message string
---@return string
function M.cite_drafts(view, message)
  for file, name in pairs(store.drafted_files(view)) do
    local place = files.join(view.path, file):gsub("%p", "%%%0") .. "[:%d]*:"
    message = message:gsub(place, function()
      return ("the unsaved draft of %s:"):format(name and ("'%s'"):format(name) or "the game model")
    end)
  end
  return message
end

---Like `repo:view`, for a body that stops at a failure. It then stops with one that cites the drafts.
---@param repo boceto.Repository
---@param unsaved boceto.Drafts
---@param body fun(repo: boceto.Repository): any
---@return any result
function M.open(repo, unsaved, body)
  return failure.check(repo:view(unsaved, function(view)
    local result, message, code = failure.catch(body, view)
    return result, message and M.cite_drafts(view, message), code
  end))
end

---Calls a function on the view of a request's drafts. Of two drafts of one behaviour, the later counts.
---@param repo boceto.Repository
---@param params { drafts?: boceto.editor.DraftReference[], behaviour?: table }
---@param body fun(repo: boceto.Repository): any
---@return any result
function M.of_request(repo, params, body)
  local unsaved, positions = { behaviours = {} }, {}
  for _, named in ipairs(params.drafts or {}) do
    local value = named.given and params.behaviour or named.value
    local draft = value and { model = named.model, name = named.name, value = value }
      or drafts.read(repo, named.id)
    if draft and draft.model then
      unsaved.model = failure.check(json.to_model(draft.value))
    elseif draft then
      local behaviour, usable = M.behaviour_of(repo, draft)
      if behaviour and usable then
        positions[behaviour.name] = positions[behaviour.name] or #unsaved.behaviours + 1
        unsaved.behaviours[positions[behaviour.name]] = behaviour
      end
    end
  end
  if not (unsaved.model or unsaved.behaviours[1]) then
    return body(repo)
  end
  return M.open(repo, unsaved, body)
end

return M
