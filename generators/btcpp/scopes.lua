-- A `scope` in an imported tree. Its elements are written as usual, and then turned to copies of the entries.
local calls = require "btcpp.calls"
local identifiers = require "kit.identifiers"
local nodes = require "btcpp.nodes"
local words = require "btcpp.words"

local M = {}

local NAMING =
  identifiers.set "SetBlackboard UnsetBlackboard WasEntryUpdated SkipUnlessUpdated WaitValueUpdate"

---Asks the linker which variables each scope copies.
---@param job kit.Job
---@param behaviour table a copy
---@return table<table[], string[]> by the list of a scope's children, which copies of the node share
function M.copied(job, behaviour)
  local scopes, descriptions, found, count = {}, {}, {}, 0
  local function mark(node)
    if node.kind == "scope" then
      count = count + 1
      descriptions[node], node.description = node.description, ("<scope %d>"):format(count)
      scopes[node.description] = node
    end
    if node.guard then
      mark(node.guard)
    end
    for _, child in ipairs(node.children or {}) do
      mark(child)
    end
  end
  mark(behaviour.root or {})
  local plan = next(scopes) and job.plan(behaviour, nil, { foreign = true })
  for _, part in ipairs(plan and plan.parts or {}) do
    local node = scopes[part.description]
    if node then
      node.description, found[node.children] = descriptions[node], {}
      for i, step in ipairs(part.entry) do
        found[node.children][i] = assert(plan).variables[step.variable].name
      end
    end
  end
  return found
end

---@param element kit.Element
---@param copies table<string, string> by entry
local function redirect(element, copies)
  local attributes, id = assert(element.attributes), calls.id { element.tag, element.attributes }
  for attribute, value in pairs(attributes) do
    local is_special = words.CONDITIONS[attribute] or words.SCRIPTS[id] == attribute or NAMING[id]
    local key = value:match "^%s*{?=}?%s*$" and "{" .. attribute .. "}" or value
    local changed = (words.is_port(attribute) or words.CONDITIONS[attribute])
      and words.rename(is_special and attribute or "", key, function(name)
        return copies[name]
      end)
    attributes[attribute] = changed ~= key and changed or value
  end
  local shares = ({ ["true"] = true, ["1"] = true })[(attributes._autoremap or ""):lower()]
  for entry, copy in pairs(shares and copies or {}) do
    attributes[entry] = attributes[entry] or not entry:find "^_" and "{" .. copy .. "}" or nil
  end
  for _, child in ipairs(element) do
    redirect(child, copies)
  end
end

---@param recall btcpp.Recall
---@param node boceto.Node
---@return table holder
function M.rewrite(recall, node)
  local entries, copies, start = recall.entries, {}, { tag = "Sequence", attributes = {} }
  local outer = entries.copied
  entries.copied = setmetatable({}, { __index = outer })
  for i, name in ipairs(recall.member.copied[node.children]) do
    local entry = entries.variables[name] and recall:show(name, false)
    if recall.file.is_old then
      recall:cannot(node, "a scope in version 3", "use other variables, or set recall=false")
    elseif not (entry and entry:find "^[%a_][%w_]*$" and (entry:find "^_" or words.is_port(entry))) then
      recall:cannot(node, ("a copy of '%s' in a scope"):format(name), "declare it here under a plain name")
    end
    recall:lend(name)
    entries.copied[name], copies[assert(entry)] = true, entries:fresh("_" .. entry)
    start[i] = entries.variables[name].type == "handle" -- a script cannot copy a C++ class
        and { tag = "SetBlackboard", attributes = { output_key = copies[entry], value = "{" .. entry .. "}" } }
      or { tag = "Script", attributes = { code = copies[entry] .. " := " .. entry } }
  end
  local children, holder = recall:rewrite_all(node.children), {}
  entries.copied = outer
  function holder.write(written)
    redirect(written[1], copies)
    local outline = { status = holder.skips and "skipped" or nil, children = {} }
    local element = start[1] and nodes.before(start[2] and start or start[1], written[1], outline)
      or { tag = "Sequence", attributes = {}, written[1] }
    element.attributes.name, element.attributes._description = node.name, node.description
    return element
  end
  return recall:hold(node, node, children, holder)
end

return M
