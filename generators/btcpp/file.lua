-- Writes the file that a tree was imported from: its trees, those made here that they use, and its node model.
local entries_of = require "btcpp.entries"
local export = require "kit.export"
local fitting = require "btcpp.fitting"
local imported = require "btcpp.imported"
local memory = require "btcpp.memory"
local models = require "btcpp.models"
local nodes = require "btcpp.nodes"
local version3 = require "btcpp.version3"
local xml = require "kit.xml"

local M = {}

---A tree of the library.
---@class btcpp.Member
---@field behaviour table as `job.get` gives it
---@field record? btcpp.TreeRecord nil if it was made here
---@field entries btcpp.Entries
---@field id string
---@field is_here? boolean it is written in this file
---@field calls integer by the trees of the file
---@field passed table<string, integer> how many of those give each variable a value
---@field copied table<table[], string[]> what each scope copies, by the list of its children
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
---@field package skips table<table, boolean> by node
---@field package ids table<string, true> taken
local File = {}

---An import changes a name that is generic or taken to that of the file. Any other change is a user's.
---@param name string
---@param record btcpp.TreeRecord
---@return string id
local function id_of(name, record)
  local stem = record.file.stem:match "^%s*(.*%S)"
  local is_unchanged = name == record.id or name == stem or name:match "^(.*)_%d+$" == stem
  return is_unchanged and record.id or export.style(name)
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

M.each_node = each_node

---@param node table
---@param parent table
---@return table stand_in what linking puts in the place of a disabled node
local function skipped(node, parent)
  local name = node.name or node.action or node.use or node.type
  ---@type table<string, string|integer|table|nil>, table<string, string|table>
  local skip, never =
    { kind = "result", status = "skipped", name = name, line = node.line },
    { kind = "condition", when = "false" }
  for _, hook in ipairs(fitting.HOOKS) do
    skip[hook], never[hook] = {}, {}
  end
  skip.guard = (parent.kind == "priority" or parent.kind == "utility") and never or nil
  return skip
end

---A copy of a behaviour or a node with nothing disabled in it. Elements are recalled from nodes as they were
---written, so one would come back to life.
---@param part table
---@param parent? table
---@return table
local function enabled(part, parent)
  if parent and part.disabled then
    return skipped(part, parent)
  end
  local copy = fitting.shallow_copy(part)
  copy.root = part.root and enabled(part.root, part)
  copy.guard = part.guard and not part.guard.disabled and enabled(part.guard, part) or nil
  for _, list in ipairs { "children", table.unpack(fitting.HOOKS) } do
    copy[list] = part[list] and {}
    for _, held in ipairs(part[list] or {}) do
      copy[list][#copy[list] + 1] = (list == "children" or not held.disabled) and enabled(held, part) or nil
    end
  end
  return copy
end

---@param found btcpp.Found
---@return btcpp.Member
function File:meet(found)
  local behaviour, record = enabled(found.behaviour), found.record
  local member = { behaviour = behaviour, record = record, calls = 0, passed = {}, defaulted = {} }
  member.entries = entries_of.new(behaviour, record, self.job.model)
  member.id = record and id_of(behaviour.name or record.id, record) or export.style(behaviour.name)
  self.named[behaviour.name or ""] = member
  return member
end

---@param caller btcpp.Member
---@param node boceto.Node
---@param used btcpp.Member
local function note_call(caller, node, used)
  used.calls = used.calls + 1
  for _, variable in ipairs(used.behaviour.variables) do
    local name = variable.name
    if node.args[name] ~= nil or node.share and not name:find "^_" and caller.entries.variables[name] then
      used.passed[name] = (used.passed[name] or 0) + 1
    end
    if used.is_here and node.args[name] ~= nil then
      used.entries:expose(name)
    end
  end
end

---Makes a tree one of the file, and then those that it uses unless they belong to another.
---@param member btcpp.Member
function File:admit(member)
  local stem, count = self.ids[member.id] and export.style(member.behaviour.name) or member.id, 1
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
  self.members[#self.members + 1], self.ids[member.id], member.is_here = member, true, true
  each_node(member.behaviour.root, function(node)
    self.is_old = self.is_old and not version3.came_newer(node)
    local found = node.use and not self.named[node.use] and self.files.get(node.use)
    if found and found.behaviour then
      local used = self:meet(found)
      if not used.record or self.slots[used.record.id] ~= nil or self.slots[used.id] ~= nil then
        self:admit(used)
      end
    end
    if self.named[node.use] then
      note_call(member, node, self.named[node.use])
    end
  end)
end

---@param name string
---@return string id, btcpp.Entries? entries
function File:callee(name)
  local member = self.named[name]
  return member and member.id or name, member and member.entries
end

---Whether a node may be skipped, by all that is in it and in the trees that it uses.
---@param node table
---@return boolean
function File:may_skip(node)
  if self.skips[node] == nil then
    local used = node.use and self.files.get(node.use).behaviour
    used = used and enabled(used)
    local outline =
      { kind = node.kind, mode = node.mode, status = node.status or node.otherwise, children = {} }
    self.skips[node] = false -- files edited by hand may use one another
    for i, child in ipairs(used and { used.root } or node.children or {}) do
      outline.children[i] = { status = self:may_skip(child) and "skipped" or nil, children = {} }
    end
    self.skips[node] = nodes.may_skip(outline)
  end
  return self.skips[node]
end

---@param member btcpp.Member
---@return kit.Element
function File:tree(member)
  local record = member.record
  local element = record and memory.element(record) or { tag = "BehaviorTree", attributes = {} }
  element[1] = imported.write(self, member)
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

---@param files btcpp.Files
---@param record btcpp.FileRecord
---@param first? btcpp.Found one of its trees
---@param is_main? boolean that is the one to execute
---@return string
function M.write(files, record, first, is_main)
  local file = {
    files = files,
    job = files.job,
    record = record,
    members = {},
    slots = {},
    named = {},
    ids = {},
    skips = {},
  }
  file.models, file.is_old =
    models.new(files.job.model, files.type_name), (record[2].BTCPP_format or "3") == "3"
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
    local name = file.slots[record[i].tree] == false and files:find(record[i].tree, record.stem)
    if name and not file.named[name] then
      file:admit(file:meet(files.get(name)))
    end
  end
  local root, main = file:root(), record[2].main_tree_to_execute
  if main and file.slots[main] ~= nil then
    root.attributes.main_tree_to_execute = (not is_main and file.slots[main] or file.members[1]).id
  end
  return xml.document(root)
end

return M
