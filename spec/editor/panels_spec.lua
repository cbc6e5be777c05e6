-- The routes of the Text tab, the Variables panel and the game model's page.
local boceto = require "boceto"
local editor = require "spec.support.editor"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local conditions, declarations = editor.routes "conditions", editor.routes "declarations"
local references, text = editor.routes "references", editor.routes "text"

local MODEL = {
  sensors = { { "seen", "boolean" }, { "ball distance", "number" } },
  events = { "hit" },
  actuators = { { "kick", arity = 1, bodies = { lua = "game.boot(power)" } } },
  actions = {
    { "Run", parameters = { { "speed", default = 1 }, { "gait", type = "symbol", default = "trot" } } },
    { "wait", bodies = { lua = "game.boot(1)", c = "if (game_ball_distance(game) < 1) return;" } },
  },
}

local KEEPER = [[
machine Keeper
  constant pace: number = 2 (max = 5, min = 0)
  variable tired: boolean
  Hold (initial, empty)
    --> Clear when seen
    --> Clear on hit
  Clear
    Near (initial): Run (gait = 'sprint')
    --> Hold when not seen]]

local function field(list, name)
  return tables.map(list, function(item)
    return item[name]
  end)
end

describe("the panels' routes #plain", function()
  local repo, keeper

  setup(function()
    repo = assert(boceto.create(support.temp_folder() .. "/game", MODEL))
    keeper = assert(repo:parse(KEEPER))
    keeper.states[1].x, keeper.states[1].y = 10, 20
    assert(repo:save(keeper))
  end)
  before_each(function()
    keeper = assert(repo:get "Keeper")
  end)
  teardown(function()
    repo:close()
  end)

  local function lines(spans)
    local found = {}
    for _, span in ipairs(spans) do
      found[table.concat(span.address, "/")] = span.line
    end
    return found
  end

  it("print an outline, and read it back as the same behaviour with the same lines", function()
    local printed = assert(text.print(repo, { behaviour = keeper }))
    assert.equal(KEEPER, printed.text)
    local at = lines(printed.spans)
    assert.same({ 1, 8, 9 }, { at[""], at["states/1/states/0"], at["transitions/2"] })
    local read = assert(text.read(repo, { text = KEEPER, behaviour = keeper }))
    assert.same({ keeper, {}, at }, { read.behaviour, read.faults, lines(read.spans) })
  end)

  it("take text with a wrong name as a draft, and none with wrong syntax", function()
    local read = assert(text.read(repo, { text = KEEPER:gsub("when seen", "when sen"), behaviour = keeper }))
    assert.same({ "sen", 10 }, { read.behaviour.transitions[1].when, read.behaviour.states[1].x })
    assert.same({ 5 }, field(read.faults, "line"))
    for _, typed in ipairs { (KEEPER:gsub("%(initial%)", "(initial")), "model game", "" } do
      read = assert(text.read(repo, { text = typed, behaviour = keeper }))
      assert.is_nil(read.behaviour)
      assert.is_string(read.faults[1].message)
    end
  end)

  it("merge text with what was drawn meanwhile", function()
    local drawn = keeper:copy()
    drawn.states[1].name, drawn.states[1].x = "Hold", 99
    drawn.transitions[3].when = "tired"
    local typed = KEEPER:gsub("when seen", "when seen and tired")
    local merged = assert(text.read(repo, { text = typed, behaviour = keeper, source = drawn })).behaviour
    assert.same(
      { "seen and tired", "tired", 99 },
      { merged.transitions[1].when, merged.transitions[3].when, merged.states[1].x }
    )
  end)

  it("settle a conflict that the text takes", function()
    keeper.transitions[1].conflicts = { when = '"tired"' }
    local typed = tostring(keeper):gsub("conflict when", "take when")
    local transition = assert(text.read(repo, { text = typed, behaviour = keeper })).behaviour.transitions[1]
    assert.same({ "tired" }, { transition.when, transition.conflicts })
  end)

  it("complete each sort of name, spelt so that it reads", function()
    local function offered(line, column)
      return field(
        assert(text.complete(repo, { text = KEEPER, line = line, column = column })).options,
        "label"
      )
    end
    assert.same({ "Hold", "Clear", "Near", "(stay)" }, offered(5, 10))
    assert.same({ "hit" }, offered(6, 19))
    assert.same({ "Run", "`wait`" }, { table.unpack(offered(8, 22), 1, 2) })
    assert.same({ "speed", "gait" }, { table.unpack(offered(8, 26), 1, 2) })
    for _, name in ipairs { "`ball distance`", "tired", "pace", "and" } do
      assert.is_number(tables.position(offered(5, 21), name), name)
    end
    assert(repo:parse((KEEPER:gsub("Clear on", "Near on"))))
  end)

  it("offer values for arguments, and say which can be written", function()
    local values = assert(conditions.values(repo, { behaviour = keeper }))
    assert.same(
      { "'sprint'", "'trot'", "true", "false", "tired", "pace", "seen", "`ball distance`" },
      field(values, "text")
    )
    assert.same({ [5] = true }, field(values, "writable"))
  end)

  it("give a variant's constants the ranges of the behaviour beneath", function()
    assert(repo:save(boceto.variant { name = "Quick", of = "Keeper", constants = { pace = 4 } }))
    local pace = { name = "pace", type = "number", value = 4, min = 0, max = 5 }
    assert.same({ pace }, references.constants(repo, { name = "Quick" }))
  end)

  it("count uses, in code too, and find the part that each names", function()
    local answer = assert(declarations.uses(repo, { kind = "sensor", name = "seen" }))
    assert.same({ seen = 2, hit = 1, ["ball distance"] = 1 }, answer.counts.sensor)
    assert.same({ kick = 1 }, answer.counts.actuator)
    assert.same(
      { "transitions", 2 },
      declarations.locate(repo, { behaviour = keeper, path = answer.uses[2].path })
    )
  end)
end)
