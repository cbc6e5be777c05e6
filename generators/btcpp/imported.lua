-- Writes the nodes of an imported tree: it links the copy that recall.lua makes, for the ordinary export.
local context = require "btcpp.context"
local entries_of = require "btcpp.entries"
local export = require "kit.export"
local nodes = require "btcpp.nodes"
local recalls = require "btcpp.recall"
local scopes = require "btcpp.scopes"
local script = require "btcpp.expressions"
local unset = require "btcpp.unset"
local version3 = require "btcpp.version3"
local words = require "btcpp.words"

local M = {}

local cannot = export.refuser "BehaviorTree.CPP"

---What the ordinary export asks of a tree.
---@param recall btcpp.Recall
---@param plan boceto.Plan
---@return btcpp.Export
local function context_of(recall, plan)
  local tree = context.new(recall.file.job, plan, recall.file.models.type_name)
  local leaf = tree.leaf

  function tree.entry(part, expr, scripted)
    local declared = (expr.op == "sensor" and plan.sensors or plan.variables)[expr.index]
    if declared.team then
      cannot(part, ("the team variable '%s'"):format(declared.name))
    end
    local entry = recall.scratch[declared.name] and declared.name or assert(recall:show(declared.name, false))
    if scripted and not entries_of.suits_scripts(entry) then
      cannot(part, ("the entry '%s' in a script"):format(entry), "rename the variable")
    end
    recall.shown[declared.name] = recall.shown[declared.name] or scripted or false
    return entry
  end

  function tree.private(stem, _, initial)
    local name = recall.entries:fresh("_" .. stem:gsub("[^%w_]", "_")) -- so that no subtree shares it
    tree.initial[#tree.initial + 1] = initial and name .. " := " .. initial
    return name
  end

  function tree.leaf(action)
    recall.file.models:want(recall.file.models.actions[action.name])
    return leaf(action)
  end

  function tree.nav2(_, id)
    return id
  end

  function tree.recalled(part)
    local children = {}
    for i, child in ipairs(part.children) do
      children[i] = nodes.translate(tree, child)
    end
    local element = part.holder.write(children)
    element.part = element.part or part
    local has_steps = part.on_success[1] or part.on_failure[1] or part.on_halt[1]
    return has_steps
        and words.has_conditions(element)
        and { tag = "Sequence", attributes = {}, part = part, element }
      or element
  end

  return tree
end

---Gives a first value to each variable that the file had none for and now needs one. One that a caller may give
---a value gets it from the node model if it can be a port, or else only if it has none.
---@param recall btcpp.Recall
---@param tree btcpp.Export
---@param root kit.Element
local function initialise(recall, tree, root)
  local member, entries = recall.member, recall.entries
  local is_read_unset = unset.find(root, entries)
  for _, variable in ipairs(tree.plan.variables) do
    local name = variable.name
    local declared, was = not variable.owner and entries.variables[name], entries.was[name]
    if declared and recall.shown[name] ~= nil then
      local entry, has_port = assert(entries:of(name)), recall.file.models.has_port(member, name)
      local is_given = member.passed[name] or has_port
      local loses_port = has_port and entry ~= was[1] and not recall.file.models.may_list(entry)
      local has_value = declared.default ~= nil and (loses_port or entries_of.has_new_default(declared, was))
      local is_due = has_value
        or not was and recall.shown[name] and not (is_given and member.passed[name] == member.calls)
      local is_listed = is_due and is_given and recall.file.models.may_list(entry)
      member.defaulted[#member.defaulted + 1] = is_listed and declared or nil
      if is_due and not is_listed or is_read_unset[entry] and declared.type ~= "handle" then
        if not entries_of.suits_scripts(entry) then
          cannot(tree.plan.root, ("a default for the entry '%s'"):format(name), "rename the variable")
        end
        local value = script.expression(tree, tree.plan.root, variable.initial)
        if is_due and not is_given then
          table.insert(tree.initial, entry .. " := " .. value)
        else
          tree.supply(entry, value)
        end
      end
    end
  end
end

---@param file btcpp.File
---@param member btcpp.Member
---@param barred table<string, true>
---@return kit.Element
local function write(file, member, barred)
  local recall, copy = recalls.copy(file, member, barred)
  local tree = context_of(recall, file.job.plan(copy, nil, { foreign = true }))
  for _, part in ipairs(tree.plan.parts) do
    local holder = part.kind == "foreign" and recall.holders[tonumber(part.description)]
    if holder then -- these two fields are how the ordinary export knows what a child may return
      part.holder, part.description = holder, nil
      part.otherwise, part.yield = holder.skips and "skipped" or nil, holder.runs
    end
  end
  local root, clashes = nodes.translate(tree, tree.plan.root), false
  for name in pairs(recall.hidden) do -- an element would keep such a variable to itself
    barred[name], clashes =
      barred[name] or recall.shown[name] ~= nil or nil, clashes or recall.shown[name] ~= nil
  end
  if clashes then
    return write(file, member, barred)
  end
  initialise(recall, tree, root)
  root = context.finish(tree, root)
  return file.is_old and version3.convert(root, tree.plan.root) or root
end

---@param file btcpp.File
---@param member btcpp.Member
---@return kit.Element root node
function M.write(file, member)
  local _, fault = pcall(file.job.plan, member.behaviour) -- only linking to run minds a merge's conflicts
  ---@cast fault +{ code: string? }
  if type(fault) == "table" and fault.code == "conflict" then
    error(fault)
  end
  member.copied = scopes.copied(file.job, member.behaviour)
  local barred = {}
  for name in pairs(member.passed) do
    barred[name] = true
  end
  return write(file, member, barred)
end

return M
