-- Works one node of a sketch into a case. A node counts together with its decorators, as in a flat graph:
-- its *head* is the outermost of them, and its *core* the node itself.
local anatomy = require "boceto.reuse.anatomy"
local conditions = require "boceto.reuse.conditions"
local failure = require "boceto.host.failure"
local parts = require "boceto.behaviour.parts"
local paths = require "boceto.behaviour.paths"
local schema = require "boceto.behaviour.schema"
local substance = require "boceto.reuse.substance"
local tables = require "boceto.host.tables"
local triggers = require "boceto.reuse.triggers"

local M = {}

local BRANCHES = schema.of_class "branch"

-- What any node can have, a blank one too.
local COMMON = { "name", "description", "allow", table.unpack(parts.HOOKS) }

-- What a node's parent asks of it.
local WEIGHTS = {}

-- What a node of some kind can. A condition is completed instead, and a foreign node's type is its label.
local FIELDS, APART = tables.copy(COMMON), { "when", "type" }
for _, field in ipairs(schema.shapes.node) do
  local is_setting = field.kinds and field.type ~= "list" and not tables.position(APART, field.name)
  FIELDS[#FIELDS + 1] = is_setting and field.name or nil
  WEIGHTS[#WEIGHTS + 1] = field.under and field.name or nil
end

---@param place boceto.FlatSite
---@return boceto.FlatSite
local function core_of(place)
  return place.folded and core_of(place.inner[1]) or place
end
M.core_of = core_of

---@param head boceto.FlatSite
---@return boceto.FlatSite[] layers from the head to the core
local function layers_of(head)
  return head.folded and { head, table.unpack(layers_of(head.inner[1])) } or { head }
end

local is_blank = substance.is_blank

---Makes a `?` a sequence if it has children, and otherwise a leaf that succeeds.
---@param node table
---@return boolean filled
function M.fill_blank(node)
  if not is_blank(node) then
    return false
  end
  local branches = node.children and node.children[1]
  node.kind, node.type, node.args = branches and "sequence" or "result", nil, nil
  node.status, node.children = not branches and "success" or nil, branches and node.children or nil
  return true
end

---@param node table
---@return string
local function label(node)
  return node.action or (node.mode and node.mode .. " " or "") .. node.kind
end

---Whether a part of the sketch is kept or added only as a whole: a reference, a machine, and the like.
---@param head boceto.FlatSite
---@return boolean
local function is_opaque(head)
  for _, layer in ipairs(layers_of(head)) do
    if layer.used or layer.part.guard and not anatomy.is_expression(layer.part.guard) then
      return true
    end
  end
  local core = core_of(head)
  return core.inner[1] ~= nil and not BRANCHES[core.part.kind] and not is_blank(core.part)
end
M.is_opaque = is_opaque

---A leaf of the case is given up for another only if it has the drawn one's place and guards.
---@param draft boceto.Draft
---@param node integer
---@return boolean
local function is_in_place(draft, node)
  for i, edge in ipairs(draft.match.nodes[node].cost > 0 and draft.sketch.flat.edges or {}) do
    if
      (edge.from == node or edge.to == node)
      and (draft.match.edges[i].cost >= 1 or not draft.match.edges[i].b)
    then
      return false
    end
  end
  return true
end

---Whether a node of the case says all that a drawn one does, but for what it is called and what is asked of it.
---@param drawn table
---@param node table
---@return boolean
local function says_all(drawn, node)
  local content = tables.copy(drawn)
  for _, field in ipairs(tables.append({ "name", "description" }, WEIGHTS)) do
    content[field] = nil
  end
  return substance.includes(content, node)
end

---The head of the case's counterpart of a node, if the one can be made into the other.
---@param draft boceto.Draft
---@param head boceto.FlatSite
---@return boceto.FlatSite?
function M.counterpart(draft, head)
  local image, drawn = draft:image(head.first), core_of(head)
  if not image or image.kind ~= "node" then
    return nil
  end
  local found = anatomy.outermost(image, "node")
  local fits = is_blank(drawn.part) or not image.inner[1] and is_in_place(draft, head.first)
  if is_opaque(head) then
    fits = draft:has_whole(head, function()
      return true
    end) and (draft.typed or says_all(head.part, found.part))
  elseif drawn.inner[1] then
    fits = BRANCHES[image.part.kind]
  end
  return fits and found or nil
end

---Takes the counterpart of a part that is kept only as a whole for the drawn one.
---@param draft boceto.Draft
---@param head boceto.FlatSite
---@param image boceto.FlatSite
function M.keep(draft, head, image)
  draft:pair(head.part, image.part)
  draft.whole[head.part] = true
  draft:overlay(image, head, tables.append({ "name", "description" }, WEIGHTS))
end

---Puts a node in the stead of another, which it usually holds, by trading the contents of the two tables.
---@param old table
---@param new table
local function exchange(old, new)
  local kept = tables.copy(old)
  tables.become(old, new)
  tables.become(new, kept)
end

---@param draft boceto.Draft
---@param node table
---@return string? value what stands in for a field that text cannot say
local function stand_in(draft, node)
  if draft.typed and (node.variable == "?" or node.message == "?") then
    local text = "the sketch's %s() matches nothing in '%s' (leave it out, and add it afterwards)"
    failure.stop(text:format(node.kind, draft.case.behaviour.name), "invalid")
  end
  return draft.typed and (node.duration or node.times or node.status) or nil
end

---Makes the core of a counterpart the sort of node that was drawn.
---@param draft boceto.Draft
---@param drawn boceto.FlatSite
---@param core boceto.FlatSite
local function update_core(draft, drawn, core)
  local old, new, before, name = core.part, drawn.part, label(core.part), core.part.name
  local differs = not is_blank(new) and (new.kind ~= old.kind or new.action ~= old.action)
  for _, subject in ipairs(draft.typed and {} or { "variable", "message" }) do
    differs = differs or new[subject] ~= nil and new[subject] ~= old[subject]
  end
  if draft.meant.worded and new.kind == "priority" and old.kind == "selector" and old.mode == "reactive" then
    draft.drawn[new].fields.kind = old.kind -- which also looks at its earlier children on every tick
    return
  elseif not (differs or (new.mode or new.yield) and new.mode ~= old.mode) then
    return
  end
  draft:open(assert(core.parent), drawn)
  local guess = differs and (stand_in(draft, new) or schema.score_field(new)) and true or nil
  if BRANCHES[new.kind] then
    for _, field in ipairs(schema.shapes.node) do
      if field.kinds and field.label then
        old[field.name] = new[field.name]
      end
    end
    old.kind = new.kind
  else
    local leaf = tables.copy(new)
    leaf.guard, leaf.when = old.guard, new.when and "true"
    leaf.allow = parts.allowances(new, old)
    schema.copy_weights(old, leaf)
    exchange(old, leaf)
    core.names = tables.append({ table.unpack(core.names, 1, #core.names - 1) }, { paths.label(old) })
    if name and name ~= paths.label(old) then
      draft:note { edit = "rename", what = "node", path = anatomy.path_of(core), before = name }
    end
  end
  draft:note {
    edit = "change",
    what = "node",
    path = anatomy.path_of(core),
    before = before,
    after = label(old),
    guess = guess,
  }
end

---The conditions of a node and its decorators, each as the node that has its `when`.
---@param layers boceto.FlatSite[]
---@return { node: table, layer: boceto.FlatSite }[]
local function tests_of(layers)
  local tests = {}
  for _, layer in ipairs(layers) do
    local guard = layer.part.guard
    tests[#tests + 1] = guard and anatomy.is_expression(guard) and { node = guard, layer = layer } or nil
  end
  return tests
end

---@param draft boceto.Draft
---@param head boceto.FlatSite
---@param drawn table the node of the sketch that has the `when`
---@param test { node: table, layer: boceto.FlatSite }
local function update_test(draft, head, drawn, test)
  local node, old = test.node, test.node.when
  local new, guess =
    draft.conditions:complete(drawn.when, old, nil, draft.typed and draft.words[drawn] ~= nil)
  local what = node == test.layer.part and "node" or "guard"
  draft:pair(drawn, node)
  draft.guessed[drawn] = guess or draft.guessed[drawn]
  if new ~= old then
    draft:open(assert(test.layer.parent), head)
    node.when, node.description = new, nil
    local change =
      { edit = "change", what = what, path = anatomy.path_of(test.layer), before = old, after = new }
    change.guess, change.dropped = draft.guessed[drawn], conditions.dropped(old, new)
    draft:note(change)
  end
  local site = { kind = what, part = node, parent = test.layer.parent, names = test.layer.names }
  local said = tables.copy(drawn)
  if draft.typed and draft.guessed[drawn] and new == old and drawn.description then
    said.description = substance.remark(drawn.description, node.description)
  end
  local saying = { part = said, first = head.first, last = head.last }
  draft:overlay(site, saying --[[@as boceto.FlatSite]], COMMON, test.layer)
end

---Gives each drawn guard to the case's guard that has most of its sensors.
---@param draft boceto.Draft
---@param head boceto.FlatSite of the sketch
---@param image boceto.FlatSite
---@return table[] missing the guards that are left over
local function update_guards(draft, head, image)
  local spare, missing = tests_of(layers_of(image)), {}
  for _, drawn in ipairs(tests_of(layers_of(head))) do
    local best, most = nil, -1
    for i, test in ipairs(spare) do
      local shared, same = draft.conditions:overlap(drawn.node.when, test.node.when)
      shared = same and math.huge or shared
      if shared > most then
        best, most = i, shared
      end
    end
    if best then
      update_test(draft, head, drawn.node, table.remove(spare, best))
    else
      missing[#missing + 1] = drawn.node
    end
  end
  return missing
end

---Wraps a node in a decorator, which takes over what the node's parent asks of it.
---@param draft boceto.Draft
---@param node table becomes the decorator
---@param decorator table
---@param guard? table the decorator's own, instead of the node's
local function wrap(draft, node, decorator, guard)
  local inner = tables.copy(decorator)
  for _, images in pairs(draft.became) do
    images[1] = images[1] == node and inner or images[1]
  end
  draft:pair(decorator, node)
  exchange(node, inner)
  node.children, node.guard = { inner }, guard or inner.guard
  schema.copy_weights(inner, node)
  schema.drop_weights(inner)
  inner.guard = guard and inner.guard or nil
end

---Makes a counterpart as it was drawn, in all but its children.
---@param draft boceto.Draft
---@param head boceto.FlatSite
---@param image boceto.FlatSite
---@return function finish adds what wraps it, which moves the tables that the case's places point to
function M.update(draft, head, image)
  local drawn, core, spare, decorators = core_of(head), core_of(image), layers_of(image), {}
  update_core(draft, drawn, core)
  if drawn.part.when then
    update_test(draft, head, drawn.part, { node = core.part, layer = core })
  end
  for _, layer in ipairs(layers_of(head)) do
    local found = layer == drawn and core or nil
    for i = 1, #spare - 1 do
      found = found or spare[i].part.kind == layer.part.kind and table.remove(spare, i) or nil
    end
    if found then
      local said = tables.copy(layer)
      said.part = draft.drawn[layer.part].fields
      draft:pair(layer.part, found.part)
      draft:overlay(found, said, is_blank(layer.part) and COMMON or FIELDS)
    else
      table.insert(decorators, 1, layer.part)
    end
  end
  draft.guessed[drawn.part] = draft.meant:is_doubtful("nodes", head.first) or draft.guessed[drawn.part]
  draft:overlay(image, head, WEIGHTS)
  local guards = update_guards(draft, head, image)
  if decorators[1] or guards[1] then
    draft:open(assert(image.parent), head)
  end
  local path = anatomy.path_of(image)
  return function()
    for _, decorator in ipairs(decorators) do
      local guess = stand_in(draft, decorator) and true
      draft:note { edit = "add", what = "decorator", path = path, after = decorator.kind, guess = guess }
      wrap(draft, image.part, decorator)
    end
    for _, guard in ipairs(guards) do
      local guess = triggers.test(draft, guard)
      if image.part.guard then
        wrap(draft, image.part, { kind = "scope" }, guard)
      end
      image.part.guard = guard
      draft:note {
        edit = "add",
        what = "guard",
        path = path,
        after = guard.when,
        guess = guess or nil,
      }
    end
  end
end

---@param node table
---@param holder? table
---@return boolean
local function lacks_score(node, holder)
  local field = schema.score_field(holder)
  return field ~= nil and node[field.name] == nil
end

---Makes a drawn node that has no counterpart fit to run.
---@param draft boceto.Draft
---@param head boceto.FlatSite
---@param outer string[] the path of what will hold it
---@param holder? table that node
---@return string[] path
function M.introduce(draft, head, outer, holder)
  local node = core_of(head).part
  local guess = lacks_score(head.part, holder) ---@type any
  for _, child in ipairs(node.children or {}) do
    guess = guess or lacks_score(child, node)
  end
  for _, layer in ipairs(is_opaque(head) and {} or layers_of(head)) do
    guess = stand_in(draft, layer.part) or guess
    for _, test in ipairs { layer.part, layer.part.guard } do
      guess = test.when and triggers.test(draft, test) or guess
    end
  end
  local path = { table.unpack(outer) }
  guess = draft.meant:fill(node) or M.fill_blank(node) or guess
  path[#path + 1] = head.part.use or node.name or node.action or node.when or node.kind
  draft:note { edit = "add", what = "node", path = path, guess = guess and true or nil }
  return path
end

return M
