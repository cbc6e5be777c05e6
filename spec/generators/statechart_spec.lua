-- The state diagrams that Boceto writes import as the machines that they were.
local boceto = require "boceto"
local features = require "boceto.behaviour.random_features"
local random = require "boceto.behaviour.random"
local support = require "spec.support"

local AWKWARD = {
  "end",
  "state",
  "*",
  "#1",
  "a/b",
  "H",
  "a b",
  "a_b",
  "A_start",
  "守る",
  "say \"hi\" /' ]] --> -- x '/",
  "<b>&amp;</b> #35; `x` **y** _z_ <U+0041> ~* &#65;",
  "\\n \\",
  "%%{init: {}}%% direction LR %date() $x",
  "entry / [*] : {a}; <<fork>> [[choice]]",
}

local function create(model)
  return assert(boceto.create(support.temp_folder() .. "/game", model))
end

---Draws some machines, and sees that they come back into an empty repository, and add nothing to their own.
local function round_trip(repo, target, names)
  local other <close> = create {}
  local folder = support.temp_folder(assert(repo:generate(target, names)))
  assert.same({}, assert(other:import(folder)).notes)
  for _, name in ipairs(names) do
    assert.equal(tostring(repo:get(name)), tostring(other:get(name)))
  end
  local again = assert(repo:import(folder))
  assert.same({ {}, {} }, { again.added, again.declared })
end

for _, target in ipairs { "plantuml", "mermaid" } do
  describe("a diagram for " .. target .. " #plain", function()
    it("imports as the random machine that it was", function()
      local repo <close> = create(random.model(1, { features = features.ALL }))
      local names = {}
      for seed = 1, 4 do
        local options =
          { kind = seed == 4 and "plain" or "machine", depth = 1 + seed % 2, features = features.ALL }
        local machine, library = random.behaviour(seed, options)
        library[#library + 1] = machine
        local is_whole = not tostring(machine):find "use %w+Variant"
        for _, behaviour in ipairs(is_whole and library or {}) do
          assert(repo:save(behaviour))
          names[#names + 1] = behaviour.kind == "machine" and behaviour.name or nil
        end
      end
      assert.is_true(#names >= 3)
      round_trip(repo, target, names)
    end)

    it("keeps awkward names, descriptions and symbols", function()
      local model = { events = { "exit", "do" }, actions = { "if", "Kick" }, properties = { "Role" } }
      local states = { { action = "Kick", x = 10, y = 20 }, { action = "Kick", id = 70 } }
      local transitions = { { "#70", "#70", on = { "exit", "do" }, action = { "if", description = "a\nb" } } }
      for i, text in ipairs(AWKWARD) do
        local set = { set = "word", value = "'" .. text:gsub("'", "''") .. "'" }
        local inner = i % 2 == 0 and { text, "Other" } or nil
        table.insert(
          states,
          { name = text, id = i + 10, description = text .. "\n\n " .. text, entry = set, states = inner }
        )
        table.insert(transitions, { from = "#" .. i + 10, on = "exit", description = text })
        table.insert(transitions, { "#" .. i + 10, "#70", when = "word == " .. set.value })
        table.insert(model.actions, text:find "^[^#]" and text or nil)
        states[#states].exit = text:find "^[^#]" and { kind = "action", action = text } or nil
      end
      local repo <close> = create(model)
      local prose = table.concat(AWKWARD, "\n")
      assert(repo:save(boceto.machine {
        name = 'M: "1"',
        description = prose,
        properties = { Role = 0.5 },
        variables = { { "word", default = AWKWARD[11], description = prose } },
        states = states,
        transitions = transitions,
      }))
      round_trip(repo, target, { 'M: "1"' })
    end)

    it("is read from the drawing after an edit, which may use new names", function()
      local repo <close> = create { events = { "hit" } }
      assert(repo:save(assert(repo:parse "machine M\n  A (empty)\n    --> B on hit\n  B (empty)")))
      local file, text = next(assert(repo:generate(target, "M")))
      text = text:gsub("A %-%-> B : hit", "B --> C : calm [ammo > 0 && !tired] / Rest(), n++")
      local report = assert(repo:import(support.temp_folder { [file] = text }))
      local outline = "machine M_2\n  variable n: number\n  A (initial, empty)\n  B (empty)\n"
        .. "    --> C on calm when ammo > 0 and not tired do Rest, set n = n + 1\n  C (empty)"
      assert.equal(outline, tostring(repo:get(report.added[1])):match "^(.-)\n?$")
    end)

    it("of a tree is refused as only a picture", function()
      local repo <close> = create { actions = { "Go" } }
      assert(repo:save(boceto.tree { name = "T", root = "Go" }))
      local file, text = next(assert(repo:generate(target, "T")))
      local _, message = repo:import(support.temp_folder { [file] = text } .. "/" .. file)
      assert.matches(":%d+: .*only a picture", message)
    end)
  end)
end

describe("the option flowchart of mermaid #plain", function()
  it("draws a machine as one", function()
    local repo <close> = create {}
    assert(repo:save(boceto.machine { name = "M", states = { "A" } }))
    assert.matches(
      "\nstateDiagram%-v2\n  direction LR\n",
      assert(repo:generate("mermaid", "M", { horizontal = true }))["M.mmd"]
    )
    assert.matches(
      "\nflowchart LR\n",
      assert(repo:generate("mermaid", "M", { horizontal = true, flowchart = true }))["M.mmd"]
    )
  end)
end)
