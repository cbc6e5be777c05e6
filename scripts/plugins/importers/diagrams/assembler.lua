-- Builds the machine of a drawing whose shapes are settled.
local drawings = require "drawing"
local expressions = require "expressions"
local names = require "namespace"
local order = require "order"
local spelling = require "boceto.host.spelling"
local statesmith = require "statesmith"
local steps = require "steps"
local text = require "text"

local M = {}

local MARKERS = text.set "initial shallow deep"
local ANSWERS = { yes = "", ["true"] = "", y = "", no = "not ", ["false"] = "not ", n = "not " }

---@class diagrams.Builder
---@field drawing diagrams.Drawing
---@field names diagrams.Names
---@field states table<diagrams.Box, table>
---@field prefixes table<string, true?> what comes before a dot in the name of an event
---@field keys table<diagrams.Box, string> what a transition beside each calls it
local Builder = {}

---@param line integer
---@param events? table[]
---@return diagrams.Context
function Builder:context(line, events)
  return { drawing = self.drawing, names = self.names, line = line, events = events or {} }
end

---Whether a declaration has a name and a type of text, as do its parameters or fields. The core checks the rest.
---@param declaration any
---@return boolean
local function is_declaration(declaration)
  if
    type(declaration) ~= "table"
    or type(declaration.name) ~= "string"
    or type(declaration.type or "") ~= "string"
  then
    return false
  end
  local inner = declaration.parameters or declaration.fields or {}
  for _, item in ipairs(type(inner) == "table" and inner or { false }) do
    if not is_declaration(item) then
      return false
    end
  end
  return true
end

---Takes the declarations of `boceto:` comments.
function Builder:declare()
  for _, remark in ipairs(self.drawing.remarks) do
    local word, fields = remark.word, remark.fields
    fields.line = (word == "variable" or word == "constant") and remark.line or nil
    if word ~= "state" and not is_declaration(fields) then
      self.drawing:fault(remark.line, "this comment of Boceto's is not a declaration (mend it, or remove it)")
    elseif word == "variable" or word == "constant" then
      self.names:keep(word .. "s", fields)
    elseif word == "game" and names.LISTS[remark.subject] then
      self.names:declare(remark.subject, fields)
    end
  end
  self.names.new = {}
end

---The words of an arrow from a choice are a guard, and so is a trigger that the game model has as a plain sensor.
---@param arrow diagrams.Arrow
function Builder:find_guards(arrow)
  local label = arrow.label
  local first = label.triggers[1] ---@type diagrams.Trigger?
  local sensor = first and not label.triggers[2] and self.names:find(first.name)
  if first and arrow.from.kind == "choice" then
    table.insert(label.guards, 1, label.words)
  elseif first and sensor and sensor.type == "boolean" and not sensor.event and arrow.to then
    table.insert(label.guards, 1, first.fields[1] and label.words or spelling.quote(first.name))
  else
    first = nil
  end
  label.triggers = first and {} or label.triggers
  for i, guard in ipairs(arrow.from.kind == "choice" and label.guards or {}) do
    local question = drawings.name(arrow.from):gsub("%s*%?$", "")
    question = self.drawing.job.parse(question) and question or spelling.quote(question)
    label.guards[i] = ANSWERS[guard:lower()] and ("%s(%s)"):format(ANSWERS[guard:lower()], question) or guard
  end
end

---@param label diagrams.Label
---@return string[]? on, table[] events
function Builder:events(label)
  local on, events = {}, {}
  for i, trigger in ipairs(label.triggers) do
    -- Boceto may wait for the first word of events, which need not be declared itself.
    local is_kept = trigger.name == "*" or self.drawing.own and self.prefixes[trigger.name]
    local event = not is_kept and self.names:event(trigger.name)
    on[i], events[#events + 1] = event and event.name or trigger.name, not trigger.after and event or nil
    for _, field in ipairs(event and trigger.fields or {}) do
      if event and not expressions.named(event.fields, field) then
        self.names:add_field(event, { name = field })
      end
    end
  end
  return on[1] and on, events
end

---@param context diagrams.Context
---@param label diagrams.Label
---@return diagrams.Later[]
local function guards_of(context, label)
  local guards = {}
  for i, guard in ipairs(label.guards) do
    guards[i] = expressions.guard(context, guard)
  end
  return guards
end

---@param into table[] steps
---@param said any what a `boceto:` comment has for each
local function describe(into, said)
  for i, fields in ipairs(type(said) == "table" and #said == #into and said or {}) do
    if type(fields) == "table" then
      into[i].name, into[i].description, into[i].allow = fields.name, fields.description, fields.allow
    end
  end
end

---The steps of a state's `entry`, `do` or `exit` lines.
---@param box diagrams.Box
---@param hook "entry"|"do"|"exit"
---@return table[]
function Builder:hook(box, hook)
  local all, lines = {}, box.hooks[hook]
  table.sort(lines, function(a, b)
    local first, second = a.label.order or math.huge, b.label.order or math.huge
    return first < second or first == second and a.place < b.place
  end)
  for _, line in ipairs(lines) do
    local context = self:context(line.line)
    local guard = expressions.all(context, guards_of(context, line.label))
    local made = steps.translate(context, line.label.effects)
    if guard and made[2] then -- it is asked once, and the first step may change its answer
      local name = ("_line%d"):format(line.line)
      self.names:keep("variables", { name = name, type = "boolean" })
      all[#all + 1] = { kind = "set", variable = name, value = guard, line = line.line }
      guard = function()
        return name
      end
    end
    for _, step in ipairs(made) do
      local guards = { guard }
      guards[#guards + 1] = step.guard and step.guard.when
      step.guard = guards[1] and { kind = "condition", when = expressions.all(context, guards) }
      all[#all + 1] = step
    end
  end
  describe(all, box.fields[hook == "do" and "actions" or hook])
  return all
end

---Gives a leaf what it runs on every tick. Only a tree can guard that.
---@param state table
---@param activity table[] steps
local function run(state, activity)
  local children, is_guarded = {}, false
  for i, step in ipairs(activity) do
    children[i] = { kind = "map", success = "running", failure = "running", children = { step } }
    is_guarded = is_guarded or step.guard ~= nil
  end
  if activity[1] and activity[1].kind == "use" and not activity[2] then
    state.use, state.args, state.share = activity[1].use, activity[1].args, activity[1].share
  elseif is_guarded then
    state.tree = { kind = "parallel", children = children }
  else
    state.actions = activity
  end
end

---Makes the states of a level, each with a key that finds it.
---@param holder diagrams.Box
---@param level table
---@param inherited table[] the `do` steps of the states around it
function Builder:level(holder, level, inherited)
  level.states, level.transitions, self.states[holder] = {}, {}, level
  level.regions, level.history = holder.regions, holder.history or holder.fields.history
  level.properties, level.allow = holder.fields.properties, holder.fields.allow
  local counts, ids, last = {}, {}, 0
  for _, box in ipairs(holder.children) do
    counts[drawings.name(box)] = (counts[drawings.name(box)] or 0) + (box.kind == "any" and 0 or 1)
    ids[tostring(box.fields.id)] = true
  end
  for _, box in ipairs(holder.children) do
    local name = drawings.name(box)
    local state = { name = not box.fields.unnamed and name or nil, id = box.fields.id, line = box.line }
    while not state.id do
      last = last + 1
      state.id = not ids[tostring(last)] and last or nil
    end
    local is_clear = state.name
      and counts[name] == 1
      and name ~= "*"
      and not name:find "^#"
      and not name:find "/"
    self.keys[box] = box.kind == "any" and "*" or is_clear and name or "#" .. tostring(state.id)
    if box.kind ~= "any" then
      state.initial, state.final, state.marker = box.initial, box.final, MARKERS[box.kind] and box.kind or nil
      state.description = box.prose[1] and table.concat(box.prose, "\n")
      state.entry = self:hook(box, "entry")
      local activity = self:hook(box, "do")
      state.exit = self:hook(box, "exit")
      if activity[1] and box.children[1] then
        self.drawing:note(
          box.hooks["do"][1].line,
          "only a leaf runs actions, so each leaf of '%s' runs this",
          name
        )
      end
      self:level(box, state, table.move(inherited, 1, #inherited, #activity + 1, activity))
      if not box.children[1] and box.kind == "state" then
        run(state, activity)
      end
      table.insert(level.states, state)
      inherited = holder.regions and box.kind == "state" and {} or inherited -- once is enough
    end
  end
end

---@param box diagrams.Box
---@param level? diagrams.Box the one that it is written in
---@return string
function Builder:address(box, level)
  local path = self.keys[box]
  while box.parent ~= level and box.parent.parent do
    box = assert(box.parent)
    path = self.keys[box] .. "/" .. path
  end
  return box.parent == level and path or "/" .. path
end

---Whether a state comes to an end, which in UML is what an arrow with no event waits for.
---@param box diagrams.Box
---@return boolean
local function completes(box)
  for _, child in ipairs(box.children) do
    if child.final or box.regions and completes(child) then
      return true
    end
  end
  return not box.children[1] and box.hooks["do"][1] ~= nil
end

---@param code string
---@return diagrams.Later
local function given(code)
  return function()
    return code
  end
end

---@param arrow diagrams.Arrow
function Builder:transition(arrow)
  local drawing, label, from, holder = self.drawing, arrow.label, arrow.from, assert(arrow.from.parent)
  local on, events = self:events(label)
  local context = self:context(arrow.line, events)
  local guards = guards_of(context, label)
  if
    not (drawing.own or drawing.statesmith or on or guards[1] or arrow.waits or label.hooks["do"])
    and from.kind == "state"
  then
    guards[1] = completes(from) and not self.states[from].tree and given "succeeded()" or nil
    if not guards[1] then
      drawing:note(arrow.line, "this arrow waits for nothing, so '%s' is left at once", drawings.name(from))
    end
  end
  for _, box in ipairs(arrow.waits or {}) do
    guards[#guards + 1] = given(("active('%s')"):format((self:address(box):gsub("'", "''"))))
  end
  if arrow.paced and not (label.guards[1] or ""):find "^elapsed%(%) >= [1-9]" then
    table.insert(guards, 1, given "elapsed() > 0")
  end
  local transition =
    { from = self.keys[from], on = on, when = expressions.all(context, guards), line = arrow.line }
  transition.to, transition.inside =
    arrow.to and self:address(arrow.to, holder), label.suffix == "inside" or nil
  for i, box in ipairs(arrow.also or {}) do
    transition.also = transition.also or {}
    transition.also[i] = self:address(box, holder)
  end
  transition.actions = steps.translate(context, label.effects)
  describe(transition.actions, arrow.fields.actions)
  transition.actions[#transition.actions + 1] = arrow.raises
    and { kind = "send", message = self.names:event(arrow.raises).name }
  transition.description, transition.allow = arrow.description or arrow.fields.description, arrow.fields.allow
  table.insert(self.states[holder].transitions, transition)
end

---A copy with the text of each expression. Leaves may share steps until now.
---@param value any
---@return any
local function spelt(value)
  if type(value) ~= "table" then
    return type(value) == "function" and value() or value
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = spelt(item)
  end
  return copy
end

---A diagram has no positions, so its states take those of the library's machine that it was drawn from.
---@param level table
---@param stored boceto.Level
local function place(level, stored)
  for i, state in ipairs(level.states) do
    local old = stored.states[i]
    old = old and old.name == state.name and old
      or state.name and expressions.named(stored.states, state.name)
    if old then
      state.x, state.y = old.x, old.y
      place(state, old)
    end
  end
end

---Readies the arrows of a diagram that Boceto did not write.
---@return boolean settles
function Builder:arrange()
  local drawing, has_choice, has_default = self.drawing, false, {}
  if drawing.statesmith then
    statesmith.declare(drawing, self.names)
    statesmith.adjust(drawing)
  end
  for _, arrow in ipairs(drawing.arrows) do
    if not drawing.own or arrow.from.kind == "choice" then
      self:find_guards(arrow)
    end
    local guard = arrow.label.guards[1]
    has_default[arrow.from] = has_default[arrow.from] or not guard or guard:find "^not %(" ~= nil
  end
  for _, box in ipairs(drawing.boxes) do
    has_choice = has_choice or box.kind == "choice"
    if box.kind == "choice" and not has_default[box] then
      drawing:note(
        box.line,
        "'%s' has no [else], so the machine waits there until a guard holds",
        drawings.name(box)
      )
    end
  end
  if drawing.own then
    return drawing.own.settle or has_choice
  end
  order.sort(drawing)
  local settles = order.chain(drawing) or has_choice
  if settles then
    order.pace(drawing)
  end
  return settles
end

---@param drawing diagrams.Drawing
---@param game diagrams.Game
---@param name string
---@return table machine
function M.build(drawing, game, name)
  local self = { drawing = drawing, names = names.new(game), states = {}, keys = {}, prefixes = {} }
  setmetatable(self, { __index = Builder })
  local own = drawing.own or { precedence = "inner" }
  self:declare()
  for event in pairs(game.known.sensors) do
    for dot in event:gmatch "()%." do
      self.prefixes[event:sub(1, dot - 1)] = true
    end
  end
  local machine =
    { kind = "machine", name = own.name or name, line = drawing.root.line, precedence = own.precedence }
  machine.settle = self:arrange() or nil
  machine.description = own.description or drawing.description[1] and table.concat(drawing.description, "\n")
  for _, arrow in ipairs(drawing.arrows) do -- so that a name is an event wherever it is met
    self:events(arrow.label)
  end
  drawing.root.fields = own
  self:level(drawing.root, machine, {})
  for _, arrow in ipairs(drawing.arrows) do
    self:transition(arrow)
  end
  self.names:finish()
  machine.variables, machine.constants =
    self.names.variables, self.names.constants[1] and self.names.constants
  place(machine, drawing.own and drawing.job.get(machine.name) or { states = {} })
  return spelt(machine)
end

return M
