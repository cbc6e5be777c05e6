-- Writes .xbt files for specs, and plays what they import as.
local boceto = require "boceto"
local support = require "spec.support"

local M = {}

---`node("Wait", { duration = 5 })`: named fields are parameters, but for id, name and guard, and
---"@x" comes from the context. A child that is a plain word is an Action.
function M.node(type, fields)
  fields = fields or {}
  local names, parameters, children = {}, {}, {}
  for key in pairs(fields) do
    local special = math.type(key) or key == "id" or key == "name" or key == "guard"
    names[#names + 1] = not special and key or nil
  end
  table.sort(names)
  for i, key in ipairs(names) do
    local mark, text = tostring(fields[key]):match "^(@?)(.*)$"
    parameters[i] = ('<Parameter name="%s" fromcontext="%s">%s</Parameter>'):format(key, mark == "@", text)
  end
  for i, child in ipairs(fields) do
    children[i] = child:find "<" and child or M.node("Action", { name = child })
  end
  return table.concat {
    ('\n<Node id="%s" type="%s"'):format(fields.id or "Node_0", type),
    fields.name and (' name="%s">'):format(fields.name) or ">",
    fields.guard and "<Guard>" .. fields.guard .. "</Guard>" or "",
    parameters[1] and "<Parameters>" .. table.concat(parameters) .. "</Parameters>" or "",
    children[1] and "<Children>" .. table.concat(children) .. "</Children>" or "",
    "</Node>",
  }
end

---A whole file. Its Root is on line 2, and each further node on a line of its own.
function M.tree(name, child)
  return "<Tree>" .. M.node("Root", { name = name, child }) .. "</Tree>\n"
end

function M.lookup(name)
  return M.node("SubtreeLookup", { subtreeName = name })
end

function M.repository(model)
  return assert(boceto.create(support.temp_folder() .. "/game", model))
end

---Writes files, and imports those named, or else all. Messages lose the folder.
function M.import(repo, files, names)
  local folder, paths = support.temp_folder(files), {}
  for i, name in ipairs(names or support.list(folder)) do
    paths[i] = folder .. "/" .. name
  end
  local report, message, code = repo:import(paths)
  local function short(text)
    return (text:gsub(folder:gsub("%p", "%%%0") .. "/", ""))
  end
  for i, note in ipairs(report and report.notes or {}) do
    report.notes[i] = short(("%s:%s: %s"):format(note.file, note.line, note.message))
  end
  return report, message and short(message), code
end

---The bytes of every file in a repository but its caches.
function M.contents(repo)
  local found = {}
  for path in
    support.output({ "find", repo.path, "-type", "f", "-not", "-path", "*/.boceto*/*" }):gmatch "[^\n]+"
  do
    found[path] = support.read(path)
  end
  return found
end

return M
