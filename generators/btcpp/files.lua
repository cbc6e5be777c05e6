-- Writes the file that a tree was imported from, with its other trees, and the files that it includes.
local entries_of = require "btcpp.entries"
local identifiers = require "kit.identifiers"
local memory = require "btcpp.memory"
local models = require "btcpp.models"
local recall = require "btcpp.recall"
local refuse = require "kit.refuse"
local remembered = require "kit.remembered"
local version3 = require "btcpp.version3"
local xml = require "kit.xml"

local M = {}

---A tree of the library.
---@class btcpp.Member
---@field behaviour table as `job.get` gives it
---@field record? btcpp.TreeRecord nil if it was made here
---@field entries btcpp.Entries
---@field id string
---@field passed table<string, boolean> its variables that a tree of the file gives a value
---@field defaulted boceto.Variable[] those whose first value must come from the node model

---One file being written.
---@class btcpp.File
---@field job kit.Job
---@field models btcpp.Models
---@field is_old boolean it is for v3
---@field package files btcpp.Files
---@field package record btcpp.FileRecord
---@field package members btcpp.Member[]
---@field package slots table<string, btcpp.Member|false> by ID, the trees that it had
---@field package named table<string, btcpp.Member> by name, with those of other files that it uses
---@field package ids table<string, true> taken
local File = {}

---The imported files of a job.
---@class btcpp.Files
---@field package job kit.Job
---@field package type_name fun(name: string): string
---@field package get fun(name: string): { behaviour: table?, record: btcpp.TreeRecord? }
---@field package included table<string, { text: string, by: table }> by path
---@field package respelt table<string, string> the names that others include requested files by
local Files = {}

---An import changes a name that is generic or taken to that of the file. Any other change is a user's.
---@param name string
---@param record btcpp.TreeRecord
---@return string id
local function id_of(name, record)
  local stem = record.file.stem:match "^%s*(.*%S)"
  return (name == stem or name:match "^(.*)_%d+$" == stem) and record.id or name
end

---@param node? table
---@param visit fun(node: table)
local function each_node(node, visit)
  if node then
    visit(node)
    each_node(node.guard, visit)
    for _, list in ipairs { "children", "on_halt" } do
      for _, child in ipairs(node[list] or {}) do
        each_node(child, visit)
      end
    end
  end
end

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

---@param found { behaviour: table, record: btcpp.TreeRecord? }
---@return btcpp.Member
function File:meet(found)
  local behaviour, record = found.behaviour, found.record
  local member = { behaviour = behaviour, record = record, passed = {}, defaulted = {} }
  member.entries = entries_of.new(behaviour, record, self.job.model)
  member.id = record and id_of(behaviour.name or record.id, record) or behaviour.name
  self.named[behaviour.name or ""] = member
  return member
end

---Makes a tree one of the file, and then those that it uses unless they belong to another.
---@param member btcpp.Member
function File:admit(member)
  local stem, count = self.ids[member.id] and member.behaviour.name or member.id, 1
  local has_slot = member.record and self.slots[member.record.id] == false
  member.id = stem
  while
    self.ids[member.id]
    or self.slots[member.id] == false and not (has_slot and member.id == member.record.id)
  do
    count = count + 1
    member.id = stem .. "_" .. count
  end
  if has_slot then
    self.slots[member.record.id] = member
  end
  self.members[#self.members + 1], self.ids[member.id] = member, true
  each_node(member.behaviour.root, function(node)
    self.is_old = self.is_old and not version3.came_newer(node)
    local found = node.use and not self.named[node.use] and self.files.get(node.use)
    if found and found.behaviour then
      local used = self:meet(found)
      if not used.record or self.slots[used.record.id] == false or self.slots[used.id] ~= nil then
        self:admit(used)
      end
    end
    local used = self.named[node.use]
    for _, variable in ipairs(used and used.behaviour.variables or {}) do
      local is_shared = node.share and member.entries.variables[variable.name] or nil
      used.passed[variable.name] = used.passed[variable.name]
        or is_shared ~= nil
        or node.args[variable.name] ~= nil
    end
  end)
end

---@param name string
---@return string id, btcpp.Entries? entries
function File:callee(name)
  local member = self.named[name]
  return member and member.id or name, member and member.entries
end

---@param member btcpp.Member
---@return kit.Element
function File:tree(member)
  local record = member.record
  local element = record and memory.element(record) or { tag = "BehaviorTree", attributes = {} }
  element[1] = recall.write(self, member)
  memory.title(element, "_description", member.behaviour.description, record and record.description)
  if not record or member.id ~= record.id then
    element.attributes.ID = member.id
  end
  for attribute, sensor in pairs(member.entries.sensors) do
    element.attributes[attribute] = sensor
  end
  return element
end

---Adds the entries that edits call for to the last node model. A file with none gets one only for what is new.
---@param root kit.Element
---@param listed table<btcpp.Member|string, true>
function File:complete_model(root, listed)
  local model, ids, added, has_actions = nil, {}, {}, false
  for _, section in ipairs(root) do
    for _, entry in ipairs(section.tag == "TreeNodesModel" and section or {}) do
      ids[(entry.attributes or {}).ID or entry.tag], has_actions = true, has_actions or entry.tag ~= "SubTree"
    end
    model = section.tag == "TreeNodesModel" and section or model
  end
  for _, action in ipairs(self.models.wanted) do
    local record = memory.declaration(action)
    local is_due = not record or record.entry and has_actions
    added[#added + 1] = is_due and not ids[self.models:id(action)] and self.models:action(action) or nil
  end
  for _, member in ipairs(self.members) do
    added[#added + 1] = not listed[member]
        and not ids[member.id]
        and member.defaulted[1]
        and self.models.tree(member)
      or nil
  end
  if added[1] and not model then
    model = { tag = "TreeNodesModel", attributes = {} }
    table.insert(root, model)
  end
  table.move(added, 1, #added, #(model or {}) + 1, model or {})
end

---@return kit.Element
function File:root()
  local record, trees, listed = self.record, {}, {}
  for _, member in ipairs(self.members) do
    trees[member] = self:tree(member)
  end
  local function entry(reference)
    local member, action =
      self.slots[reference.tree], reference.action and self.models:imported_as(reference.action)
    listed[member or ""] = true
    return member and self.models.tree(member) or action and self.models:action(action) or nil
  end
  local root, after = memory.element(record), 0
  for i = 3, #record do
    local member = self.slots[record[i].tree]
    root[#root + 1] = member and trees[member] or record[i][1] and memory.whole(record[i], entry) or nil
    after, trees[member or ""] = member and #root or after, nil
  end
  for _, member in ipairs(self.members) do
    if trees[member] then
      after = after + 1
      table.insert(root, after, trees[member])
    end
  end
  self:complete_model(root, listed)
  return root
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

---@param record btcpp.FileRecord
---@param path string
---@param by table the behaviour that was asked for
---@param seen table<string, true> paths
function Files:write_includes(record, path, by, seen)
  for i = 3, #record do
    local include = record[i]
    local written = include[1] == "include" and (include[2].path or ""):gsub("\\", "/"):match "^%s*(.*%S)"
    local target = written and not written:find "^/" and inside(path:gsub("[^/]*$", "") .. written)
    local name = target and include.first and include.stem and self:find(include.first, include.stem)
    if target and not seen[target] and (name or include.file) then
      local found = name and self.get(name) or nil
      local inner = found and assert(found.record).file or include.file
      local text, earlier = self:document(inner, found), self.included[target]
      if earlier and earlier.text ~= text then
        local message = "'%s' and '%s' include different files called %s (generate them into two folders)"
        refuse(message:format(earlier.by.name, by.name, target), by)
      end
      self.included[target], seen[target] = { text = text, by = by }, true
      self:write_includes(inner, target, by, seen)
    end
  end
end

---@param record btcpp.FileRecord
---@param first? { behaviour: table, record: btcpp.TreeRecord? } one of its trees
---@param is_main? boolean that is the one to execute
---@return string
function Files:document(record, first, is_main)
  local file =
    { files = self, job = self.job, record = record, members = {}, slots = {}, named = {}, ids = {} }
  file.models, file.is_old =
    models.new(self.job.model, self.type_name), (record[2].BTCPP_format or "3") == "3"
  setmetatable(file, { __index = File })
  for i = 3, #record do
    if record[i].tree then
      file.slots[record[i].tree] = false
    end
  end
  if first then
    file:admit(file:meet(first))
  end
  for i = 3, #record do
    local name = file.slots[record[i].tree] == false and self:find(record[i].tree, record.stem)
    if name and not file.named[name] then
      file:admit(file:meet(self.get(name)))
    end
  end
  local root, main = file:root(), record[2].main_tree_to_execute
  if main and file.slots[main] ~= nil then
    root.attributes.main_tree_to_execute = (not is_main and file.slots[main] or file.members[1]).id
  end
  return xml.document(root)
end

---@param behaviour boceto.Behaviour of the job, with a record
---@param stem string
---@return string
function Files:write(behaviour, stem)
  local copy, path = assert(self.job.get(behaviour)), identifiers.file(stem) .. ".xml"
  local record = assert(memory.tree(copy))
  if (record.file.included or ""):lower() == path:lower() then -- some disks would take the two for one
    self.respelt[path] = record.file.included
  end
  self:write_includes(record.file, path, copy, {})
  return self:document(record.file, { behaviour = copy, record = record }, true)
end

---@param written table<string, string> the files that were asked for
---@return table<string, string> all
function Files:with_includes(written)
  local all = {}
  for path, included in pairs(self.included) do
    all[path] = included.text
  end
  for path, text in pairs(written) do
    local included = self.included[path]
    if included and included.text ~= text and not self.respelt[path] then
      local message = "'%s' includes a file called %s, as another's would be (generate them into two folders)"
      refuse(message:format(included.by.name, path), included.by)
    end
    all[self.respelt[path] or path] = text
  end
  return all
end

---@param job kit.Job
---@param type_name fun(name: string): string
---@return btcpp.Files
function M.new(job, type_name)
  local self = { job = job, type_name = type_name, included = {}, respelt = {} }
  self.get = remembered(function(name)
    local behaviour = job.get(name)
    return { behaviour = behaviour, record = behaviour and memory.tree(behaviour) }
  end)
  return (setmetatable(self, { __index = Files }))
end

return M
