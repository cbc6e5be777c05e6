local boceto = require "boceto"
local support = require "spec.support"

local FIXTURES = support.root .. "/spec/import/fixtures/diagrams/"

local repo
before_each(function()
  repo = assert(boceto.create(support.temp_folder() .. "/game", {}))
end)
after_each(function()
  repo:close()
end)

local function file_of(text, name)
  return support.temp_folder { [name] = text } .. "/" .. name
end

---The outline of a Mermaid diagram, without its first line, and the notes.
local function outline(text)
  local report = assert(repo:import(file_of("stateDiagram-v2\n" .. text, "M.mmd")))
  return tostring(repo:get(report.added[1])):match "\n(.-)\n?$":gsub("^  ", ""):gsub("\n  ", "\n") .. "\n",
    report.notes
end

---Gives a function that sends events, ticks, and tells the active leaves.
local function player(name, sensors)
  local actions = {}
  for _, action in ipairs(repo.model.actions) do
    actions[action.name] = function() end
  end
  local agent = assert(assert(repo:compile(name)):agent { sensors = sensors, actions = actions })
  return function(...)
    for _, event in ipairs { ... } do
      assert(agent:send(event))
    end
    assert(agent:tick(16))
    local leaves = {}
    for _, leaf in ipairs(agent:leaves()) do
      local state = table.concat(leaf, "/"):gsub("/parallel.*", ""):match "[^/]*$" -- a guarded `do` is a tree
      leaves[#leaves + 1] = state ~= leaves[#leaves] and state or nil
    end
    return table.concat(leaves, " ")
  end,
    agent
end

local function answer(value)
  return function()
    return value
  end
end

describe("importing a state diagram #plain", function()
  it("runs StateSmith's as it would, and adds nothing the second time", function()
    local report = assert(repo:import(FIXTURES .. "lamp.puml"))
    assert.same({ "set_level", "print", "buzzer->beep(heat >> 1)" }, report.declared.actions)
    local play, agent = player("LampSm", { fan_on = answer(false), ["flags & 0x2"] = answer(false) })
    assert.same({ "LOW", "HIGH", "HIGH" }, { play "PRESS", play "PRESS", play "PRESS" })
    assert.same({ 1, "FULL", 2.5 }, { agent:get "presses", agent:get "mode", agent:get "heat" })
    assert.equal("OFF", play "PRESS") -- it counts, sees the new count, and passes the choice
    play "RESET"
    assert.equal(0, agent:get "heat")
    assert.same({ "LampSm" }, assert(repo:import(FIXTURES .. "lamp.puml")).unchanged)
  end)

  it("reads PlantUML through its styles, aliases, notes and wrapped labels", function()
    local report = assert(repo:import(FIXTURES .. "guard.puml"))
    assert.same({ 1, 20 }, { #report.notes, report.notes[1].line })
    assert.equal(
      support.read(FIXTURES .. "guard.bo"),
      tostring(repo:get "Castle guard"):gsub("\n$", "") .. "\n"
    )
  end)

  it("takes each one in Markdown, and runs the branches of a fork until they join", function()
    assert.same({ "Door", "Order" }, assert(repo:import(FIXTURES .. "design.md")).added)
    local sensors = { price = answer(4), ["In stock"] = answer(true) }
    local play, agent = player("Order", sensors)
    assert.same(
      { "Packing Billing", "Labelling Billing", "Sent" },
      { play "paid", play "packed", play "billed" }
    )
    assert.equal(8, agent:get "total")
    play = player("Order", sensors)
    assert.same({ "Packing meet", "Refused" }, { play("paid", "billed"), play "broken" })
    assert.equal("Refused", player("Order", { price = answer(4), ["In stock"] = answer(false) }) "paid")
  end)

  it("does not spin on a cycle with no events, though a choice makes it settle", function()
    outline "state c <<choice>>\n[*] --> A\nA --> B\nB --> c\nc --> A : else\nc --> Z : if done"
    local play = player("M", { done = answer(false) })
    assert.same({ "A", "B", "A" }, { play(), play(), play() })
  end)

  it("takes a length of time for a timer", function()
    local arrows, labels =
      "[*] --> A", {
        ["3 seconds"] = "when elapsed%(%) >= 3000\n",
        ["500ms"] = "when elapsed%(%) >= 500\n",
        ["wait 1 min 30 s"] = "when elapsed%(%) >= 90000\n",
        ["timeout(2s)"] = "when elapsed%(%) >= 2000\n",
        ["2 hours later"] = "when elapsed%(%) >= 7200000\n",
        ["after half a second"] = "when elapsed%(%) >= 500\n",
        ["3 hits"] = "on .?3 hits",
        ["timeout"] = "on timeout",
      }
    for label in pairs(labels) do
      arrows = arrows .. "\nA --> B : " .. label
    end
    local shown = outline(arrows)
    for _, wanted in pairs(labels) do
      assert.matches("%-%-> B " .. wanted, shown)
    end
  end)

  it("gives a timer among events an arrow of its own", function()
    assert.equal(
      "A (initial, empty)\n  --> B on skip when ready do go\n  --> B when elapsed() >= 120000 and ready do go\nB (empty)\n",
      (outline "[*] --> A\nA --> B : skip or after(2 min) [ready] / go()")
    )
  end)

  it("infers types from every use, and keeps what it cannot read", function()
    assert(
      repo:declare { sensors = { { "seen", "boolean" } }, actions = { { "Go", parameters = { "speed" } } } }
    )
    assert.equal(
      [[
variable n: number
variable mode: symbol
A (initial, empty)
  --> B when seen do Go (speed = 2), `Go('fast')`, `seen = true`
  --> B on e when n ~= 0 and (mode == 'FAST' or n > LIMIT) do [near(n)] set n = n - (1 + n)
  --> B on e when `a & 1` do set mode = 'a;b', send e
  --> B on e when `a | 1` do `if (n) { f(); g(); } else h()`
B (empty)  -- uses TCP/IP
]],
      (
        outline [[
[*] --> A
A --> B : seen / Go(2.0f), Go('fast'), seen = true
A --> B : e [n && (mode == FAST || n > LIMIT)] / if (near(n)) n -= 1 + n
A --> B : e [a & 1] / mode = "a;b" /* why */<br>^e
A --> B : e [a | 1] / if (n) { f(); g(); } else h()
B : uses TCP/IP]]
      )
    )
  end)

  it("enters drawn regions through a fork, and returns to a history that Mermaid only shows", function()
    outline [[
state f <<fork>>
[*] --> Off
state On {
  state "H*" as h
  [*] --> A
  A --> B : step
  --
  [*] --> C
  C --> D : step
}
Off --> f : jump
f --> B
f --> C
On --> Off : stop
Off --> h : back]]
    local play = player "M"
    assert.same({ "B C", "B D", "Off", "B C" }, { play "jump", play "step", play "stop", play "back" })
  end)

  it("names every line that it cannot read, and what is no state diagram", function()
    local function refusal(text, name)
      return (select(2, repo:import(file_of(text, name))):gsub("/[^\n]*/(%a%.%a+:)", "%1"):gsub(" %b()", ""))
    end
    assert.equal(
      "a.md:4: 'A => B' is not a line of a state diagram\na.md:6: '!if' needs PlantUML's preprocessor\n"
        .. "a.md:5: the { of 'C' is never closed",
      refusal("Text\n```plantuml\n[*] -> A\nA => B\nstate C {\n!if X\n```\n", "a.md")
    )
    assert.equal(
      "b.mmd:3: the [ of this guard is never closed",
      refusal("stateDiagram\n[*] --> A\nA --> B : e [x", "b.mmd")
    )
    assert.equal(
      "c.puml:1: this is not a state diagram",
      refusal("@startuml\nAnn -> Bob : hi\n@enduml", "c.puml")
    )
    assert.same({}, repo:names())
  end)
end)
