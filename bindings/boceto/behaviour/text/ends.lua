-- The ends of transitions as an outline has them: paths of the titles on the states' own lines.
local ids = require "boceto.behaviour.ids"
local tables = require "boceto.host.tables"

local M = {}

---`label #tag`, with either or both. A state's label is its name, or else that of what it runs.
---@alias boceto.Title { label?: string, tag?: string }

---@class boceto.TitlePath: { [integer]: boceto.Title }
---@field rooted? boolean it starts at the top of the machine

---The states of one machine, by their titles.
---@class boceto.Directory
---@field top table
---@field titles table<table, boceto.Title>
---@field holders table<table, table>
---@field package labelled table<table, table<string, table[]>> by level, and under itself for all of them
---@field package tagged table<table, table<string, table>> by level
local Directory = {}
Directory.__index = Directory

---@param top table a behaviour or a machine node
---@param titles table<table, boceto.Title>
---@return boceto.Directory
function M.directory(top, titles)
  local self =
    setmetatable({ top = top, titles = titles, holders = {}, labelled = {}, tagged = {} }, Directory)
  local found = { top }
  self.labelled[self] = {}
  for _, level in ipairs(found) do
    self.labelled[level], self.tagged[level] = {}, {}
    for _, state in ipairs(level.states or {}) do
      local title = titles[state]
      found[#found + 1], self.holders[state] = state, level
      self.tagged[level][title.tag or false] = state
      for _, scope in ipairs(title.label and { self.labelled[level], self.labelled[self] } or {}) do
        scope[title.label] = scope[title.label] or {}
        table.insert(scope[title.label], state)
      end
    end
  end
  return self
end

---@param level table
---@param title boceto.Title
---@return table?
function Directory:child(level, title)
  if title.tag then
    local state = self.tagged[level][title.tag]
    return state and (not title.label or title.label == self.titles[state].label) and state or nil
  end
  local namesakes = self.labelled[level][title.label] or {}
  for _, state in ipairs(namesakes) do
    if not (namesakes[2] and self.titles[state].tag) then
      return state
    end
  end
end

---The state that a path means in a level: one below it, or below a level around it, or else the only one of
---that name in the machine.
---@param level table
---@param path boceto.TitlePath
---@return table?
function Directory:find(level, path)
  local from = path.rooted and self.top or level ---@type table?
  while from do
    local state = from ---@type table?
    for _, title in ipairs(path) do
      state = state and self:child(state, title)
    end
    if state then
      return state
    end
    from = self.holders[from]
  end
  local namesakes = not (path.rooted or path[2] or path[1].tag) and self:named(path[1].label) or {}
  return not namesakes[2] and namesakes[1] or nil
end

---@param label string
---@return table[]
function Directory:named(label)
  return self.labelled[self][label] or {}
end

---@return string[]
function Directory:labels()
  return tables.keys(self.labelled[self])
end

---The path to a state: down from a level that holds it, and otherwise from the top.
---@param level table
---@param state table
---@return boceto.TitlePath
function Directory:path(level, state)
  local path = {}
  while self.holders[state] and not rawequal(state, level) or not path[1] do
    table.insert(path, 1, self.titles[state])
    state = self.holders[state]
  end
  path.rooted = not rawequal(state, level) or nil
  return path
end

---Gives provisional ids to the states and transitions of a level that have none.
---@param level table
function M.number(level)
  local all, taken, last = tables.append(tables.copy(level.states or {}), level.transitions or {}), {}, 0
  for _, part in ipairs(all) do
    taken[tostring(part.id)] = true
  end
  for _, part in ipairs(all) do
    if part.id == nil then
      repeat
        last = last + 1
      until not taken[tostring(last)]
      part.id = last
      ids.loosen(part)
    end
  end
end

return M
