-- Adapting keeps the designer's work. Each part of a random drawing bears a name or a description of its own,
-- by which it is looked for in the result.
local Dice = require "boceto.host.random_numbers"
local boceto = require "boceto"
local core = require "boceto.core"
local drawings = require "boceto.search.sketch.drawings"
local outline = require "boceto.behaviour.outline"
local parts = require "boceto.behaviour.parts"
local paths = require "boceto.behaviour.paths"
local random = require "boceto.behaviour.random"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local ROUNDS = tonumber(os.getenv "BOCETO_ROUNDS") or 12
local FEATURES = require("boceto.behaviour.random_features").ALL
local CONDITIONS = { "p", "not q", "x > 3", "p and y < 2", "q or r" }

---Takes from a behaviour, and adds to it, as a designer who drew it from memory would.
local function blur(behaviour, dice)
  for state in behaviour:each_state() do
    state.actions = dice:chance(35) and {} or state.actions
  end
  for transition in behaviour:each_transition() do
    if transition.when and dice:chance(60) then
      transition.when = dice:chance(50) and dice:pick(CONDITIONS) or nil
    end
  end
  for node in behaviour:each_node() do
    if node.kind == "condition" and dice:chance(40) then
      node.when = dice:pick(CONDITIONS)
    elseif node.children and node.children[3] and node.kind ~= "parallel" then
      table.remove(node.children, dice:integer(1, #node.children))
    end
  end
end

local function sign(behaviour)
  local count = 0
  for _, site in ipairs(parts.sites(behaviour)) do
    count = count + 1
    if site.kind == "state" then
      assert(behaviour:rename_state(site.part, "Part" .. count))
    elseif site.kind == "node" then
      site.part.name = "Part" .. count
    end
    site.part.description = (site.kind == "transition" or count % 3 == 0) and "Note" .. count or nil
  end
end

---The operands of a condition's outermost `and`s, or its other parts, as a set.
local function terms(when, found)
  local expr = type(when) == "string" and assert(core.parse(when)) or when
  if expr and expr.op == "and" then
    terms(expr[1], found)
    terms(expr[2], found)
  elseif expr and when ~= "true" then
    found[require("boceto.behaviour.expressions").text(expr)] = true
  end
  return found
end

---All that a part says, as a set of texts by field.
local function facts(part)
  local found = { when = terms(part.when, {}) }
  for field, value in pairs(part) do
    if field == "actions" or field == "entry" or field == "exit" or field:find "^on_" then
      found[field] = {}
      for _, step in ipairs(value) do
        found[field][step.action or outline.step(step)] = true
        for name, argument in pairs(step.args or {}) do
          found[field][name .. "=" .. tostring(
            type(argument) == "table" and table.concat(argument) or argument
          )] =
            true
        end
      end
    elseif field == "on" then
      found.on = { [table.concat(core.sorted(tables.copy(value)), " ")] = true }
    elseif
      type(value) ~= "table" and not tables.position({ "id", "when", "initial", "from", "to" }, field)
    then
      found[field] = { [value] = true }
    end
  end
  return found
end

---What a drawing has and its adaptation lacks, each as the kind of part, its path and the field.
local function losses(drawing, result)
  local found, lost, total = {}, {}, 0
  local theirs, arrows = paths.with_arrows(result)
  for _, site in ipairs(theirs) do
    found[site.kind == "transition" and site.part.description or site.part.name or ""] = site.part
  end
  local mine, drawn = paths.with_arrows(drawing)
  local function name(state)
    return state and state.name
  end
  for _, site in ipairs(mine) do
    local part, arrow = site.part, drawn[site.part]
    local image = found[arrow and part.description or part.name]
    local function lose(field)
      lost[#lost + 1] = { site = site, arrow = arrow, field = field }
    end
    if site.kind == "state" or site.kind == "node" or arrow then
      total = total + 1
      local has = image and facts(image)
      for field, texts in pairs(image and facts(part) or {}) do
        for text in pairs(texts) do
          if not (has[field] or {})[text] then
            lose(field)
          end
        end
      end
      if not image then
        lose(arrow and "description" or "name")
      elseif arrow and name(arrows[image].source) ~= name(arrow.source) then
        lose "from"
      elseif arrow and name(arrows[image].target) ~= name(arrow.target) then
        lose "to"
      end
    end
  end
  return lost, total
end

local function is_listed(loss, completions)
  local site = loss.site
  local last = loss.arrow and (loss.arrow.source or { name = "*" }).name
    or site.field == "guard" and site.parent.part.name
    or site.part.name
  for _, entry in ipairs(completions) do
    local is_about = entry.path[#entry.path] == last and (entry.what == "transition") == (loss.arrow ~= nil)
    if
      is_about
      and entry.edit ~= "add"
      and entry.edit ~= "fill"
      and (entry.field == loss.field or entry.edit == "drop" and not entry.field)
    then
      return true
    end
  end
  return false
end

for _, kind in ipairs { "plain", "machine", "tree", "hybrid", "chart" } do
  it(("nothing drawn is lost or changed unlisted, in a case of the kind %s #plain"):format(kind), function()
    local options =
      { kind = kind == "chart" and "machine" or kind, features = kind == "chart" and FEATURES or nil }
    local repo <close> = assert(
      boceto.create(support.temp_folder() .. "/game", random.model(1, { features = options.features }))
    )
    local drawn, lost = 0, 0
    for seed = 1, ROUNDS do
      local dice = Dice.new(seed)
      local case, library = random.behaviour(seed, tables.copy(options, { depth = 2 }))
      for _, used in ipairs(library) do
        assert(repo:save(used, { warn = false }))
      end
      local other, uses = random.behaviour(seed + 1000, tables.copy(options, { depth = 1 }))
      local drawing = (seed % 3 == 0 and not uses[1] and other.kind == case.kind and other or case):copy()
      blur(drawing, dice)
      sign(drawing)
      local sketch = assert(drawings.of(repo, drawing))
      local adapted =
        assert(repo:adapt(sketch, case, { exact = true, keep_terms = seed % 2 == 0, work = 1e5 }))
      local missing, total = losses(sketch, adapted.behaviour)
      for _, loss in ipairs(missing) do
        local text = "seed %d: the %s of %s\n%s\n%s\n%s"
        assert(
          is_listed(loss, adapted.completions),
          text:format(seed, loss.field, loss.site.path, sketch, case, adapted.behaviour)
        )
      end
      drawn, lost = drawn + total, lost + #missing
      assert(repo:compile(adapted.behaviour))
    end
    assert.is_true(lost < drawn / 10, ("%d changes to %d parts"):format(lost, drawn))
  end)
end
