local cast = require "spec.runtime.cast"
local Dice = require "boceto.host.random_numbers"
local random = require "boceto.behaviour.random"

local SEEDS, TICKS = tonumber(os.getenv "BOCETO_SEEDS") or 60, 40

local function each_seed(check)
  for seed = 1, SEEDS do
    local ok, fault = pcall(check, seed, cast.behaviour(seed), random.inputs(seed, TICKS))
    if not ok then
      error(("seed %d: %s"):format(seed, type(fault) == "table" and fault.message or fault), 0)
    end
  end
end

local function require_that(holds, fault, subject)
  if not holds then
    error(fault:format(subject), 0)
  end
end

---Follows what an agent has open, from the calls of its actions and from its observer.
local Audit = {}
Audit.__index = Audit

local function audit(game)
  local self = setmetatable({ game = game, running = {}, open = {}, entries = 0, halts = 0 }, Audit)
  game.crowd:observe(function(seen)
    self:hear(seen)
  end)
  return self
end

-- A guard runs beside its node and not inside it, so it belongs to the node's parent.
local function holder_of(path)
  local last = #path - 1
  while last > 0 and path[last + 1]:find "^guard" do
    last = last - 1
  end
  return table.concat(path, "/", 1, last), path[last] or ""
end

function Audit:hear(seen)
  local key, name = table.concat(seen.path, "/"), seen.path[#seen.path]
  if seen.what == "transition" or name:find "^step" then
    return
  elseif seen.what ~= "enter" then
    require_that(self.open[key], "%s ends but is not open", key)
    self.open[key], self.halts = nil, self.halts + (seen.what == "halt" and 1 or 0)
    for other, part in pairs(self.open) do
      require_that(part.holder ~= key, "%s outlives what holds it", other)
    end
    return
  end
  local holder, holder_name = holder_of(seen.path)
  local guard = name:find "^guard"
  require_that(not self.open[key], "%s starts twice", key)
  require_that(holder == "" or self.open[holder], "%s starts outside what holds it", key)
  if
    not (guard or holder_name:find "parallel" or holder_name:find "pipeline" or holder_name:find "reactive")
  then
    for other, part in pairs(self.open) do
      require_that(part.holder ~= holder or part.guard, "%s is not halted before its successor starts", other)
    end
  end
  self.open[key] = { holder = holder, guard = guard, reactive = holder_name:find "s%a+ reactive" }
  self.entries = self.entries + 1
end

---Checks the calls made since it last did.
function Audit:settle()
  for _, call in ipairs(self.game.calls) do
    if call.how ~= "ask" then
      local count = (self.running[call.name] or 0) + (call.how == "start" and 1 or 0)
      require_that(count > 0, "%s goes on or is halted, but has not started", call.name)
      self.running[call.name] = count - (call.result == "running" and 0 or 1)
    end
  end
  self.game.calls = {}
  local busy = {}
  for key, part in pairs(self.open) do
    if part.reactive and not part.guard then
      require_that(not busy[part.holder], "%s runs beside a sibling under a reactive node", key)
      busy[part.holder] = true
    end
  end
end

function Audit:close()
  self.game.crowd[1]:stop()
  self:settle()
  assert.same({}, self.open)
  for name, count in pairs(self.running) do
    require_that(count == 0, "%s was started but neither finished nor was halted", name)
  end
end

---Makes one change of the kinds that a designer would. To a swap, a renamed part is one removed and one added.
local function edit(behaviour, dice)
  local parts, tag = {}, "e" .. dice:integer(1, 1000000)
  cast.walk(behaviour, function(part, role)
    parts[#parts + 1] = role ~= "step" and part or nil
  end)
  local part = dice:pick(parts)
  local children = part.children or {}
  if not part.kind and dice:chance(30) then
    part.actions, part.tree, part.use, part.args, part.share = {}, nil, nil, {}, nil
    part.states = part.states[1] and part.states or { { name = tag, initial = true } }
  elseif not part.kind then
    local old = part.name
    local function rename(holder)
      for _, transition in ipairs(holder.transitions or {}) do
        transition.from = transition.from == old and tag or transition.from
        transition.to = transition.to and transition.to:gsub("%w+", { [old] = tag })
      end
    end
    part.name = tag
    rename(behaviour)
    cast.walk(behaviour, rename)
  elseif #children > 1 and dice:chance(70) then
    local child = table.remove(children, dice:integer(1, #children))
    if dice:chance(60) then
      table.insert(children, dice:integer(1, #children + 1), child)
    end
    part.successes, part.failures = nil, nil
  elseif part.guard and dice:chance(50) then
    part.guard = nil
  else
    part.name = part.name .. tag
  end
end

describe("a random behaviour", function()
  it("ends each start once, halts in order, and does bounded work in a tick", function()
    local halts = 0
    each_seed(function(_, behaviour, inputs)
      local game, size = cast.game(cast.compile(behaviour)), cast.size(behaviour)
      local books = audit(game)
      for _, input in ipairs(inputs) do
        books.entries = 0
        -- A machine may start and take a transition in one tick, and so run a step twice.
        assert(#game:tick(input) <= 4 * size and books.entries <= 2 * size, "a tick is too long")
        books:settle()
      end
      books:close()
      halts = halts + books.halts
    end)
    assert.is_true(halts > SEEDS)
  end)

  it("keeps those rules while it is edited and swapped in", function()
    each_seed(function(seed, behaviour, inputs)
      local game, dice = cast.game(cast.compile(behaviour)), Dice.new(seed)
      local books = audit(game)
      for tick, input in ipairs(inputs) do
        game:tick(input)
        if tick % 5 == 0 then
          edit(behaviour, dice)
          assert(game.crowd:swap(cast.compile(behaviour)))
        end
        books:settle()
      end
      books:close()
    end)
  end)

  it("continues identically from a snapshot, or when swapped for itself", function()
    each_seed(function(seed, behaviour, inputs)
      local program = cast.compile(behaviour)
      local game, restored, swapped = cast.game(program), cast.game(program), cast.game(program)
      for tick, input in ipairs(inputs) do
        if tick % 7 == 0 then
          restored = cast.game(program)
          assert(restored.crowd[1]:restore(game.crowd[1]:save { compact = seed % 2 == 0 }))
          assert(swapped.crowd:swap(program))
        end
        local calls, state = game:tick(input), game.crowd[1]:save { compact = true }
        for _, other in ipairs { restored, swapped } do
          assert.same(calls, other:tick(input))
          assert(state == other.crowd[1]:save { compact = true }, "the states differ")
        end
      end
    end)
  end)

  it("restores into an edited behaviour just as it is swapped", function()
    each_seed(function(seed, behaviour, inputs)
      local game, dice = cast.game(cast.compile(behaviour)), Dice.new(-seed)
      for tick, input in ipairs(inputs) do
        game:tick(input)
        if tick % 13 == 0 then
          edit(behaviour, dice)
          local program = cast.compile(behaviour)
          local other = cast.game(program)
          game.calls, other.input = {}, input
          assert(other.crowd[1]:restore(game.crowd[1]:save()))
          assert(game.crowd:swap(program))
          assert.same(game.calls, other.calls)
          assert(game.crowd[1]:save() == other.crowd[1]:save(), "the states differ")
        end
      end
    end)
  end)

  it("gives a team the same result in whatever order its members tick", function()
    each_seed(function(_, behaviour, inputs)
      local program = cast.compile(behaviour)
      local forward, backward = cast.game(program, 3), cast.game(program, 3)
      for i = 1, 3 do
        forward.crowd[i]:set("n", i)
        backward.crowd[i]:set("n", i)
      end
      for _, input in ipairs(inputs) do
        forward:tick(input)
        backward:tick(input, { backward.crowd[3], backward.crowd[2], backward.crowd[1] })
      end
      for i = 1, 3 do
        assert(forward.crowd[i]:save() == backward.crowd[i]:save(), "the states differ")
      end
    end)
  end)
end)
