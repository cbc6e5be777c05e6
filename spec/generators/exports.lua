---Exports trees, imports them again, and plays both.
local boceto = require "boceto"
local Dice = require "boceto.host.random_numbers"
local random = require "boceto.behaviour.random"
local support = require "spec.support"

local M = {}

function M.repository(model)
  return assert(boceto.create(support.temp_folder() .. "/game", model or {}))
end

local function show(value)
  return type(value) == "number" and ("%.17g"):format(value + 0.0) or tostring(value)
end

---A line for each tick: the actions run, with their inputs, those halted, and the status. Sensors, results
---and outputs are drawn from the seed. `model` says which names count.
function M.trace(repo, name, model, seed)
  local dice, now, sensors, actions, lines, log = Dice.new(seed), {}, {}, {}, {}, {}
  for _, sensor in ipairs(model.sensors) do
    sensors[sensor.name] = not sensor.event and function()
      return now[sensor]
    end or nil
  end
  for _, action in ipairs(model.actions) do
    local function run(_, args, first)
      local words = { action.name, tostring(first) }
      for _, parameter in ipairs(action.parameters) do
        words[#words + 1] = parameter.direction ~= "out" and show(args[parameter.name]) or nil
        if (parameter.direction or "in") ~= "in" and args[parameter.name] ~= nil then
          args[parameter.name] = now[parameter]
        end
      end
      log[#log + 1] = not action.condition and table.concat(words, " ") or nil
      return now[action]
    end
    local function halt()
      log[#log + 1] = "halt " .. action.name
    end
    actions[action.name] = { run = run, halt = not action.condition and halt or nil }
  end
  local values =
    { boolean = { 1, 2 }, number = { -2, -1, 0, 1, 2 }, handle = { 0, 1 }, symbol = { "a", "b" } }
  local function draw(type)
    local value = dice:pick(values[type] or values.number)
    return type ~= "boolean" and value or value == 1
  end
  local agent = assert(assert(repo:compile(name)):agent { sensors = sensors, actions = actions })
  for tick = 1, 40 do
    for _, sensor in ipairs(model.sensors) do
      now[sensor] = draw(sensor.type)
    end
    for _, action in ipairs(model.actions) do
      now[action] = dice:pick { "success", "success", "failure", action.condition and "failure" or "running" }
      for _, parameter in ipairs(action.parameters) do
        now[parameter] = draw(parameter.type)
      end
    end
    log = {}
    local status = agent:tick(dice:pick { 10, 20, 50, 400 })
    lines[tick] = table.concat(log, ", ") .. ": " .. status
  end
  return lines
end

---@return table? traces `before` and `after`, with the `files`, or nil and the refusal
function M.round_trip(repo, target, name, options)
  local files, message = repo:generate(target, { name }, options)
  if not files then
    return nil, message
  end
  local folder, paths = support.temp_folder(files), {}
  for path in pairs(files) do
    paths[#paths + 1] = folder .. "/" .. path
  end
  local other <close> = M.repository(repo.model)
  local added = assert(other:import(paths)).added
  local before, after = M.trace(repo, name, repo.model, #name), M.trace(other, added[1], repo.model, #name)
  return { before = before, after = after, files = files }
end

-- What neither format has is swapped for something like it, or few random trees would be left.
local SWAPS = { ["%%"] = "-", score = "n", alert = "flag", alarm = "p", calm = "q", ["waiting%(%a+%)"] = "x" }

local function tame(node, jbt)
  local function swap(text)
    for from, to in pairs(type(text) == "string" and SWAPS or {}) do
      text = text:gsub(from, to)
    end
    return text
  end
  if node.message or jbt and (node.kind == "set" or node.action == "Aim" or node.action == "Count") then
    node.kind, node.action, node.args = "action", "Walk", {}
    node.message, node.to, node.from, node.variable, node.value = nil, nil, nil, nil, nil
  end
  if node.kind == "utility" then
    node.kind, node.margin = "priority", nil
  end
  node.score = nil
  node.when, node.value, node.variable, node.weight =
    swap(node.when), swap(node.value), swap(node.variable), nil
  node.when = jbt and node.when and node.when:find "[^%a ]" and "p and not q or r" or node.when
  node.duration = node.duration and (tonumber(node.duration) or 20)
  for key, value in pairs(node.args or {}) do
    node.args[key] = not jbt and swap(value) or nil
  end
  if node.mode == "rotate" or node.mode == (jbt and "pipeline" or "random") then
    node.mode = nil
  end
  for _, list in ipairs { "children", "on_success", "on_failure", "on_halt" } do
    for i = #(node[list] or {}), 1, -1 do
      tame(node[list][i], jbt)
      if list ~= "children" and (jbt or node[list][i].kind ~= "set") then
        table.remove(node[list], i)
      end
    end
  end
  return node.guard and tame(node.guard, jbt)
end

---Saves a random tree with its library. With a `target`, it has fewer features that this lacks.
function M.random_tree(repo, seed, target)
  local name = (target and "Tame" or "Tree") .. seed
  local tree, library = random.behaviour(seed, { kind = "tree", depth = seed % 3 + 1, name = name })
  library[#library + 1] = tree
  for _, behaviour in ipairs(library) do
    if target then
      tame(behaviour.root, target == "jbt")
    end
    assert(repo:save(behaviour))
  end
  return name
end

return M
