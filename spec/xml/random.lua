---Random behaviours and game models that use every field, drawn with `math.random`.
---They are spelt as the readers spell them, so a round trip must give them back as they are.
local M = {}

local function pick(...)
  return (select(math.random(select("#", ...)), ...))
end

local function maybe(value)
  return math.random(3) == 1 and value or nil
end

---For what takes the second version of the format, so that many files are still of the first.
local function seldom(value)
  return math.random(12) == 1 and value or nil
end

local function some(most, make, ...)
  local list = {}
  for i = 1, math.random(0, most) do
    list[i] = make(...)
  end
  return list
end

local function map(keys, make)
  local made = {}
  for _, key in ipairs(keys) do
    if math.random(3) == 1 then
      made[key] = make()
    end
  end
  return made
end

local serial = 0

local function name()
  serial = serial + 1
  return pick("Go", "Portería", "a<b>&\"c'", "守る ⚽") .. serial
end

local function prose()
  return maybe(pick("Plain", "two\nlines", "a\ttab", "]]> <!-- &amp;", "x\r\ny", "a\n<<<<<<< b", "ñ €"))
end

local function code()
  return pick("go();", "if (a < b && c) {\n  go();\n}", "x = y[z[0]]>1; // é €", "a\r\nb", "")
end

local function bodies()
  return map({ "sbtournament", "world", "csharp" }, code)
end

local function number()
  return pick(0, 3, -7, 2.5, 0.1, 1e-7, 123456789)
end

local function expression()
  return pick(1, 2.5, true, false, "ammo - 1", "'a < b'")
end

local function arguments()
  return map({ "speed", "to", "año" }, expression)
end

local function properties()
  return map({ "Attacker", "Defender", "Visión" }, number)
end

local function condition()
  return pick(
    "a",
    "not a",
    "n < 2.5",
    "n >= -2",
    "a and not b or n == 1",
    "`a b`",
    "n - m <= 2",
    "a and (b or c)",
    "v"
  )
end

local function status()
  return pick("running", "success", "failure", "skipped")
end

local function typed()
  local type = seldom(pick("vec2", "vec3")) or pick("number", "boolean", "symbol", "handle")
  local values = { number = number(), boolean = true, symbol = pick("idle", "", " a ", "1 2") }
  values.vec2, values.vec3 = { number(), number() }, { number(), number(), number() }
  return type, values[type]
end

local function constants()
  local type, value = typed()
  return seldom { { name = name(), type = type, value = value, min = maybe(number()), max = maybe(number()) } }
end

local function variable(directed)
  local type, default = typed()
  local made = { name = name(), type = type, default = maybe(default), description = prose() }
  made.direction = directed and pick("in", "out", "inout") or nil
  return made
end

local node, level

local function steps(most)
  return some(most, function()
    return node(0, seldom "cancel" or pick("action", "action", "set", "send", "receive"))
  end)
end

local function fields_of(kind)
  local mode = maybe(pick("reactive", "pipeline", "memory", "rotate", "random", "static", "patient"))
  return ({
    action = { action = name(), args = arguments() },
    set = { variable = name(), value = expression() },
    send = { message = name(), args = arguments(), to = maybe(expression()), delay = seldom(expression()) },
    cancel = { message = name() },
    receive = { message = name(), args = arguments(), from = maybe(name()) },
    condition = { when = condition() },
    result = { status = status() },
    wait = { duration = pick(250, "n * 2") },
    use = { use = name(), args = arguments(), share = maybe(true) },
    machine = { precedence = seldom "inner", settle = seldom(true) },
    sequence = { mode = mode, yield = maybe(true) },
    selector = { mode = mode, yield = maybe(true) },
    priority = { mode = mode },
    parallel = { mode = mode, successes = maybe(2), failures = maybe(1) },
    map = { success = maybe(status()), failure = maybe(status()) },
    loop = { times = maybe(3), stop = maybe(pick("success", "failure")) },
    timeout = { duration = 100 },
    cooldown = { duration = 100, otherwise = maybe(status()) },
    limit = { times = "n", otherwise = maybe(status()) },
    scope = { outputs = some(2, name) },
    foreign = { type = name(), args = arguments() },
  })[kind]
end

function node(depth, kind)
  local branch = not kind and depth > 0 and math.random(4) > 1
  local step = kind
  if branch then
    kind = pick(
      "sequence",
      "selector",
      "priority",
      "parallel",
      "map",
      "loop",
      "timeout",
      "cooldown",
      "limit",
      "scope"
    )
    kind = maybe(maybe "foreign") or kind
  end
  kind = kind or pick("action", "set", "send", "receive", "condition", "result", "wait", "use", "machine")
  local made = fields_of(kind)
  made.kind, made.description = kind, maybe(prose())
  if branch then
    made.children = some(3, node, depth - 1)
  elseif kind == "machine" then
    level(made, depth - 1)
  end
  if not step then
    made.name, made.weight = maybe(name()), maybe(expression())
    made.guard = depth > 0 and maybe(node(0)) or nil
    made[pick("on_success", "on_failure", "on_halt")] = steps(1)
  end
  return made
end

local function state(id, depth)
  local made = { id = id, name = name(), description = prose(), properties = properties() }
  made.x, made.y, made.final = maybe(number()), maybe(number()), maybe(maybe(pick("success", "failure")))
  made[pick("entry", "exit")] = steps(1)
  made.marker = seldom(pick("initial", "shallow", "deep"))
  local holds = math.random(depth > 0 and 5 or 3)
  if holds <= 2 then
    made.actions = steps(3)
  elseif holds == 3 then
    made.use, made.args, made.share = name(), arguments(), maybe(true)
  elseif holds == 4 then
    made.tree = node(depth - 1)
  else
    level(made, depth - 1)
  end
  return made
end

function level(made, depth)
  made.states, made.history = {}, maybe(pick("shallow", "deep"))
  made.regions = seldom(true)
  for id = 1, math.random(3) do
    made.states[id] = state(id, depth)
  end
  local function any()
    return made.states[math.random(#made.states)]
  end
  any().initial = true
  made.transitions = some(3, function()
    local transition = { from = maybe(maybe "*") or any().name, description = prose(), actions = steps(1) }
    transition.to = pick(any().name, any().name, "Outer/Inner", nil)
    transition.when = pick(condition(), condition(), nil)
    transition.on, transition.inside = seldom { name(), maybe "*" }, seldom(true)
    transition.also = seldom { any().name, maybe "Outer/Inner" }
    return transition
  end)
  for i, transition in ipairs(made.transitions) do
    transition.id = 10 + i
  end
  return made
end

function M.seed(seed)
  math.randomseed(seed)
  serial = 0
end

function M.behaviour()
  local made =
    { kind = pick("machine", "tree"), name = name(), description = prose(), properties = properties() }
  made.variables = some(2, variable)
  table.insert(made.variables, maybe { name = "v", type = "boolean" })
  made.constants = constants()
  if made.kind == "machine" then
    made.precedence, made.settle = seldom "inner", seldom(true)
    return level(made, 2)
  end
  made.root = node(3)
  return made
end

local function named(most, make)
  return some(most, function()
    local made = make()
    made.name, made.description = name(), prose()
    return made
  end)
end

function M.model()
  return {
    name = maybe(name()),
    description = prose(),
    target = maybe "world",
    mailbox = maybe(16),
    queue = seldom(4),
    constants = constants(),
    preambles = bodies(),
    team = some(2, variable),
    sensors = named(3, function()
      local type = pick("boolean", "number", "ACTUATOR", seldom "vec2" or "number")
      return {
        type = type,
        parameters = seldom { variable(true) },
        fields = seldom { variable() },
        event = maybe(true),
        category = maybe "NATURAL",
        bodies = bodies(),
      }
    end),
    actuators = named(2, function()
      return { arity = maybe(2), category = maybe "SINTETICO", bodies = bodies() }
    end),
    properties = named(2, function()
      return { min = maybe(number()), max = maybe(number()), default = maybe(number()) }
    end),
    actions = named(3, function()
      return {
        condition = maybe(true),
        parameters = some(2, variable, true),
        bodies = bodies(),
        halts = bodies(),
      }
    end),
    messages = named(2, function()
      return { fields = some(2, variable) }
    end),
  }
end

local function sorted_keys(a, b)
  local keys = {}
  for key in pairs(a) do
    keys[#keys + 1] = key
  end
  for key in pairs(b) do
    keys[#keys + 1] = a[key] == nil and key or nil
  end
  table.sort(keys)
  return keys
end

---Edits a model in place, with parts of another: it swaps, removes, adds and changes.
function M.edit(model, donor)
  if model[1] or donor[1] then
    local choice = math.random(6)
    if choice == 1 and model[2] then
      table.insert(model, math.random(#model - 1), table.remove(model))
    elseif choice == 2 and model[1] then
      table.remove(model, math.random(#model))
    elseif choice == 3 and donor[1] then
      local part = table.remove(donor)
      if type(part) == "table" and part.id then
        part.id = 100 + math.random(1000000)
      end
      table.insert(model, math.random(#model + 1), part)
    elseif type(model[1]) == "table" and donor[1] then
      M.edit(model[math.random(#model)], donor[1])
    end
  elseif model.kind == donor.kind then
    for _, key in ipairs(sorted_keys(model, donor)) do
      if type(model[key]) == "table" and type(donor[key]) == "table" then
        M.edit(model[key], donor[key])
      elseif key ~= "id" and math.random(4) == 1 then
        model[key] = donor[key]
      end
    end
  end
end

---A copy without the empty tables that readers fill in.
function M.pruned(value)
  if type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = M.pruned(item)
  end
  return next(copy) and copy or nil
end

return M
