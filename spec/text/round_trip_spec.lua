local boceto = require "boceto"
local core = require "boceto.core"
local identity = require "boceto.behaviour.identity"
local levels = require "boceto.behaviour.levels"
local parts = require "boceto.behaviour.parts"
local random = require "boceto.behaviour.random"
local schema = require "boceto.behaviour.schema"
local support = require "spec.support"
local tables = require "boceto.host.tables"
local text = require "boceto.behaviour.text"

local FEATURES =
  { "functions", "vectors", "sensors", "constants", "events", "regions", "precedence", "settle", "markers" }

local function reread(value)
  local printed = text.print(value)
  local read, faults = text.read(printed)
  assert(read, faults[1] and ("%d: %s\n%s"):format(faults[1].line, faults[1].message, printed))
  return read, printed
end

local function assert_keeps(bytes, name)
  local is_model = name:find "%.gm%.xml$"
  local old = assert((is_model and core.read_model or core.read_behaviour)(bytes, name))
  local new = text.inherit(reread(old), old)
  assert(bytes == (is_model and core.write_model or identity.write)(new, bytes), name)
end

describe("an outline #plain", function()
  it("changes no byte of any bundled or frozen file", function()
    local count = 0
    for path in support.output({ "find", "repositories", "spec/frozen", "-name", "*.*.xml" }):gmatch "[^\n]+" do
      assert_keeps(support.read(path), path)
      count = count + 1
    end
    assert.is_true(count > 50)
  end)

  it("reads back as the random behaviour that it was printed from, and changes no byte of that", function()
    for seed = 1, 16 do
      local kind = ({ "plain", "machine", "tree", "hybrid" })[seed % 4 + 1]
      local drawn = random.behaviour(seed, { kind = kind, depth = 2, features = FEATURES })
      assert.is_true(text.inherit(reread(drawn), drawn) == drawn)
      assert.equal(tostring(drawn), tostring((reread(drawn))))
      assert_keeps(assert(identity.write(drawn)), "seed " .. seed)
    end
  end)

  it("saves a random edit as it is typed, and moves no other state", function()
    for seed = 1, 12 do
      local drawn = random.behaviour(seed, { kind = "hybrid", depth = 2, features = FEATURES })
      local states = {}
      parts.walk(drawn, function(part, _, kind)
        if kind == "state" then
          states[#states + 1], part.x, part.y = part, #states, 0
        end
      end)
      local bytes = assert(identity.write(drawn))
      local old, edited = assert(core.read_behaviour(bytes)), states[seed % math.max(#states, 1) + 1]
      if edited then
        local joins = levels.joins(drawn)
        edited.name, edited.description = "Edited", "Anew"
        levels.rejoin(drawn, joins)
        local saved = assert(identity.write(text.inherit(reread(drawn), old), bytes))
        assert.equal(assert(identity.write(drawn, bytes)), saved, "seed " .. seed)
      end
    end
  end)

  it("keeps the order in which transitions are tested", function()
    local function order(level)
      local read, printed = reread(boceto.machine(tables.copy(level, { states = { "A", "B" } })))
      return table.concat(tables.map(read.transitions, function(transition)
        return transition.when
      end)),
        printed
    end
    local any = { { "*", "A", when = "a" }, { "B", "A", when = "b" }, { "A", "B", when = "c" } }
    any[4], any[5] = { "*", "B", when = "d" }, { "A", "A", when = "e" }
    local read, printed = order { transitions = any }
    assert.equal("acbde", read) -- `b` and `c` leave different states
    assert.matches("\n  %* %-%-> B when d\n  A %-%-> A when e$", printed)
    assert.equal("bc", (order { regions = true, transitions = { any[2], any[3] } }))
  end)
end)

describe("every field of the schema #plain", function()
  local UNSAID = { id = true, x = true, y = true, layout = true, sources = true, kind = true }
  -- stylua: ignore
  local TEXTS = {
    "Plain", "wait", "use it", "entry", "on halt", "allow a", "take when", "variable v", "a and b of c do d", "*",
    "a, (b) [c]: d = `e` 'f' \"g\"", "a -- b --> c %% d", "#x", "/a/b", " two\n\tlines\\ ", '$"', "007", "(1, 2)",
    "set 'a'", "ñ\u{A0}→\u{9B}\27",
  }
  local EXPRESSIONS =
    { "a", "min(a, 'b, ) -- %%') > `do`", "a + do", "a and (weight = 1)", "f(weight = 1)", "a +", 2.5 }

  local function samples(field)
    local scalars = field.expression and EXPRESSIONS or TEXTS
    local function each(wrap)
      return tables.map(scalars, wrap)
    end
    return field.words
      or field.type == "flag" and { true }
      or (field.type == "count" or field.type == "optional") and { 3 }
      or field.type == "texts" and each(function(item)
        return { item, "other" }
      end)
      or (field.type == "values" or field.type == "code" or field.type == "reasons") and each(function(item)
        return { [tostring(item)] = item }
      end)
      or scalars
  end

  local function least(shape, kind)
    local part = { kind = kind }
    for _, field in ipairs(kind and schema.fields[kind] or schema.shapes[shape]) do
      part[field.name] = part[field.name] or field.required and samples(field)[1] or nil
    end
    return part
  end

  ---Each way to give a part one field, at any depth of its declarations.
  local function variations(shape, kind, visit)
    for _, field in ipairs(kind and schema.fields[kind] or schema.shapes[shape]) do
      local function with(value)
        visit(tables.copy({ [field.name] = value }, least(shape, kind)), field)
      end
      if field.shape == "node" then
        for _, name in ipairs { "Plain", "do", "guard", "allow a", "wait" } do
          local brief, long = { kind = "action", action = name }, { kind = "wait", duration = 1, name = name }
          long.description, long.guard = "Said", brief
          with(field.type == "one" and long or { long, brief })
          with(field.type == "one" and brief or { brief, tables.copy(brief) })
        end
      elseif field.shape and field.shape ~= "state" and field.shape ~= "transition" then
        variations(field.shape, nil, function(inner)
          with { inner }
        end)
      elseif not (field.shape or UNSAID[field.name]) then
        for _, value in ipairs(samples(field)) do
          with(field.type == "text" and tostring(value) or value)
        end
      end
    end
  end

  local function without_ids(value)
    for key, inner in pairs(value) do
      value[key] = key ~= "id"
          and key ~= "initial"
          and (type(inner) == "table" and without_ids(inner) or inner)
        or nil
    end
    return value
  end

  local function assert_reads_back(shape, whole)
    local value = assert(core.copy(shape, whole))
    local read, printed = reread(value)
    if not tables.equal(without_ids(value), without_ids(read)) then
      assert.same(value, setmetatable(read, nil), printed)
    end
  end

  it("reads back in a game model", function()
    variations("game model", nil, function(model)
      assert_reads_back("model", model)
    end)
  end)

  it("reads back in a behaviour and a state", function()
    variations("behaviour", nil, function(behaviour)
      assert_reads_back("behaviour", behaviour)
    end)
    variations("state", nil, function(state, field)
      state.name = state.name or field.name ~= "use" and "S" or nil
      assert_reads_back("behaviour", { states = { state, { name = "Outer", states = { state } } } })
    end)
  end)

  it("reads back in a transition", function()
    variations("transition", nil, function(transition)
      local states, seen = {}, {}
      for _, name in ipairs { transition.from, transition.to or "Plain", table.unpack(transition.also or {}) } do
        states[#states + 1], seen[name] = not seen[name] and { name = name, id = "s" .. #states } or nil, true
      end
      if not (transition.to == "*" or (transition.also or {})[1] == "*") then -- which is no state's key
        assert_reads_back("behaviour", { states = states, transitions = { transition } })
      end
    end)
  end)

  it("reads back in each kind of node", function()
    for _, kind in ipairs(schema.node_kinds) do
      variations("node", kind, function(node, field)
        if field.kinds or kind == "action" or kind == "cooldown" then
          assert_reads_back("behaviour", { root = node })
        end
      end)
    end
  end)
end)
