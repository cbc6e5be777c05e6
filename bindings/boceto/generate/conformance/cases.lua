-- The behaviours that every generator is tried on, and what they add to the random game model.
local Dice = require "boceto.host.random_numbers"
local behaviours = require "boceto.behaviour"
local core = require "boceto.core"
local edits = require "boceto.generate.conformance.edits"
local random = require "boceto.behaviour.random"

local M = {}

---@class boceto.Trial
---@field behaviour boceto.Behaviour
---@field library? boceto.Behaviour[] those that it may use
---@field seed integer of its inputs
---@field alone? boolean its team is all its own kind, with no partner
---@field edits? boolean its agents are saved, and loaded into an edited behaviour
---@field values? number[] what its numeric sensors and outputs give, in place of small numbers
---@field symbols? string[] what its symbol sensors give
---@field edge? string the one that it is there for
---@field spins? boolean it may not settle, and its trail is compared
---@field variant? table<string, boceto.Value> all the constants of its one variant
---@field bodies? fun(host: boceto.Host) has the runtime's game do what the game model's bodies do

local GROUP, MOST_OWN_NAMES = 12, 144

-- stylua: ignore
local AWKWARD = {
  "a b", "a_b", "A_B", "a_b_2", "class", "end", "2nd try", "Cubrir Portería", "攻撃", "Защита", "🙂",
  'say "hi" \\n $x %s', "int", "def", "func", "None", "null", "self", "this", "new", "default", "goto",
  "tick", "start", "stop", "seed", "active", "save", "restore", "game", "agent", "status", "first", "out",
  "dt", "board", "running", "main", "Math", "String", "Object", "constructor", "__proto__", "toString",
}

local PROSE = 'It says "so" and \'so\': */ /* ]] ]=] -- --> // # \\u000a \\x """ %s %d ${x} @{x} {{x}} <b> & ??/\n'
  .. "=cut\nnot code(); ñ 攻\u{2028}nor this; \\"

---@param name string
---@param args? table
local function act(name, args)
  return { kind = "action", action = name, args = args }
end

---Uses every kind of teamwork. It is the second member of the other cases' teams.
---@return boceto.Trial
function M.partner()
  local behaviour = behaviours.machine {
    name = "Partner",
    variables = { { "heard" }, { "sender" } },
    states = {
      { name = "Talk", actions = { { kind = "send", message = "Order", args = { amount = "x" } } } },
      {
        name = "Listen",
        entry = { { kind = "send", message = "Ping", to = 1 }, act("Count", { total = "score" }) },
        actions = { { kind = "receive", message = "Order", from = "sender", args = { amount = "heard" } } },
      },
    },
    transitions = { { "Talk", "Listen", when = "p" }, { "Listen", "Talk", when = "q or alarm" } },
  }
  return { behaviour = behaviour, seed = 1, alone = true }
end

---Goes round symbols that give no identifier, or the same one, beginning with the empty symbol.
---@return boceto.Behaviour
local function speaker()
  local words, transitions = { "", "!", "?", "2", "a b", "a_b", "攻撃" }, {}
  for i, word in ipairs(words) do
    local turn = { set = "word", value = ("'%s'"):format(words[i % #words + 1]) }
    transitions[i] = { "Only", "Only", when = ("p and word == '%s'"):format(word), action = turn }
  end
  return behaviours.machine {
    name = "Symbols",
    variables = { { "word", "symbol" }, { "unset", "symbol" } },
    states = { { "Only", action = act("Say", { word = "word" }) } },
    transitions = transitions,
  }
end

---@return boceto.Behaviour[]
local function basics()
  local function pair(first, second)
    return {
      name = first,
      states = { { "Idle", action = second }, { "Busy", action = "Hide" } },
      transitions = { { "Idle", "Busy", when = "q" }, { "Busy", "Idle", when = "r" } },
    }
  end
  local sums = {}
  for i, value in ipairs {
    "x / 3 + 0.1",
    "1 / 2 - (x - y) - -y",
    "x % 3 + y % -3 + 5.5 % 2",
    "1e300 * x + 1e-300",
    "16777217 * 4294967 + x",
    "min(x, y) * max(x, -y) / abs(y - 3)",
  } do
    sums[i] = act("Aim", { angle = value })
  end
  return {
    behaviours.machine { name = "Empty", states = { { "Only" } } },
    behaviours.tree { name = "One leaf", root = act "Walk" },
    behaviours.tree {
      name = "Chance",
      root = { kind = "selector", mode = "random", children = { act "Walk", act "Run", act "Hide" } },
    },
    behaviours.machine {
      name = "After always",
      states = { { "A", action = "Walk" }, { "B", action = "Run" }, { "C", action = "Hide" } },
      transitions = {
        { "A", "B" },
        { "A", "C", when = "p" },
        { "B", "C", when = "q" },
        { "B", "A" },
        { "B", "B" },
      },
    },
    behaviours.machine {
      name = "One name twice",
      states = { pair("Left", "Walk"), pair("Right", "Run") },
      transitions = { { "Left", "Right", when = "p and q" }, { "Right", "Left", when = "p and r" } },
    },
    behaviours.machine { name = "Arithmetic", states = { { name = "Sums", actions = sums } } },
    speaker(),
  }
end

---Sends what the game gives through variables, outputs, messages and the blackboard, and shows each.
---@param name string
---@param forms string[] expressions of one operand
---@return boceto.Behaviour
local function relay(name, forms)
  local actions = {}
  for _, operand in ipairs { "given", "x", "sensed", "counted", "heard", "score", "min(x, sensed)" } do
    for _, form in ipairs(forms) do
      actions[#actions + 1] = act("Aim", { angle = form:gsub("@", operand) })
    end
  end
  for _, step in ipairs {
    { kind = "set", variable = "sensed", value = "x" },
    { kind = "set", variable = "score", value = "y" },
    act("Count", { total = "counted" }),
    { kind = "receive", message = "Order", args = { amount = "heard" } },
    { kind = "send", message = "Order", args = { amount = "y" } },
  } do
    actions[#actions + 1] = step
  end
  local variables = { { "given" }, { "sensed" }, { "counted" }, { "heard" } }
  return behaviours.machine {
    name = name,
    variables = variables,
    states = { { name = "Relay", actions = actions } },
  }
end

---The cases of numbers that only some harnesses can give.
---@param plays boceto.Plays
---@return boceto.Trial[]
function M.extremes(plays)
  local trials = {}
  local function add(name, values, ...)
    trials[#trials + 1] = { behaviour = relay(name, { ... }), seed = 1, alone = true, values = values }
    trials[#trials].edge = name:lower()
  end
  if plays.integers then
    add("Integers", { 60000, 2147483647, -94906267, 0 }, "@ ^ 4", "@ * @ * @ - @", "1 / -@", "1 / (@ * y)")
  end
  if plays.infinities then
    add("Infinities", { math.huge, -math.huge, 0 / 0, -0.0, 1 }, "@", "1 / @", "1 / (@ % 3)", "1 / abs(@)")
  end
  return trials
end

---It steps backwards, so that the last states are the first to be met, and leaps about.
---@param size integer
---@return boceto.Behaviour
local function ring(size)
  local states, transitions = {}, {}
  for i = 1, size do
    states[i] = { "S" .. i, action = i % 2 == 0 and "Walk" or "Run" }
    transitions[#transitions + 1] = i % 3 == 0 and { "S" .. i, "S" .. (i + size // 3) % size + 1, when = "q" }
      or nil
    transitions[#transitions + 1] = { "S" .. i, "S" .. (i - 2) % size + 1, when = "x < 2" }
  end
  return behaviours.machine { name = "Ring " .. size, states = states, transitions = transitions }
end

---Gives each name to a state, a node, a sensor, an event, an action, a parameter, a variable, a
---message and a field. Conditions must tell three of those apart, so two get a mark.
---@param names string[]
---@param title string
---@param model table takes the declarations
---@return boceto.Behaviour machine, boceto.Behaviour tree
local function named(names, title, model)
  local machine = { name = title, description = PROSE, variables = {}, states = {}, transitions = {} }
  local leaves, inputs, outputs, passed = {}, {}, {}, {}
  for i, name in ipairs(names) do
    local function about(suffix, fields)
      fields.name, fields.description = name .. suffix, PROSE
      return fields
    end
    local quoted = "`" .. name .. "`"
    inputs[i], outputs[i] = about("", { default = i }), about("", { direction = "inout" })
    table.insert(model.sensors, about("?", { type = "number" }))
    table.insert(model.sensors, about("!", { type = "boolean", event = true }))
    table.insert(model.actions, about("", {}))
    table.insert(model.messages, about("", { fields = { about("", {}) } }))
    machine.variables[i] = about("", { default = i })
    machine.states[i] = about("", {
      entry = { { kind = "send", message = name, args = { [name] = ("`%s?`"):format(name) } } },
      actions = { act(name), { kind = "receive", message = name, args = { [name] = quoted } } },
      exit = { act("Aim", { angle = quoted }) },
    })
    passed[name] = quoted
    local when = ("`%s?` < 2 or `%s!`"):format(name, name)
    machine.transitions[i] = { from = "#" .. i, to = "#" .. i % #names + 1, when = when, description = PROSE }
    machine.states[i].id, leaves[i] = i, about("", act(name))
  end
  -- One state passes them all, since each such call is as long as the list of names.
  machine.states[1].exit = { act(title .. " in", passed), act(title .. " out", passed) }
  table.insert(model.actions, { name = title .. " in", parameters = inputs })
  table.insert(model.actions, { name = title .. " out", parameters = outputs })
  local root = { kind = "sequence", mode = "rotate", children = leaves }
  return behaviours.machine(machine),
    behaviours.tree { name = title .. " tree", description = PROSE, root = root }
end

---Gives each name to an event's field, a sensor's parameter and a constant.
---@param names string[]
---@param title string
---@param model table takes the declarations
---@return boceto.Behaviour
local function named_values(names, title, model)
  local fields, parameters, constants, quoted, actions = {}, {}, {}, {}, {}
  for i, name in ipairs(names) do
    fields[i], parameters[i] = { name = name, description = PROSE }, { name = name, description = PROSE }
    constants[i], quoted[i] = { name = name, value = i, description = PROSE }, "`" .. name .. "`"
    actions[i] = act("Aim", { angle = ("`%s event`.%s"):format(title, quoted[i]) })
  end
  actions[#actions + 1] = act("Aim", { angle = ("`%s query`(%s)"):format(title, table.concat(quoted, ", ")) })
  table.insert(model.sensors, { name = title .. " event", type = "boolean", event = true, fields = fields })
  table.insert(model.sensors, { name = title .. " query", type = "number", parameters = parameters })
  local transitions = { { from = "Only", on = title .. " event", actions = actions } }
  return behaviours.machine {
    name = title,
    constants = constants,
    states = { "Only" },
    transitions = transitions,
  }
end

---It never settles while `p` holds, and loses what it has raised by then.
---@return boceto.Behaviour
local function spinner()
  return behaviours.machine {
    name = "Spinner",
    settle = true,
    states = { { "A", action = "Walk" }, { "B", action = "Run" } },
    transitions = {
      { "A", "B", when = "p and q" },
      { "B", "A", when = "p" },
      { "B", "A", on = "calm" },
      { from = "A", on = "alarm", actions = { { send = "calm" }, { send = "alarm" } }, when = "r" },
    },
  }
end

---Its transitions meet in every way: as one that several leaves choose, and with one rival or two.
---@param precedence "inner"|"outer"
---@return boceto.Behaviour
local function rivals(precedence)
  local function mark(angle)
    return { act("Aim", { angle = angle }) }
  end
  local pair = {
    name = "Pair",
    regions = true,
    states = { { "Still", action = { set = "n", value = "n + 1" } }, "Restless" },
    transitions = { { "Restless", "/Rest", when = "n % 5 >= 3", actions = mark(1) } },
  }
  local first = {
    name = "First",
    states = { "A", "B" },
    transitions = {
      { "A", "B", when = "n % 2 == 1", actions = mark(2) },
      { "B", "A", when = "n % 2 == 1", actions = mark(3) },
    },
  }
  local second = {
    name = "Second",
    states = { pair },
    transitions = { { "Pair", "Pair", when = "n % 3 > 0", actions = mark(4) } },
  }
  return behaviours.machine {
    name = "Rivals " .. precedence,
    precedence = precedence,
    variables = { "n" },
    states = { { "All", regions = true, states = { first, second } }, "Rest" },
    transitions = { { from = "All", when = "n % 7 < 3", actions = mark(5) }, { "Rest", "All" } },
  }
end

---Its regions move together, and now and then one leaves them all.
---@param size integer
---@return boceto.Behaviour
local function comb(size)
  local regions = {}
  for i = 1, size do
    regions[i] = {
      name = "R" .. i,
      states = { "Off", { "On", entry = i % 8 == 0 and "Walk" or nil } },
      transitions = {
        { "Off", "On", when = ("x + y > %d"):format(i % 5 - 2) },
        { "On", i % 7 == 0 and "/Rest" or "Off", when = i % 7 == 0 and "p and q and r" or "q" },
      },
    }
  end
  regions[#regions + 1] = { name = "Back", marker = "deep" }
  return behaviours.machine {
    name = "Comb " .. size,
    states = { { "All", regions = true, states = regions, transitions = { { "Back", "R1/On" } } }, "Rest" },
    transitions = { { "Rest", "All/Back" } },
  }
end

---The awkward names, then the words that a generator's own code is made of.
---@param sample string some of its output
---@param model boceto.Model
---@return string[]
local function names_for(sample, model)
  local names, taken, counts, words = table.move(AWKWARD, 1, #AWKWARD, 1, {}), {}, {}, {}
  for _, list in ipairs { AWKWARD, model.sensors, model.actions, model.messages, model.team } do
    for _, thing in ipairs(list) do
      taken[type(thing) == "table" and thing.name or thing] = true
    end
  end
  for word in sample:gmatch "%f[%w_][%a_][%w_]*" do
    words[#words + 1] = not (taken[word] or counts[word]) and #word < 40 and word or nil
    counts[word] = (counts[word] or 0) + 1
  end
  table.sort(words, function(a, b) -- the words of comments are the rarest
    return counts[a] > counts[b] or counts[a] == counts[b] and core.precedes(a, b)
  end)
  return table.move(words, 1, math.min(#words, MOST_OWN_NAMES), #names + 1, names)
end

---@param sample string some of the generator's output
---@param model boceto.Model
---@param plays boceto.Plays
---@param with_largest boolean
---@return boceto.Trial[] small, boceto.Trial[] large
---@return table declarations for the game model
function M.fixed(sample, model, plays, with_largest)
  local small, large, declarations = {}, {}, { sensors = {}, actions = {}, messages = {} }
  local function add(list, ...)
    for _, behaviour in ipairs { ... } do
      list[#list + 1] = { behaviour = behaviour, seed = #list + 1, alone = true }
    end
  end
  add(small, table.unpack(basics()))
  local names = names_for(sample, model)
  for first = 1, #names, GROUP do
    local group = table.move(names, first, first + GROUP - 1, 1, {})
    add(small, named(group, "Names " .. first // GROUP + 1, declarations))
    add(
      small,
      plays.events and plays.queries and named_values(group, "Values " .. first // GROUP + 1, declarations)
        or nil
    )
  end
  if plays.events then
    add(small, spinner())
    small[#small].spins = true
  end
  add(small, table.unpack(plays.leaves and { rivals "inner", rivals "outer" } or {}))
  for _, name in ipairs(AWKWARD) do
    add(small, behaviours.tree { name = name, root = { kind = "action", action = "Walk", name = name } })
  end
  add(large, ring(255), ring(256), ring(257))
  if with_largest then
    add(large, ring(2000), plays.leaves and comb(64) or nil)
  end
  return small, large, declarations
end

local KINDS = { "hybrid", "tree", "machine", "hybrid", "tree", "plain", "hybrid" }

local EDITED = 5 -- one random case in so many

-- The features of the language, with the edge that a harness must play for each.
local FEATURES = {
  { "events", "events" },
  { "precedence", "events" },
  { "settle", "events" },
  { "regions", "leaves" },
  { "markers", "leaves" },
  { "functions", "queries" },
  { "vectors", "queries" },
  { "sensors", "queries" },
  { "constants", "queries" },
}

---@param plays boceto.Plays
---@return string[]
function M.features(plays)
  local features = {}
  for _, pair in ipairs(FEATURES) do
    features[#features + 1] = plays[pair[2]] and pair[1] or nil
  end
  return features
end

---Four cases in eleven have features, and half of those have only some.
---@param seed integer
---@param plays boceto.Plays
---@return boceto.Trial
function M.random(seed, plays)
  local options, dice =
    { kind = KINDS[seed % #KINDS + 1], depth = seed % 3 + 1, features = {} }, Dice.new(seed)
  for _, feature in ipairs(seed % 11 >= 7 and M.features(plays) or {}) do
    options.features[#options.features + 1] = (seed % 2 == 0 or dice:chance(50)) and feature or nil
  end
  local behaviour, library = random.behaviour(seed, options)
  local edited = plays.edits and seed % EDITED == 1
  if edited then
    edits.prepare(behaviour)
    for i = 1, #library do
      if not library[i].of then
        edits.prepare(library[i])
        library[#library + 1] = edits.edited(library[i], seed)
      end
    end
  end
  return { behaviour = behaviour, library = library, seed = seed, edits = edited }
end

return M
