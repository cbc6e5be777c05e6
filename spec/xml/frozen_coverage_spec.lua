-- Whatever the schemas gain has to be frozen too, in a new folder of spec/frozen.
require "boceto"
local core = require "boceto.core"
local support = require "spec.support"

local SCHEMAS = "core/xml/schemas/"

local function walk(element, visit, ancestors)
  ancestors = ancestors or {}
  visit(element, ancestors)
  table.insert(ancestors, element)
  for _, child in ipairs(element.children) do
    walk(child, visit, ancestors)
  end
  table.remove(ancestors)
end

local function read(path)
  return assert(core.read_elements(support.read(path), path))
end

---What the frozen files have: "<tag>", "tag@attribute", "@bo:attribute" and "=value".
local function used()
  local found = {}
  local function note(element)
    found["<" .. element.tag .. ">"] = true
    for name, value in pairs(element.attributes) do
      found[element.tag .. "@" .. name], found["@" .. name], found["=" .. value] = true, true, true
    end
  end
  for path in support.output({ "find", "spec/frozen", "-name", "*.xml" }):gmatch "[^\n]+" do
    walk(read(path), note)
  end
  return found
end

describe("the frozen repositories #plain", function()
  local found = used()

  it("have every element, attribute and listed value of the schemas", function()
    local missing, count = {}, 0
    local function need(key)
      missing[#missing + 1], count = not found[key] and key or nil, count + 1
    end
    -- An attribute that many elements share, through a named type, is looked for on one of them.
    local SAMPLES =
      { node = { "action", "sequence" }, variable = { "variable" }, code = { "body" }, named = { "on" } }
    for _, file in ipairs(support.list(SCHEMAS)) do
      walk(read(SCHEMAS .. file), function(part, ancestors)
        local name, top = part.attributes.name, ancestors[2]
        if part.tag == "element" and name and not part.attributes.abstract then
          need("<" .. name .. ">")
        elseif part.tag == "enumeration" then
          need("=" .. part.attributes.value)
        elseif part.tag == "attribute" and name and not top then
          need("@bo:" .. name)
        elseif part.tag == "attribute" and name then
          local tags = top.tag == "element" and { top.attributes.name } or SAMPLES[top.attributes.name]
          need((tags[2] and found[tags[2] .. "@" .. name] and tags[2] or tags[1]) .. "@" .. name)
        end
      end)
    end
    assert.same({}, missing)
    assert.is_true(count > 150)
  end)

  it("have every kind of node of model.h", function()
    local kinds = support.read("core/include/boceto/model.h"):match "enum bo_kind (%b{})"
    for kind in kinds:gmatch "\n +BO_(%u+)" do
      assert(kind == "STATE" or found["<" .. kind:lower() .. ">"], kind)
    end
  end)
end)
