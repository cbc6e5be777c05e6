-- Returns, by path, the text of each file that restates the schema for those who cannot ask the core.
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"

---A file with the lines between its two marks replaced.
---@param path string
---@param lines string[]
---@return string
local function filled(path, lines)
  local file <close> = assert(io.open(path))
  local before, after =
    file:read("a"):match "^(.-From here, scripts/dev/schema writes[^\n]*\n).-([^\n]*Up to here%..*)$"
  return before .. table.concat(lines, "\n") .. "\n" .. after
end

---@param words string[]
---@param separator string
---@return string
local function quoted(words, separator)
  return '"' .. table.concat(words, '"' .. separator .. '"') .. '"'
end

---@param ... string classes
---@return string[] kinds in the core's order
local function kinds_of(...)
  local wanted, kinds = schema.of_class(...), {}
  for _, kind in ipairs(schema.node_kinds) do
    kinds[#kinds + 1] = wanted[kind] and kind or nil
  end
  return kinds
end

-- The XSD ------------------------------------------------------------------------------------------

local XS = { text = "xs:string", value = "xs:string", flag = "xs:boolean", count = "xs:nonNegativeInteger" }
local NAMED = { mode = "mode", history = "history", precedence = "precedence" } -- any other word is a status

local XSD = [[
  <xs:complexType name="steps">
    <xs:choice minOccurs="0" maxOccurs="unbounded">
%s      <xs:any namespace="##other" processContents="lax"/>
    </xs:choice>
    <xs:anyAttribute namespace="##other" processContents="lax"/>
  </xs:complexType>

  <!-- A machine's nodos and aristas come in through the wildcard. -->
  <xs:complexType name="node">
    <xs:choice minOccurs="0" maxOccurs="unbounded">
%s      <xs:any namespace="##other" processContents="lax"/>
    </xs:choice>
%s    <xs:anyAttribute namespace="##other" processContents="lax"/>
  </xs:complexType>
]]

local ELEMENT = [[
  <xs:element name="%s" substitutionGroup="node"><xs:complexType><xs:complexContent><xs:extension base="node">
%s  </xs:extension></xs:complexContent></xs:complexType></xs:element>]]

---@param kind? string by default, what all nodes have
---@return string
local function attributes(kind)
  local text = ""
  for _, field in ipairs(schema.shapes.node) do
    local type = field.words and (NAMED[field.name] or "status") or XS[field.type]
    if type and field.name ~= "kind" and tables.position(field.kinds or { false }, kind or false) then
      local use = field.required and ' use="required"' or ""
      text = text .. ('    <xs:attribute name="%s" type="%s"%s/>\n'):format(field.name, type, use)
    end
  end
  return text
end

---@param names string[]
---@return string
local function references(names)
  return table.concat(tables.map(names, function(name)
    return ('      <xs:element ref="%s"/>\n'):format(name)
  end))
end

---@return string[]
local function xsd()
  local held = { "node", "arg", "output", "allow", "conflict", "source" }
  for _, field in ipairs(schema.shapes.node) do
    held[#held + 1] = field.shape and not field.kinds and field.name or nil
  end
  local lines = { XSD:format(references(kinds_of "step"), references(held), attributes()) }
  for _, kind in ipairs(schema.node_kinds) do
    local own = attributes(kind)
    lines[#lines + 1] = own ~= "" and ELEMENT:format(kind, own)
      or ('  <xs:element name="%s" type="node" substitutionGroup="node"/>'):format(kind)
  end
  return lines
end

-- The annotations ----------------------------------------------------------------------------------

local LUA = { text = "string", flag = "boolean", count = "integer", texts = "string[]" }
LUA.reasons = "table<string, string>"
LUA.value, LUA.values = "boceto.Expression", "table<string, boceto.Expression>"

---@param field boceto.Field
---@return string
local function annotation(field)
  local type = LUA[field.type]
    or field.shape and "boceto." .. field.shape:gsub("^.", string.upper) .. (field.type == "list" and "[]" or "")
    or field.name == "kind" and "boceto.LeafKind|boceto.BranchKind|boceto.DecoratorKind"
    or field.name == "mode" and "boceto.Mode"
    or tables.position(field.words or {}, "running") and "boceto.Status"
    or quoted(field.words or {}, "|")
  local always = not field.kinds and (field.required or field.type == "list" and not field.feature)
  local note = field.under
      and "under " .. (field.under_mode or "") .. " " .. table.concat(field.under, " or ")
    or table.concat(field.kinds or {}, ", ")
  local line = ("---@field %s%s %s %s"):format(field.name, always and "" or "?", type, note)
  return (line:gsub(" +", " "):gsub(" $", ""))
end

---@return string[]
local function annotations()
  local options, others = {}, {}
  for _, field in ipairs(schema.shapes.node) do
    local is_option = field.label and not field.expression -- a plan has these too
    table.insert(is_option and options or others, annotation(field))
  end
  return {
    "",
    "---@alias boceto.StepKind " .. quoted(kinds_of "step", "|"),
    "---@alias boceto.LeafKind boceto.StepKind|" .. quoted(kinds_of "leaf", "|"),
    "---@alias boceto.BranchKind " .. quoted(kinds_of("branch", "foreign"), "|"),
    "---@alias boceto.DecoratorKind " .. quoted(kinds_of "decorator", "|"),
    "---@alias boceto.Mode " .. quoted(assert(schema.field("sequence", "mode")).words or {}, "|"),
    "",
    "---The options of a node, each for the kinds named.",
    "---@class boceto.NodeOptions",
    table.concat(options, "\n"),
    "",
    "---A node of a tree, or a step of a machine. It has only the fields of its kind. A duration is in milliseconds.",
    "---@class boceto.Node: boceto.NodeOptions",
    table.concat(others, "\n"),
    "",
  }
end

local texts = { ["scripts/editor/page/src/schema.ts"] = dofile "scripts/dev/schema_page.lua" }
for path, lines in pairs {
  ["core/xml/schemas/boceto-2.xsd"] = xsd(),
  ["bindings/meta/model.lua"] = annotations(),
} do
  texts[path] = filled(path, lines)
end
return texts
