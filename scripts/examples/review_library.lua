-- Lists the near-duplicates of a library, each with the edits that set it apart. It changes nothing.
--
--     boceto -C repositories/soccerbots run scripts/examples/review_library.lua 3
local boceto = require "boceto"
local repo = assert(_ENV.repo, "run this in a repository") --[[@as boceto.Repository]]

---@param side? table a state or a transition
---@return string
local function spell(side)
  if not side then
    return "nothing"
  end
  return side.name
    or ("%s --> %s : %s"):format(side.from[#side.from], side.to[#side.to], side.when or "always")
end

local groups = assert(repo:duplicates { within = tonumber(arg[1]) })
for _, group in ipairs(groups) do
  for i = 2, #group do
    local member = group[i]
    print(("%s is %.3g from %s"):format(member.name, member.distance, member.nearest))
    local why = assert(boceto.explain(assert(repo:get(member.name)), assert(repo:get(member.nearest))))
    for _, edits in ipairs { why.states, why.transitions } do
      for _, edit in ipairs(edits) do
        if edit.cost > 0 then
          print(("  %s, against %s"):format(spell(edit.a), spell(edit.b)))
        end
      end
    end
  end
end
print(("Groups of near-duplicates: %d, in %d behaviours"):format(#groups, #repo:names()))
