-- Works the sketch of a tree into a case: where each drawn node goes among the case's.
local anatomy = require "boceto.reuse.anatomy"
local nodes = require "boceto.reuse.nodes"
local recasting = require "boceto.reuse.recasting"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"

local M = {}

---Gives a branch its children, and drops what no longer fits them.
---@param branch table
---@param children table[]
local function adopt(branch, children)
  branch.children = children
  branch.successes = branch.successes and math.min(branch.successes, #children)
  branch.failures = branch.failures and math.min(branch.failures, #children)
  for _, child in ipairs(children) do
    schema.drop_weights(child, branch)
  end
end

local realise

---Sets drawn nodes among the case's. Those with a counterpart there share out the counterparts' slots in
---the drawn order. Any other goes just before the next one that has a slot, else just after the last.
---But a guarded choice goes just after the one drawn before it, so that the case's do not shut it out.
---@param draft boceto.Draft
---@param drawn boceto.FlatSite[] heads
---@param parent boceto.FlatSite of the case
---@param siblings boceto.FlatSite[]
---@return table[]? children unless they are as they were
local function arrange(draft, drawn, parent, siblings)
  local pool, made, slots, changed = {}, {}, {}, false
  for i, sibling in ipairs(siblings) do
    pool[sibling] = i
  end
  for i, head in ipairs(drawn) do
    local node, slot = realise(draft, head, pool, anatomy.path_of(parent), parent.part)
    made[i], slots[#slots + 1] = { node = node, slot = slot, head = head }, slot
  end
  table.sort(slots)
  local groups, waiting, used = {}, {}, 0
  local is_choice = parent.part.kind == "priority" or parent.part.kind == "selector"
  groups[0] = {}
  for _, item in ipairs(made) do
    local is_early = is_choice and not item.slot and item.node.guard and not waiting[1]
    table.insert(is_early and groups[slots[used] or 0] or waiting, item.node)
    local own = item.slot and siblings[item.slot].part == item.node
    if item.slot then
      used = used + 1
      groups[slots[used]], waiting = waiting, {}
    end
    if not own or item.slot ~= slots[used] then
      changed = true
      draft:open(parent, item.head)
    end
    if own and item.slot ~= slots[used] then
      draft:note { edit = "move", what = "node", path = anatomy.path_of(siblings[item.slot]) }
    end
  end
  local placed = {}
  local function append(list)
    tables.append(placed, list)
  end
  append(groups[0])
  append(slots[1] and {} or waiting)
  for i, sibling in ipairs(siblings) do
    append(groups[i] or { pool[sibling] and sibling.part })
    append(i == slots[used] and waiting or {})
  end
  return changed and placed or nil
end

---The node of the result for a drawn one: its counterpart, if that is in the pool, or else a new node,
---whose own children may then come from the pool.
---@param draft boceto.Draft
---@param head boceto.FlatSite
---@param pool table<boceto.FlatSite, integer> the case's nodes that are not yet taken, and their slots
---@param outer string[]
---@param holder? table what it is to be a child of
---@return table node, integer? slot the first that it took
function realise(draft, head, pool, outer, holder)
  local image, drawn = nodes.counterpart(draft, head), nodes.core_of(head)
  local slot, children = pool[image], nodes.is_opaque(head) and {} or drawn.inner
  if image and slot then
    pool[image] = nil
    if nodes.is_opaque(head) then
      nodes.keep(draft, head, image)
    else
      local core, finish = nodes.core_of(image), nodes.update(draft, head, image)
      if children[1] then
        adopt(core.part, arrange(draft, children, core, core.inner) or core.part.children)
      end
      finish()
    end
    return image.part, slot
  end
  local path, placed = nodes.introduce(draft, head, outer, holder), {}
  for i, child in ipairs(children) do
    local node, taken = realise(draft, child, pool, path, drawn.part)
    placed[i], slot = node, slot or taken
  end
  if placed[1] then
    adopt(drawn.part, placed)
  end
  return head.part, slot
end

---The first drawn node, from the root down, that has a counterpart.
---@param draft boceto.Draft
---@param head boceto.FlatSite
---@return boceto.FlatSite? image, boceto.FlatSite? drawn
local function find_anchor(draft, head)
  local image, drawn = nodes.counterpart(draft, head), head ---@type boceto.FlatSite?, boceto.FlatSite?
  for _, child in ipairs(nodes.is_opaque(head) and {} or nodes.core_of(head).inner) do
    if not image then
      image, drawn = find_anchor(draft, child)
    end
  end
  return image, drawn
end

---With nothing in common, the case goes on where the sketch leaves off.
---@param draft boceto.Draft
---@param root boceto.FlatSite
local function prepend(draft, root)
  local case = draft.case.behaviour
  local node = realise(draft, root, {}, {})
  if schema.kinds[node.kind].class == "branch" then
    table.insert(node.children, case.root)
  else
    node = { kind = node.guard and "priority" or "sequence", children = { node, case.root } }
    draft:note { edit = "add", what = "node", path = { node.kind }, guess = true }
  end
  draft:note { edit = "move", what = "node", path = draft.case.top.inner[1].names }
  case.root = node
end

---@param draft boceto.Draft
function M.merge(draft)
  local root = draft.sketch.top.inner[1]
  local anchor, drawn = find_anchor(draft, root)
  if not (anchor or draft.case.behaviour.root) then
    recasting.as_tree(draft)
  elseif not anchor then
    prepend(draft, root)
  elseif drawn == root then
    realise(draft, root, { [anchor] = 1 }, {})
  else
    local parent = assert(anchor.parent)
    draft:open(parent, assert(drawn))
    local part, is_child = parent.part, tables.position(parent.part.children or {}, anchor.part)
    local placed = assert(arrange(draft, { root }, parent, is_child and parent.inner or { anchor }))
    if is_child then
      adopt(part, placed)
    else
      part[part.guard == anchor.part and "guard" or parent.kind == "behaviour" and "root" or "tree"] =
        placed[1]
    end
  end
  draft:address(draft.case.joins)
end

return M
