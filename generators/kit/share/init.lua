-- Gives a behaviour that several use a type of its own, which its users hold and call. Each use is first lowered
-- in place, as ever. The routines that come out alike then move to the type, with the slots that they keep.
-- What differs from one use to the next stays with the user, so sharing never changes what a program does.
local Used = require "kit.share.used"
local User = require "kit.share.user"
local describe = require "kit.share.likeness"
local effects = require "kit.passes.effects"
local identifiers = require "kit.identifiers"
local uses = require "kit.share.uses"

-- The routines of a state that are called only while it is active. Any other that needs to know the innermost
-- state would have to tell the machine around it.
local WHILE_ACTIVE = identifiers.set "run step leave update"
WHILE_ACTIVE["react in"] = true

---A use's routines that its user could call in another type, by the id of their likeness.
---@param usage kit.Usage
---@param ids table
---@return table<integer, kit.Function>
local function movable(usage, ids)
  local found = {}
  for _, fn in ipairs(usage.routines) do
    local likeness = describe(usage, fn, ids)
    if likeness and (WHILE_ACTIVE[fn.verb] or not likeness.keys.current) then
      found[likeness.id] = fn
    end
  end
  return found
end

---The use that has most in common with the others.
---@param group kit.Usage[]
---@param offers table<kit.Usage, table<integer, kit.Function>>
---@return kit.Usage model, table<integer, integer> counts how many uses have each routine
local function model_of(group, offers)
  local counts, model, most = {}, group[1], 0
  for _, usage in ipairs(group) do
    for id in pairs(offers[usage]) do
      counts[id] = (counts[id] or 0) + 1
    end
  end
  for _, usage in ipairs(group) do
    local score = 0
    for id in pairs(offers[usage]) do
      score = score + counts[id] - 1
    end
    model, most = score > most and usage or model, math.max(score, most)
  end
  return model, counts
end

---Gives each use its `shared`.
---@param group kit.Usage[]
---@param offers table<kit.Usage, table<integer, kit.Function>>
---@return kit.Usage model
---@return table<string, true> keys the slots that those routines need
---@return table<kit.Usage, true> unfit the uses that would keep most of their routines
local function match(group, offers)
  local model, counts = model_of(group, offers)
  local keys, unfit = {}, {}
  for _, usage in ipairs(group) do
    local count = 0
    usage.shared = {}
    for id, fn in pairs(offers[usage]) do
      usage.shared[fn] = counts[id] > 1 and offers[model][id] or nil
      for key in
        pairs(usage.shared[fn] and (usage.likeness[fn] --[[@as kit.Likeness]]).keys or {})
      do
        keys[key] = true
      end
      count = count + (usage.shared[fn] and 1 or 0)
    end
    unfit[usage] = (count == 0 or 2 * count < #usage.routines) or nil
  end
  return model, keys, unfit
end

---@param used kit.Used
---@param group kit.Usage[] those of one program are together
---@param unfit table<kit.Usage, true> takes those that would slow a tick, or cannot move
---@return kit.User[]
local function users_of(used, group, unfit)
  local users, from = {}, 1
  for i, usage in ipairs(group) do
    if not (group[i + 1] and group[i + 1].program == usage.program) then
      users[#users + 1], from = User.new(used, table.move(group, from, i, 1, {})), i + 1
      for left in pairs(users[#users].unfit) do
        unfit[left] = true
      end
    end
  end
  return users
end

---@param group kit.Usage[]
---@param id string
---@param syntax table<string, any>
---@return kit.Used?
local function share(group, id, syntax)
  local ids, offers = {}, {}
  uses.survey(group)
  for _, usage in ipairs(group) do
    offers[usage] = movable(usage, ids)
  end
  while group[2] do
    local model, keys, unfit = match(group, offers)
    local used = Used.new(model, keys, id, syntax)
    local users, fit = next(unfit) and {} or users_of(used, group, unfit), {}
    if not next(unfit) then
      used:finish()
      for _, user in ipairs(users) do
        user:commit()
      end
      return used
    end
    for _, usage in ipairs(group) do
      fit[#fit + 1] = not unfit[usage] and usage or nil
    end
    group = fit
  end
end

---@param programs kit.Program[] after their passes; they are changed
---@param syntax table<string, any>
---@return kit.Used[] each after those that it uses
return function(programs, syntax)
  local all = {}
  for i, group in ipairs(uses.groups(programs)) do
    all[#all + 1] = share(group, "used " .. i, syntax)
  end
  for _, program in ipairs(programs) do
    if program.shares then
      effects(program)
    end
  end
  return all
end
