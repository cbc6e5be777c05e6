-- A property set with every type, a computed property, its own similarity and a measure.
return {
  description = "How a sentry behaves",
  properties = {
    { "Role", "symbol", values = { "guard", "scout" }, default = "guard", similarity = { scout = { guard = 0.6 } } },
    { "Risk", "ordered", values = { "low", "medium", "high" }, default = "low" },
    { "Zones", "set", values = { "left", "centre", "right" }, default = { "left", "centre" }, weight = 2 },
    { "Reach", "interval", min = 0, max = 10, default = { 0, 4 }, similarity = "centre" },
    { "Skill", "taxonomy", taxonomy = { fight = { "aim", "shout" }, "idle" }, default = "aim" },
    { "Variables", "number", min = 0, max = 10, compute = function(behaviour) return #(behaviour.variables or {}) end },
  },
  similarity = function(_, _, similarities)
    local least = 1
    for _, similarity in pairs(similarities) do least = math.min(least, similarity) end
    return least
  end,
  play = {
    against = "Idle",
    measures = { Bravery = function(match) return math.min(5, match.score[match.side == "west" and 1 or 2]) end },
  },
}
