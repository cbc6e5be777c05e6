-- Translates one BehaviorTree element.
local calls = require "btcpp.calls"
local conditions = require "btcpp.conditions"
local memory = require "btcpp.memory" ---@module "importers.btcpp.memory"
local outcomes = require "btcpp.outcomes"
local places = require "btcpp.places"
local ports = require "btcpp.ports"
local survey = require "btcpp.survey"
local text = require "btcpp.text"
local trouble = require "btcpp.trouble"

local M = {}

---One translation of all the trees.
---@class btcpp.Pass
---@field survey btcpp.Survey
---@field roots table<btcpp.Definition, btcpp.Node>
---@field outcomes table<btcpp.Node, btcpp.Outcomes>
---@field open btcpp.Definition[] the trees being translated, outermost first
---@field used table<string, true> leaves
---@field notes table[]

---@param pass btcpp.Pass
---@param definition btcpp.Definition
---@return btcpp.Tree
local function context(pass, definition)
  local known, privates = pass.survey, 0

  ---The tree in hand.
  ---@class btcpp.Tree
  ---@field place btcpp.Place that of the node in hand
  local tree = { pass = pass, survey = known, types = known.types, definition = definition }
  tree.file, tree.line, tree.is_old = definition.document.file, 0, survey.is_old(definition.document)

  ---Reports something about the node in hand.
  ---@param format string
  ---@param ... any
  function tree.note(format, ...)
    table.insert(pass.notes, { file = tree.file, line = tree.line, message = format:format(...) })
  end

  ---In a tree that no other calls, "@key" is its own "key".
  ---@param name string
  ---@return btcpp.Slot
  function tree.variable(name)
    return known.types:slot(
      definition.variables,
      not known.called[definition.name] and name:match "^@(.+)" or name
    )
  end

  ---The game's sensor of that name, unless the files may set an entry so named.
  ---@param name string
  ---@return btcpp.Slot?
  function tree.sensor(name)
    return not known.bound[name] and known.sensors[name] or nil
  end

  ---@param name string
  ---@return boolean
  function tree.is_known(name)
    return known.bound[name] or known.sensors[name] ~= nil
  end

  ---Declares a variable for a node's own memory. Its underscore keeps it from being shared.
  ---@param stem string
  ---@param hint? btcpp.Hint
  ---@return string name
  function tree.private(stem, hint)
    local name
    repeat
      privates = privates + 1
      name = "_" .. stem .. privates
    until not tree.is_known(name)
    known.types:hint(tree.variable(name), hint)
    tree.variable(name).own = true
    return name
  end

  ---@param id string
  ---@param reason string
  ---@param args table<string, string>
  ---@param children btcpp.Node[]
  ---@return btcpp.Node
  function tree.foreign(id, reason, args, children)
    tree.note("'%s' is kept as a foreign node, since %s (replace it before running the tree)", id, reason)
    return { kind = "foreign", type = id, args = args, children = children }
  end

  return tree
end

---@param tree btcpp.Tree
---@param element boceto.Element
---@return table<string, string>
local function foreign_args(tree, element)
  local args = ports.given(element)
  for _, port in ipairs(text.keys(args)) do
    local value = args[port]
    local entry, hint = text.entry(value, port), text.hint(value)
    args[port] = entry and text.name(tree.variable(entry).name)
      or text.literal((hint == "numeral" or hint == "bit") and tonumber(value) or value)
  end
  return args
end

---@param tree btcpp.Tree
---@param element boceto.Element
---@param id string
---@param least integer
---@param most number
local function expect_children(tree, element, id, least, most)
  local count = #element.children
  if count < least or count > most then
    local wanted = most == 0 and "none"
      or least == most and least
      or most == math.huge and "at least " .. least
      or ("%d or %d"):format(least, most)
    local noun = count == 1 and "child" or "children"
    trouble.fault(tree.file, element, "%s has %d %s (it takes %s)", id, count, noun, wanted)
  end
end

---@param tree btcpp.Tree
---@param element boceto.Element
---@param id string
---@param builtin btcpp.Builtin
---@param children btcpp.Node[]
---@return btcpp.Node
local function build(tree, element, id, builtin, children)
  expect_children(tree, element, id, builtin.least, builtin.most)
  local reader = ports.new(tree, element, id)
  local node, reason = trouble.catch(builtin.build, reader, children)
  for _, port in ipairs(node and text.keys(ports.given(element)) or {}) do
    if not reader.asked[port] then
      tree.note("%s has no port '%s': left it out (check its spelling)", id, port)
    end
  end
  return node or tree.foreign(id, reason --[[@as string]], foreign_args(tree, element), children)
end

---@param tree btcpp.Tree
---@param element boceto.Element
---@param id string
---@return btcpp.Node
local function subtree(tree, element, id)
  expect_children(tree, element, id, 0, 0)
  local callee, cycle = tree.survey:tree(id, tree.definition.document), {}
  for _, open in ipairs(tree.pass.open) do
    cycle[#cycle + 1] = (open == callee or cycle[1]) and open.name or nil
  end
  if cycle[1] then
    local message = "a tree calls itself: %s -> %s (use a loop)"
    trouble.fault(tree.file, element, message, table.concat(cycle, " -> "), id)
  elseif callee.element then
    M.translate(tree.pass, callee)
  end
  return calls.subtree(tree, element, id, callee)
end

---@param tree btcpp.Tree
---@param element boceto.Element
---@param parent? btcpp.Place
---@param position integer
---@return btcpp.Node
local function translate(tree, element, parent, position)
  local id, written = survey.identify(tree.file, element)
  local builtin = tree.survey:builtin(tree.definition.document, element)
  local place, children = places.new(tree, element, id, parent, position), {}
  place.is_foreign = not builtin
  for i, child in ipairs(element.children) do
    children[i] = translate(tree, child, place, i)
  end
  tree.line, tree.place = element.line, place
  local kind = written or (tree.survey.leaves[id] or {}).kind
  local held = memory.hold(children)
  local node
  if kind == "SubTree" or not (kind or builtin or children[1]) and tree.survey.trees[id] then
    node = subtree(tree, element, id)
  elseif builtin then
    node = build(tree, element, id, builtin, children)
  elseif kind == "Control" or kind == "Decorator" or not kind and children[1] then
    expect_children(tree, element, id, 1, math.huge)
    node = tree.foreign(id, "Boceto has no such node", foreign_args(tree, element), children)
  else
    expect_children(tree, element, id, 0, 0)
    node = calls.leaf(tree, element, id)
  end
  node = places.leave(tree, node)
  local name, description = element.attributes.name or "", element.attributes._description or ""
  if not held[node] then
    node.line = element.line
    node.name = name ~= id and name:find "%S" and name or nil
    if description:find "%S" then
      node.description = description .. (node.description and "\n" .. node.description or "")
    end
  end
  local top = memory.keep(tree, element, id, held, node, conditions.apply)
  tree.pass.outcomes[top] = nil -- if it is a child, the conditions may have changed it
  return outcomes.settle(tree, top)
end

---Translates a tree, once in a pass, and those that it calls before it.
---@param pass btcpp.Pass
---@param definition btcpp.Definition
---@return btcpp.Node root
function M.translate(pass, definition)
  if not pass.roots[definition] then
    table.insert(pass.open, definition)
    pass.roots[definition] = translate(context(pass, definition), definition.element.children[1], nil, 1)
    table.remove(pass.open)
  end
  return pass.roots[definition]
end

return M
