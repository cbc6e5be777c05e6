-- A host program that uses much of the API on a repository, and prints all that it is given.
-- Its arguments are the folder, and whether to set the environment's locale "before" or "after" loading.
local folder, when = ...
local _ = when == "before" and assert(os.setlocale "")
local boceto = require "boceto"
local repo = assert(boceto.open(folder))
_ = when == "after" and assert(os.setlocale "")

local shown = {}
local function show(value, message)
  shown[#shown + 1] = { value or message }
  return value
end

local zagal = boceto.machine {
  name = "zagal",
  properties = { ["Ímpetu"] = 3.25 },
  states = { { "Úno", action = "Acción", x = 1.5, y = 2.25 }, { "dos", action = "Despeñar" } },
  transitions = { { "Úno", "dos", when = "ángulo > 0.125" }, { "dos", "Úno", when = "ángulo < 1.5e-3" } },
}
assert(repo:declare { actions = { { "andar", parameters = { { "paso", "number", default = 0.5 } } } } })
assert(repo:save(zagal))
assert(repo:save(boceto.tree { name = "Árbol", root = { "andar", args = { paso = 0.75 } } }))
assert(repo:copy("behaviour", "zagal", "Zorro"))
assert(repo:set({ "Zorro" }, { properties = { ["Ímpetu"] = 4.75 } }))
assert(repo:import(folder .. "/tree.xml"))
show(repo:names())
show(zagal:source() .. tostring(zagal) .. assert(repo:get "Árbol"):source())
show(tostring(assert(repo:behaviours()):sort "name"))
show(tostring(assert(boceto.diff(repo:get "zagal", repo:get "Zorro"))))
show(repo:set({ "Zorro" }, { properties = { ["Ímpetu"] = "1,250" } }))
show(repo:trace("zagal", { { ["balón"] = 0.5 } }))
show(repo:trace("zagal", { { ["$dt"] = -0.5 } }))
show(repo:rename("behaviour", "Zorro", "Águila", { dry_run = true }))
show(repo:check())
local query =
  { sketch = assert(repo:sketch "Acción --> ? : ángulo > 0.5"), properties = { ["Ímpetu"] = 2.5 } }
for _, hit in ipairs(repo:search(query)) do
  show { hit.name, hit.similarity }
end
for _, target in ipairs { "c", "lua", "dot", "java" } do
  show(assert(repo:generate(target, { "zagal", "Árbol" })))
end
local debugger = assert(repo:debugger "zagal")
assert(debugger:play { { ["ángulo"] = 0.25, ["$dt"] = 12.5 }, {} })
show(debugger:why())
assert(repo:save_scenario("paso", debugger:scenario()))
show(repo:test())
local agent = assert(assert(repo:compile "zagal"):agent {
  sensors = { ["ángulo"] = 0.5 },
  actions = { ["Acción"] = function() end, ["Despeñar"] = function() end },
})
agent.crowd:observe(function(_, line)
  show(line)
end)
agent:tick(0.5)
agent:tick(0.25)

io.stderr:write(tostring(0.5), " ", tostring("a" < "B")) -- the host still has its own locale
os.setlocale "C"
print(require("boceto.host.json").encode(shown))
