-- The imported files of a job: those that were asked for, and those that they include.
local file = require "btcpp.file"
local identifiers = require "kit.identifiers"
local memory = require "btcpp.memory"
local refuse = require "kit.refuse"
local remembered = require "kit.remembered"

local M = {}

local MAX_CLIMB = 8

---@alias btcpp.Found { behaviour: table, record: btcpp.TreeRecord? } empty if the library has no such behaviour

---@class btcpp.Files
---@field job kit.Job
---@field type_name fun(name: string): string
---@field get fun(name: string): btcpp.Found
---@field package written table<string, { text: string, by: table }> by path, with the behaviour that was asked for
---@field package moved table<string, string> the path of each that was asked for, by the usual one
---@field package layouts table<btcpp.FileRecord, btcpp.FileRecord> the whole one for each that is brief
local Files = {}

---The tree that a file had under an ID, whatever it is called now.
---@param id string
---@param stem string
---@return string? name
function Files:find(id, stem)
  local function among(names)
    for _, name in ipairs(names) do
      local record = self.get(name).record
      if record and record.id == id and record.file.stem == stem then
        return name
      end
    end
  end
  -- Equal trees of two files are stored once, as the first file's.
  return among { id, stem } or among(self.job.names()) or (self.get(id).record or {}).id == id and id or nil
end

---The layout of a file whose keepers are gone: the trees that are left of it, and the entries that they need.
---@param self btcpp.Files
---@param brief btcpp.FileRecord
---@param left btcpp.Found[]
---@return btcpp.FileRecord
local function rebuilt(self, brief, left)
  local record, model, called = { stem = brief.stem, included = brief.included }, { "TreeNodesModel", {} }, {}
  table.move(brief, 1, #brief, 1, record)
  for _, found in ipairs(left) do
    record[#record + 1] = { tree = found.record.id }
    model[#model + 1] = found.record.entry and record[#record]
    file.each_node(found.behaviour.root, function(node)
      called[node.action or ""] = true
    end)
  end
  for _, action in ipairs(self.job.model.actions) do
    local declared = called[action.name] and memory.declaration(action)
    model[#model + 1] = declared and declared.entry and { action = declared.was[1] } or nil
  end
  record[#record + 1] = model[3] and model
  return record
end

---A tree's record of its file, or else that of a tree that holds the whole layout.
---@param record btcpp.FileRecord
---@return btcpp.FileRecord
function Files:layout(record)
  local left = {}
  local function among(names)
    for _, name in ipairs(names) do
      local found = self.get(name)
      local other = found.record and found.record.file
      if other and other.stamp == record.stamp and not other.keeper then
        return other
      end
      left[#left + 1] = other and other.stamp == record.stamp and found or nil
    end
  end
  if record.keeper and not self.layouts[record] then
    self.layouts[record] = among { record.keeper } or among(self.job.names()) or rebuilt(self, record, left)
  end
  return self.layouts[record] or record
end

---A path with no "." or "..", unless it leads out of the folder that it starts in.
---@param path string
---@return string?
local function inside(path)
  local steps = {}
  for step in path:gmatch "[^/]+" do
    if step == ".." and not table.remove(steps) then
      return nil
    end
    steps[#steps + 1] = step ~= "." and step ~= ".." and step or nil
  end
  return steps[1] and table.concat(steps, "/")
end

---An included file, and where it goes.
---@alias btcpp.Included { path: string, record: btcpp.FileRecord, first: btcpp.Found? }

---Adds what a file includes to a list, and what those include. One that the library lacks stays a reference.
---@param record btcpp.FileRecord
---@param path string
---@param list btcpp.Included[]|table<string, true> and its paths
---@return boolean stays whether all are inside the folder
function Files:gather(record, path, list)
  local stays = true
  for i = 3, #record do
    local include = record[i]
    local given = include[1] == "include" and (include[2].path or ""):gsub("\\", "/"):match "^%s*(.*%S)"
    local name = given and include.first and include.stem and self:find(include.first, include.stem)
    if given and not given:find "^/" and (name or include.file) then
      local target, first = inside(path:gsub("[^/]*$", "") .. given), name and self.get(name) or nil
      local inner = first and self:layout(assert(first.record).file) or include.file
      if target and not list[target] and not list[inner] then
        list[#list + 1], list[target], list[inner] =
          { path = target, record = inner, first = first }, true, true
        stays, list[inner] = self:gather(inner, target, list) and stays, nil
      end
      stays = stays and target ~= nil
    end
  end
  return stays
end

---@param path string
---@param text string
---@param by table
function Files:add(path, text, by)
  local earlier = self.written[path]
  if earlier and earlier.text ~= text then
    local message = "'%s' and '%s' need different files called %s (generate them into two folders)"
    refuse(message:format(earlier.by.name, by.name, path), by)
  end
  self.written[path] = { text = text, by = by }
end

---@param behaviour boceto.Behaviour of the job, with a record
---@param stem string
---@return string
function Files:write(behaviour, stem)
  local copy, usual = assert(self.job.get(behaviour)), identifiers.file(stem) .. ".xml"
  local record = assert(memory.tree(copy))
  record.file = self:layout(record.file)
  local included = record.file.included or ""
  local path, list = included:lower() == usual:lower() and included or usual, {} -- a disk may take them for one
  for _ = 1, MAX_CLIMB do
    if self:gather(record.file, path, list) then
      break
    end
    path, list = "trees/" .. path, {} -- so that "../" leads to a place in the folder
  end
  for _, other in ipairs(list) do
    self:add(other.path, file.write(self, other.record, other.first), copy)
  end
  local text = file.write(self, record.file, { behaviour = copy, record = record }, true)
  self.moved[usual] = path
  if path:match "[^/]*$" ~= included then -- else it stands for the included one, whichever tree is its main
    self:add(path, text, copy)
  end
  return text
end

---@param asked table<string, string> the files of the job's behaviours, by their usual paths
---@return table<string, string> all
function Files:with_includes(asked)
  local all = {}
  for path, written in pairs(self.written) do
    all[path] = written.text
  end
  for usual, text in pairs(asked) do
    local path = self.moved[usual] or usual
    local other = self.written[path]
    if other and not self.moved[usual] then
      self:add(path, text, { name = usual:match "^(.*)%." })
    end
    all[path] = text
  end
  return all
end

---@param job kit.Job
---@param type_name fun(name: string): string
---@return btcpp.Files
function M.new(job, type_name)
  local self = { job = job, type_name = type_name, written = {}, moved = {}, layouts = {} }
  self.get = remembered(function(name)
    local behaviour = job.get(name)
    return { behaviour = behaviour, record = behaviour and memory.tree(behaviour) }
  end)
  return (setmetatable(self, { __index = Files }))
end

return M
