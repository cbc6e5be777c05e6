-- A state diagram as it was drawn, in either notation: boxes inside one another, and arrows between them.
local labels = require "labels" ---@module "importers.diagrams.labels"
local text = require "text"

local M = {}

local MAX_DEPTH = 190

---@class diagrams.Line
---@field text string
---@field line integer
---@field fields? table from the `boceto:` comment above it
---@field left? boolean it is in a note to the left

---@alias diagrams.Kind "state"|"start"|"end"|"choice"|"fork"|"join"|"initial"|"shallow"|"deep"|"any"

---@class diagrams.Box
---@field kind diagrams.Kind "choice" is any that is left at once; the three after "join" are markers
---@field id string
---@field name? string what it shows, if that is not its id
---@field line integer
---@field parent? diagrams.Box
---@field place integer its order among its siblings
---@field claim integer how sure its parent is
---@field children diagrams.Box[] once the drawing is finished
---@field dots table<diagrams.Kind, diagrams.Box> its `[*]` and `[H]`
---@field lines diagrams.Line[] what is written in it
---@field notes diagrams.Line[]
---@field hooks table<"entry"|"do"|"exit", { label: diagrams.Label, line: integer, place: integer }[]> its lines that say what it runs
---@field prose string[] its other lines, and its notes
---@field regions? boolean
---@field is_region? boolean dashed lines made it
---@field initial? boolean
---@field final? "success"|"failure"
---@field history? "shallow"|"deep"
---@field fields table from its `boceto:` comment
---@field is_gone? boolean

---@class diagrams.Arrow
---@field from diagrams.Box
---@field to? diagrams.Box nil for a line in a box
---@field also? diagrams.Box[]
---@field line integer
---@field label diagrams.Label
---@field text string its label, as written
---@field description? string
---@field fields table from its `boceto:` comment
---@field is_gone? boolean
---@field rank? integer breaks ties in sorting
---@field waits? diagrams.Box[] these must be active too
---@field raises? string an event to send after its effects
---@field paced? boolean it waits for a later tick than the one that entered its source

---@class diagrams.Drawing
---@field file string
---@field line integer the one being read
---@field name? string
---@field title? string
---@field description string[]
---@field count integer of the boxes ever made
---@field root diagrams.Box
---@field scope diagrams.Box
---@field boxes diagrams.Box[]
---@field by_id table<string, diagrams.Box>
---@field arrows diagrams.Arrow[]
---@field remarks { word: string, subject: string, fields: table, line: integer }[] the other `boceto:` comments
---@field pending? table the comment for the next transition
---@field own? table the fields of the machine, if Boceto wrote it
---@field config? string StateSmith's
---@field statesmith? boolean
---@field notes boceto.Note[]
---@field faults string[]
---@field opened { scope: diagrams.Box, box: diagrams.Box, line: integer }[]
---@field job table
local Drawing = {}

---@param line integer
---@param format string
---@param ... any
function Drawing:note(line, format, ...)
  table.insert(self.notes, { file = self.file, line = line, message = format:format(...) })
end

---@param line integer
---@param format string
---@param ... any
function Drawing:fault(line, format, ...)
  table.insert(self.faults, ("%s:%d: %s"):format(self.file, line, format:format(...)))
end

---@param line string
function Drawing:unreadable(line)
  local shown = line:sub(1, (utf8.offset(line, 61) or #line + 1) - 1)
  self:fault(
    self.line,
    "'%s' is not a line of a state diagram (write a state, an arrow or a note, or make it a comment)",
    shown
  )
end

---@param kind diagrams.Kind
---@param id string
---@param parent? diagrams.Box
---@param line? integer
---@return diagrams.Box
function Drawing:add(kind, id, parent, line)
  local box = { kind = kind, id = id, parent = parent, line = line or self.line, claim = 0 }
  box.children, box.dots, box.lines, box.notes, box.fields = {}, {}, {}, {}, {}
  box.hooks, box.prose = { entry = {}, ["do"] = {}, exit = {} }, {}
  self.count = self.count + 1
  self.boxes[#self.boxes + 1], box.place = box, self.count
  return box
end

---Whether a box is, or holds, another.
---@param outer diagrams.Box
---@param box? diagrams.Box
---@return boolean
function M.holds(outer, box)
  while box and box ~= outer do
    box = box.parent
  end
  return box ~= nil
end

---The box of an id, which is made where it is first mentioned. A surer claim moves it.
---@param id string
---@param claim number
---@return diagrams.Box
function Drawing:mention(id, claim)
  local box = self.by_id[id] or self:add("state", id, self.scope)
  local is_new = not self.by_id[id]
  if is_new or claim > box.claim and self.scope ~= self.root and not M.holds(box, self.scope) then
    box.parent, box.claim = self.scope, math.floor(claim)
  end
  self.by_id[id] = box
  return box
end

-- The claims. Mermaid puts a state in the last frame that mentions it, so there each mention beats the one before.
M.MENTIONED, M.LAST_MENTIONED, M.STARTED, M.DECLARED = 0, 0.5, 1, 2

local DOT_NAMES = { start = "Start", ["end"] = "End", shallow = "History", deep = "Deep history" }

---@param kind diagrams.Kind
---@param holder diagrams.Box
---@param line? integer
---@return diagrams.Box
function Drawing:dot(kind, holder, line)
  holder.dots[kind] = holder.dots[kind] or self:add(kind, DOT_NAMES[kind], holder, line)
  return holder.dots[kind]
end

---@param written string an id, `[*]`, `[H]` or `Id[H*]`
---@param dot "start"|"end" what `[*]` means here
---@param claim number
---@return diagrams.Box
function Drawing:endpoint(written, dot, claim)
  local id, deep = written:match "^(.*)%[[Hh](%*?)%]$"
  if written == "[*]" then
    return self:dot(dot, self.scope)
  elseif id or written == "H*" then
    return self:dot(
      deep == "" and "shallow" or "deep",
      (id or "") ~= "" and self:mention(id, M.MENTIONED) or self.scope
    )
  end
  return self:mention(written, claim)
end

---@param from string
---@param to string
---@param label string
---@param claim number
---@return diagrams.Arrow
function Drawing:arrow(from, to, label, claim)
  local source = self:endpoint(from, "start", claim)
  local target = self:endpoint(to, "end", from == "[*]" and self.scope ~= self.root and M.STARTED or claim)
  local arrow = { from = source, to = target, text = label, line = self.line, fields = self.pending or {} }
  self.arrows[#self.arrows + 1], self.pending = arrow, nil
  return arrow
end

---Adds an arrow that the drawing only implies.
---@param from diagrams.Box
---@param to diagrams.Box
---@param line integer
---@return diagrams.Arrow
function Drawing:imply(from, to, line)
  table.insert(
    self.arrows,
    { from = from, to = to, text = "", label = labels.read "", line = line, fields = {} }
  )
  return self.arrows[#self.arrows]
end

---@param box diagrams.Box
---@param line string
function Drawing:write(box, line)
  table.insert(box.lines, { text = line, line = self.line, fields = self.pending })
  self.pending = nil
end

---@param box diagrams.Box
function Drawing:open(box)
  local depth, outer = 0, box.parent
  while outer do
    depth, outer = depth + 1, outer.parent
  end
  if depth > MAX_DEPTH then
    error({
      message = ("%s:%d: states are nested more than %d deep (nest them less)"):format(
        self.file,
        self.line,
        MAX_DEPTH
      ),
      code = "limit",
    })
  end
  table.insert(self.opened, { scope = self.scope, box = box, line = self.line })
  self.scope = box
end

function Drawing:close()
  local frame = table.remove(self.opened)
  if not frame then
    return self:fault(self.line, "this } closes nothing (remove it)")
  end
  self.scope = frame.scope
end

---@param holder diagrams.Box
---@return diagrams.Box
function Drawing:region(holder)
  local region = self:add("state", "Region", holder)
  holder.regions, region.is_region = true, true
  return region
end

---Ends one region, and starts the next.
function Drawing:rule()
  local holder = self.scope.is_region and self.scope.parent or self.scope --[[@as diagrams.Box]]
  if not holder.regions then
    local first = self:region(holder)
    for _, box in ipairs(self.boxes) do
      box.parent = box.parent == holder and box ~= first and first or box.parent
    end
    first.dots, holder.dots = holder.dots, {}
  end
  self.scope = self:region(holder)
end

---Reads a comment, which may be one of Boceto's.
---@param comment string
function Drawing:comment(comment)
  local word, subject, json = comment:match "^%s*boceto: (%l+) ?([%w_]*) ?({.*)$"
  if not word then
    return
  end
  local fields, message = self.job.read_json(json)
  if not fields then
    self:fault(self.line, "this comment of Boceto's is %s (mend it, or generate the diagram again)", message)
  elseif word == "picture" then
    self:fault(
      self.line,
      "this is only a picture, since a state diagram cannot hold a tree or a variant (import an outline)"
    )
  elseif word == "machine" then
    self.own = fields
  elseif word == "transition" then
    self.pending = fields
  else
    table.insert(self.remarks, { word = word, subject = subject, fields = fields, line = self.line })
  end
end

---Forgets what is gone, and lists each box's children anew.
function Drawing:sort()
  for _, list in ipairs { "boxes", "arrows" } do
    local kept = {}
    for _, part in ipairs(self[list]) do
      kept[#kept + 1] = not part.is_gone and part or nil
    end
    self[list] = kept
  end
  for _, box in ipairs(self.boxes) do
    box.children = {}
  end
  for _, box in ipairs(self.boxes) do
    table.insert(box.parent and box.parent.children or {}, box)
  end
  for _, box in ipairs(self.boxes) do
    table.sort(box.children, function(a, b)
      return a.place < b.place
    end)
  end
end

function Drawing:finish()
  for _, frame in ipairs(self.opened) do
    self:fault(frame.line, "the { of '%s' is never closed (add a })", frame.box.id)
  end
  for _, remark in ipairs(self.remarks) do
    local box = remark.word == "state" and self.by_id[remark.subject]
    if box then
      box.fields, box.kind = remark.fields, remark.fields.any and "any" or box.kind
    end
  end
  self:sort()
end

---@param box diagrams.Box
---@return string
function M.name(box)
  return box.name or box.id
end

---The lines of a block from a position up to the one that ends it, which is the second result.
---@param lines string[]
---@param first integer
---@param ending string a pattern, for a line in lower case
---@return string[] body, integer last
function Drawing:block(lines, first, ending)
  local body = {}
  for i = first, #lines do
    local line = text.trim(lines[i])
    if line:lower():find(ending) then
      return body, i
    end
    body[#body + 1] = line
  end
  self:fault(self.line, "what starts here never ends (close it)")
  return body, #lines
end

---@param job table
---@param file string
---@param line integer
---@return diagrams.Drawing
function M.new(job, file, line)
  local self =
    { job = job, count = 0, file = file, line = line, boxes = {}, by_id = {}, arrows = {}, opened = {} }
  self.remarks, self.description, self.notes, self.faults = {}, {}, {}, {}
  setmetatable(self, { __index = Drawing })
  self.root = self:add("state", "")
  self.scope = self.root
  return self
end

return M
