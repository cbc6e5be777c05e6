---Two seeded lines of edits to one machine. Each edit leaves a mark of its own, by which it can be found in a merge.
local Dice = require "boceto.host.random_numbers"
local boceto = require "boceto"
local core = require "boceto.core"
local identity = require "boceto.behaviour.identity"
local merge = require "boceto.refactor.merge"
local respelling = require "boceto.refactor.merge.respelling"
local versions = require "boceto.refactor.merge.versions"

local M = {}

local model = { actions = {} }
for i, tag in ipairs { "", "ours1", "ours2", "ours3", "theirs1", "theirs2", "theirs3" } do
  model.actions[i] = { name = "Act" .. tag, parameters = { { name = "n" } } }
end
M.game = assert(core.model(model))

---Saves a behaviour over a file's bytes, as a repository does.
---@param behaviour boceto.Behaviour
---@param bytes? string
---@return string
function M.save(behaviour, bytes)
  return (assert(identity.write(behaviour, bytes, true)))
end

---@param bytes string
---@return any
function M.read(bytes)
  return (assert(merge.read(bytes, "M.eco.xml")))
end

---Every part is described by a tag that no edit changes.
local function leaf(tag)
  return { "Act", args = { n = tag:byte(-1) }, description = tag }
end

---@return string bytes
function M.base()
  local function state(name, more)
    more = more or { action = "Act" }
    more[1], more.description = name, name
    return more
  end
  local function arrow(from, to, when)
    return { from, to, when = when, description = from .. ">" .. to }
  end
  local tree = {
    sequence = {
      leaf "n1",
      { selector = { leaf "n2", leaf "n3", leaf "n4" }, description = "n5" },
      leaf "n6",
    },
    description = "n7",
  }
  return M.save(boceto.machine {
    name = "M",
    variables = { { "v1", description = "v1" }, { "v2", description = "v2" } },
    states = {
      state "A",
      state("B", {}),
      state(
        "C",
        { states = { state "C1", state "C2", state "C3" }, transitions = { arrow("C1", "C2", "v1 > 1") } }
      ),
      state("D", { tree = tree }),
      state "E",
      state("F", { states = { state "F1", state "F2" }, transitions = { arrow("F1", "/C/C2", "v2 > 0") } }),
    },
    transitions = {
      arrow("A", "B", "v1 > 0"),
      arrow("B", "C", "v2 > 1"),
      arrow("A", "D", "v2 > 2"),
      arrow("D", "E", "v1 > 3"),
    },
  })
end

---What a behaviour says, as one fact for each thing that an edit can change. Parts go by their tags.
---@param behaviour boceto.Behaviour
---@return table<string, any>
function M.facts(behaviour)
  local facts, listed = {}, versions.new(behaviour)
  for _, entry in ipairs(listed.entries) do
    local part, tag = entry.part, entry.part.description
    if tag then
      facts[tag .. " is"], facts[tag .. " name"], facts[tag .. " final"] = entry.shape, part.name, part.final
      facts[tag .. " n"], facts[tag .. " default"] = (part.args or {}).n, part.default
      facts[tag .. " initial"] = part.initial
      facts[tag .. " in"] = entry.shape ~= "transition" and (entry.holder.part.description or "top") or nil
      local used = {}
      for _, use in ipairs(entry.uses) do
        used[use.field] = (used[use.field] or "") .. use.target.part.description
      end
      facts[tag .. " from"], facts[tag .. " to"] = used.from, used.to
      facts[tag .. " when"] = part.when and (used.when or "?") .. (part.when:match " > %d+$" or "")
    end
  end
  return facts
end

local function all(behaviour, shape, wanted)
  local found = {}
  for _, entry in ipairs(versions.list(behaviour).entries) do
    local fits = entry.shape == shape and entry.part.description and (not wanted or wanted(entry.part))
    found[#found + 1] = fits and entry.part or nil
  end
  return found
end

---Each takes the behaviour, a way to pick a part, a new tag and a new number. One that is refused changes nothing.
local EDITS = {
  function(b, pick, tag)
    b:add_state({ tag, action = "Act", description = tag }, { parent = pick("state", "states", true) })
  end,
  function(b, pick, tag)
    b:rename_state(pick "state", tag)
  end,
  function(b, pick)
    b:remove_state(pick "state")
  end,
  function(b, pick)
    b:move_state(pick "state", { parent = pick("state", "states", true), force = true })
  end,
  function(b, pick)
    b:set_initial(pick "state")
  end,
  function(_, pick)
    pick("state").final = "success"
  end,
  function(b, pick, tag, number)
    local when = ("%s > %d"):format(pick("variable").name, number)
    b:add_transition { pick("state").name, pick("state").name, when = when, description = tag }
  end,
  function(b, pick, tag)
    local when = ("active('%s')"):format(b.states[#b.states].name)
    b:add_transition { b.states[1].name, pick("state").name, when = when, description = tag }
  end,
  function(b, pick)
    b:remove_transition(pick "transition")
  end,
  function(_, pick, _, number)
    pick("transition").when = ("%s > %d"):format(pick("variable").name, number)
  end,
  function(b, pick, tag)
    respelling.own(b, "variable", { [pick("variable").name] = tag })
  end,
  function(_, pick, _, number)
    pick("variable").default = number
  end,
  function(b, _, tag)
    table.insert(b.variables, { name = tag, type = "number", description = tag })
  end,
  function(b, pick, tag, number)
    b:add_node(
      { "Act" .. tag, args = { n = number }, description = tag },
      { parent = pick("node", "children"), position = 1 }
    )
  end,
  function(_, pick, _, number)
    pick("node", "args").args.n = number
  end,
  function(b, pick, tag)
    local node = pick "node"
    b:replace_node(node, { timeout = 100, description = tag, node })
  end,
  function(b, pick, tag)
    b:group_states({ pick "state" }, tag, { force = true })
    b:state(tag).description = tag
  end,
  function(b, pick)
    b:ungroup_state(pick("state", "states"), { force = true })
  end,
  function(b, pick)
    b:remove_node(pick("node", "args"))
  end,
  function(b, pick)
    b:move_node(pick("node", "args"), { parent = pick("node", "children") })
  end,
}

---A file after some edits, each saved, and each leaving a behaviour that links.
---@param bytes string
---@param seed integer
---@param side string
---@return string
function M.edited(bytes, seed, side)
  local dice = Dice.new(2 * seed + (side == "ours" and 0 or 1))
  for step = 1, dice:integer(1, 3) do
    local behaviour = M.read(bytes)
    local function pick(shape, having, or_none)
      local found = all(behaviour, shape, having and function(part)
        return next(part[having] or {})
      end)
      return found[dice:integer(1, #found + (or_none and 1 or 0))]
    end
    local number = (side == "ours" and 200 or 300) + step
    local ok = pcall(EDITS[dice:integer(1, #EDITS)], behaviour, pick, side .. step, number)
    if ok and core.plan(behaviour, M.game, nil, "storing") then
      bytes = M.save(behaviour, bytes)
    end
  end
  return bytes
end

---The facts that a merge must have, or nil if both sides changed one in different ways.
---@param base string
---@param ours string
---@param theirs string
---@return table<string, any>?
function M.expected(base, ours, theirs)
  local old, left, right = M.facts(M.read(base)), M.facts(M.read(ours)), M.facts(M.read(theirs))
  local facts = {}
  for _, version in ipairs { old, left, right } do
    for key in pairs(version) do
      if left[key] ~= old[key] and right[key] ~= old[key] and left[key] ~= right[key] then
        return nil
      elseif left[key] == old[key] then
        facts[key] = right[key]
      else
        facts[key] = left[key]
      end
    end
  end
  return facts
end

return M
