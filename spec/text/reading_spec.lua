require "boceto"
local json = require "boceto.host.json"
local tables = require "boceto.host.tables"
local text = require "boceto.behaviour.text"

local function tidied(typed)
  local value, faults = text.read(typed)
  return (text.print(assert(value, faults[1] and faults[1].message)))
end

local function faults_of(typed)
  local value, faults = text.read(typed)
  assert.is_nil(value)
  return tables.map(faults, function(fault)
    return ("%d:%d %s"):format(fault.line, fault.column, fault.message)
  end)
end

describe("a typed outline #plain", function()
  it("may have any spaces, tabs, arrows, line ends and comments", function()
    assert.equal(
      [[
machine Night Guard  -- Watches
  -- all night
  variable n: number = 2
  Don't Move (initial): Walk (speed = 2), set n = n+1
    --> Run on hit, noise when n>2 do Shout
    --> Run when n < 1
  Run (final success)
    --> Don't Move]],
      tidied(
        "\u{FEFF}%% mine\r\n  machine  Night   Guard --Watches %% so\r\n\t-- all night\r\nvariable n=2.0\r\n\r\n"
          .. "Don't Move:Walk(speed=2,),set n=n+1\n\t→Run on hit,noise when n>2 do Shout\n"
          .. "\u{A0}\u{A0}->Run:n < 1 %% why\nRun( final )\nRun--->Don't  Move"
      )
    )
  end)

  it("may spell nodes short", function()
    assert.equal(
      [[
tree T
  sequence (mode = reactive, yield = true)
    loop (stop = success, times = 3)
      map (failure = success, success = failure)
        Walk
    map (failure = success, success = success)
      scope (outputs = a b)
        cooldown (n + 1) * 2 (otherwise = running)
          wait for it: `wait`]],
      tidied [[
tree T
 sequence (reactive, yield)
  retry 3
   invert
    action Walk
  always
   scope a b
    cooldown (n + 1) * 2(otherwise=running)
     wait for it: `wait`]]
    )
  end)

  it("may name a state as a word of the outline where that cannot be meant", function()
    local typed = "machine M\n  take cover (initial): Hide\n  guard: Walk\n  entry\n  `tree`: Grow"
    assert.equal(typed, tidied(typed))
  end)

  it("puts a transition in the level of its source, wherever it is written", function()
    local machine = assert(text.read "machine M\n  A\n    Up/Down\n  B\n  Up/Down --> B")
    assert.same({}, machine.transitions)
    local transition = machine.states[1].transitions[1]
    assert.same({ "Up/Down", "B" }, { transition.from, transition.to })
  end)

  it("tells apart states that share a label, or have no name", function()
    local machine =
      assert(text.read "machine M\n  Kick\n    --> Kick #7\n  Kick #7 (unnamed)\n    --> #x\n  #x")
    assert.same({ "#7", "#x" }, { machine.transitions[1].to, machine.transitions[2].to })
    assert.same({ "Kick" }, { machine.states[1].name, machine.states[2].name, machine.states[3].name })
    assert.equal("Kick", machine.states[2].actions[1].action)
  end)

  it("keeps an id that `active` asks about, and a level with no initial state", function()
    local typed = "machine M\n  (no initial state)\n  A #5\n    --> A #5 when active('#5')"
    assert.equal(typed, tidied(typed))
  end)

  it("has the nodes of a conflict as a block", function()
    local typed =
      'machine M\n  A (initial)\n    conflict final: "failure"\n    conflict tree:\n      sequence\n        Walk'
    local conflicts = assert(text.read(typed)).states[1].conflicts
    assert.equal("Walk", json.decode(conflicts.tree).children[1].action)
    assert.equal(typed, tidied(typed))
  end)

  it("has all its faults found, each with its line, its column and a way out", function()
    assert.same(
      {
        "2:6 no option 'inital' (did you mean 'initial'?)",
        "3:8 no state 'Chse' (did you mean 'Chase'?)",
        '3:18 expected a value at the end of "n <" (write a name, a number, true or false)',
        "4:9 no state 'Hit' (in an arrow, write `Hit on Sight`)",
        "5:31 expected ')' (close the bracket, or put a comma before its next item)",
        "6:16 expected '=' after '2' (name each argument, as in Walk (speed = 2))",
        "7:3 this arrow leaves no state (indent it beneath one, or write A --> B, or * --> B for any)",
        "8:3 two states here are called 'Chase' (rename one, or tell it apart as Chase #2)",
        "9:11 the action 'Sequence' can hold no other node (did you mean 'sequence'?)",
        "11:11 a tree has one root (put both under a sequence, or indent this line more)",
        "12:3 a backtick is left open (close it with `)",
        "13:1 an outline holds one behaviour or game model (move this to a file of its own)",
      },
      faults_of [[
machine M
  Ñ (inital)
    -> Chse when n <
    --> Hit on Sight
  Hit on Sight: Walk (to = (a)
  Chase: Walk (2)
  --> Chase
  Chase
    tree: Sequence
      Walk
    tree: Walk
  `Open
tree T]]
    )
  end)

  it("says how a transition sets a variable", function()
    assert.matches("write do set NAME = VALUE", faults_of "machine M\n  A\n    --> A do rage = rage + 1"[1])
  end)

  it("is refused if it is empty, has no header, is not text, or is too deep", function()
    assert.matches("^1:1 the text is empty", faults_of " \n%% none"[1])
    assert.matches("^1:1 expected the start of an outline", faults_of "A --> B\nC"[1])
    assert.matches("^2:4 this line is not text", faults_of "tree T\n  a\255"[1])
    assert.matches(
      "^2:3 this line cannot be beneath the game model %(did you mean 'sensor'",
      faults_of "model\n  sensro a"[1]
    )
    local deep = { "tree T" }
    for depth = 1, 500 do
      deep[depth + 1] = (" "):rep(depth) .. "invert"
    end
    assert.matches("too large or too deep", faults_of(table.concat(deep, "\n"))[1])
  end)
end)

describe("an editor of outlines #plain", function()
  local TYPED =
    "machine M\n  A: Walk (to = b)  -- Goes\n    --> B when n > 1\n  B\n    tree: sequence\n      Run"

  it("is told the lines of each part, printed or read, and the columns of its fields", function()
    local value, _, read = assert(text.read(TYPED))
    local function extents(spans)
      return tables.map(spans, function(span)
        return ("%s %d-%d"):format(
          span.part.name or span.part.action or span.part.kind or "arrow",
          span.line,
          span.last
        )
      end)
    end
    local expected = { "M 1-6", "A 2-3", "Walk 2-2", "arrow 3-3", "B 4-6", "sequence 5-6", "Run 6-6" }
    assert.same(expected, extents(read))
    assert.same(expected, extents(select(2, text.print(value))))
    assert.equal(value.transitions[1], read[4].part)
    assert.same({ line = 3, column = 16, length = 5 }, read[4].fields.when)
    assert.same({ line = 2, column = 17, length = 1 }, read[3].fields["args.to"])
  end)

  it("is told the pieces of any text", function()
    local pieces = tables.map(text.tokens "tree T\n  [é] go: wait 5 %% c\n  oops (", function(token)
      return ("%d+%d %s"):format(token.column, token.length, token.class)
    end)
    assert.equal(
      "1+4 keyword, 6+1 name, 3+1 sign, 4+1 expression, 5+1 sign, 7+2 name, 9+1 sign, 11+4 keyword, "
        .. "16+1 expression, 18+4 comment, 3+4 action, 8+1 sign",
      table.concat(pieces, ", ")
    )
  end)

  it("is told what could be typed", function()
    local function expects(line, column)
      local expected = text.expects(TYPED, line, column)
      return { expected.from, expected.names, expected.of }, expected.words
    end
    assert.same({ 6, "action" }, (expects(2, 8)))
    assert.same({ 12, "argument", "Walk" }, (expects(2, 12)))
    assert.same({ 9, "state" }, (expects(3, 10)))
    assert.same({ "and", "on", "when", "do" }, select(2, expects(3, 11)))
    assert.same({ 16, "expression" }, (expects(3, 17)))
    assert.same({ 20, "expression" }, (expects(3, 20)))
    assert.is_number(tables.position(select(2, expects(6, 7)), "retry"))
    assert.is_number(tables.position(select(2, expects(5, 6)), "tree"))
    assert.same({}, select(2, expects(2, 26)))
  end)
end)
