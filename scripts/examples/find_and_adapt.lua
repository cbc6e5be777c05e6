-- The whole cycle for one sketch: retrieve, reuse, revise and retain. It saves a behaviour.
--
--     boceto -C repositories/soccerbots run scripts/examples/find_and_adapt.lua
local boceto = require "boceto"
local repo = assert(_ENV.repo, "run this in a repository") --[[@as boceto.Repository]]

-- Retrieve: a small midfielder that shoots when it can.
local query = {
  sketch = "Go To Center --> Lead Ball To Goal : closestToBall; Lead Ball To Goal --> Kick : canKick",
  properties = { Attacker = 3 },
  filter = function(case)
    return case.states <= 4
  end,
  k = 1,
}
local hit = assert(repo:search(query))[1]
print(("Closest: %s, at distance %g"):format(hit.name, hit.distance))
for _, mark in ipairs(assert(repo:explain(query, hit)).marks) do
  print(("  look at %s (%s)"):format(table.concat(mark.path, "/"), mark.property or mark.reason))
end

-- Reuse: what was drawn wins, and the rest comes from the hit.
local adapted = assert(repo:adapt(query.sketch, hit, { name = "Shooter" }))
for _, change in ipairs(adapted.changes) do
  print(("  %s %s at %s"):format(change.edit, change.what, table.concat(change.path, "/")))
end

-- Revise: nothing leads out of the new state yet.
local shooter = adapted.behaviour
assert(shooter:add_transition { "Kick", "Go To Center", when = "not canKick" })
shooter.description = "Holds the centre, attacks when nearest, and shoots as soon as it can."
print(("It is now %g edits from %s"):format(boceto.distance(shooter, assert(repo:get(hit.name))), hit.name))

-- Retain.
print("Saved " .. assert(repo:save(shooter, { replace = true })))
