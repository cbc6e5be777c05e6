-- What the sitting runs inside Boceto's processes. Each call prints one line of JSON.
local boceto = require "boceto"
local json = require "boceto.host.json"
local tables = require "boceto.host.tables"

local M = {}

---Prints what a call of the API gives, or the error that it raises.
---@param call fun(): any, string?, string?
function M.answer(call)
  local ran, value, message = xpcall(call, debug.traceback)
  local answer = { raised = not ran and value or nil, refusal = ran and not value and message or nil }
  answer.value = ran and type(value) == "table" and value.reply or nil
  print(json.encode(json.object(answer)))
  io.stdout:flush()
end

---A machine with a variable for its users to pass, and a composite state to extract.
---@param name string
---@param mark string
---@param first table what its first state runs
---@param variable string
---@return boceto.Behaviour
function M.machine(name, mark, first, variable)
  first.name = "First"
  return boceto.machine {
    name = name,
    description = mark,
    variables = { { variable } },
    states = { first, { "Outer", states = { "Left", "Right" }, transitions = { { "Left", "Right" } } } },
    transitions = { { "First", "Outer", when = variable .. " > 0" } },
  }
end

---Adds a state at some place in the list, and a transition to it. Both bear the mark.
---@param behaviour boceto.Behaviour
---@param mark string
---@param state table what it runs
---@param when? string
---@param place integer
---@return boceto.Behaviour
function M.grow(behaviour, mark, state, when, place)
  local from = behaviour.states[place % #behaviour.states + 1]
  state.name = mark
  assert(behaviour:add_state(state))
  table.insert(behaviour.states, place % #behaviour.states + 1, table.remove(behaviour.states))
  assert(behaviour:add_transition { from = from.name, to = mark, when = when, description = mark })
  return behaviour
end

---@param repo boceto.Repository
---@param behaviour boceto.Behaviour|string
---@return string? fault
local function fault_of(repo, behaviour)
  local _ <close>, message = repo:plan(behaviour)
  return message
end

---@param repo boceto.Repository
---@param name string
local function describe(repo, name)
  local behaviour, states, astray = assert(repo:get(name)), {}, {}
  for i, state in ipairs(behaviour.states) do
    states[i] = { name = state.name, use = state.use }
  end
  for transition, _, to in behaviour:each_transition() do
    local mark = transition.description
    astray[#astray + 1] = mark and to and to.name ~= mark and mark or nil
  end
  return {
    description = behaviour.description,
    outline = tostring(behaviour),
    fault = fault_of(repo, name),
    states = states,
    astray = astray,
  }
end

---All that a process believes about the library.
---@param repo boceto.Repository
function M.survey(repo)
  local survey = { behaviours = json.object {}, problems = {} }
  local function on_problem(problem)
    table.insert(survey.problems, problem.file or problem.message)
  end
  survey.listed = tables.map(repo:list { on_problem = on_problem }, function(entry)
    return entry.name
  end)
  table.sort(survey.problems)
  for _, name in ipairs(repo:names()) do
    survey.behaviours[name] = describe(repo, name)
  end
  survey.actions, survey.sensors = repo.model.actions, repo.model.sensors
  survey.uses = tables.map(assert(repo:uses(nil, nil, { on_problem = type })), function(use)
    return ("%s %s in %s"):format(use.kind, use.name, use.behaviour)
  end)
  survey.hits = tables.map(
    assert(repo:search { sketch = "? --> ?", k = 100, on_problem = type }),
    function(hit)
      return hit.name
    end
  )
  return { reply = survey }
end

---What is wrong with each of a tab's drafts of behaviours, among the rest of its drafts. By id.
---@param repo boceto.Repository
---@param text string the drafts, in JSON
function M.faults_of_drafts(repo, text)
  local values, faults, ids, view = require "editor.json", json.object {}, {}, { behaviours = {} }
  for _, draft in ipairs(assert(values.decode(text))) do
    if draft.model then
      view.model = assert(values.to_model(draft.value))
    else
      table.insert(view.behaviours, (assert(values.to_behaviour(draft.value))))
      table.insert(ids, draft.id)
    end
  end
  assert(repo:view(view, function()
    for i, id in ipairs(ids) do
      faults[id] = fault_of(repo, view.behaviours[i]) or ""
    end
    return true
  end))
  return { reply = faults }
end

return M
