-- A user's script: it builds, searches, adapts, traces and maintains, and prints what came of each.
local boceto = require "boceto"
local repo <close> = assert(boceto.open(arg[1]))
local function show(label, ...) print(label .. ": " .. table.concat({ ... }, ", ")) end

local chaser = boceto.machine {
  name = "Chaser",
  states = { { "Chase", action = "Walk" }, { "Stop", action = "Rest" } },
  transitions = { { "Chase", "Stop", when = "near" } },
}
assert(chaser:add_transition { "Stop", "Chase", when = "not near" })
assert(repo:save(chaser, { warn = false }))
show("names", table.unpack(repo:names()))
show("refused", (select(3, repo:save(boceto.machine { name = "Chaser", states = { "Other" } }))), (select(3, repo:get "Nobody")))

local sketch = assert(repo:sketch "Walk --> ? : near")
local hit = assert(repo:search { sketch = sketch, k = 1 })[1]
show("hit", hit.name, ("%g"):format(hit.similarity), ("%g"):format(hit.distance))
show("by text", assert(repo:search { text = "chore", k = 1 })[1].name)
show("by property", assert(repo:search { properties = { Bravery = 3 }, k = 1 })[1].name)
show("distance", ("%g"):format(boceto.distance(chaser, repo:get "Idle", { method = "edit" })))
show("flat", #assert(repo:get("Classic"):flatten()).nodes)
local columns, total = boceto.assign { { 4, 1 }, { 2, 3 } }
show("assigned", columns[1], columns[2], ("%g"):format(total))
show("adapted", #assert(repo:adapt(sketch, hit, { name = "Copy" })).behaviour.transitions)

local ticks = assert(repo:trace("Chaser", { {}, { near = true }, {} }))
show("traced", ticks[2].actions[1], ticks[2].active[1], ticks[3].actions[1])
local debugger = assert(repo:debugger "Chaser")
assert(debugger:set { near = true })
show("debugged", debugger:step().active[1], debugger:why()[1].verdict)

assert(repo:add("team-variable", "plan", { default = 1 }))
show("declared", repo:declaration("team-variable", "plan").type)
show("renamed", table.unpack(assert(repo:rename("sensor", "near", "close")).behaviours))
show("uses", table.unpack(repo:uses("sensor", "close"):values "behaviour"))
show("parameter", table.unpack(assert(repo:rename("parameter", "speed", "pace", { owner = "Walk" })).behaviours))
assert(repo:set("Chaser", { properties = { Bravery = 5 } }))
show("stored", ("%g"):format(repo:properties_of("Chaser").Bravery))
show("in use", (select(3, repo:delete("behaviour", "Errand"))))
assert(repo:delete("behaviour", "Chaser"))
assert(repo:undo())
show("machines", repo:behaviours():count { kind = "machine" })
