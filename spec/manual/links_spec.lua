local page = require "spec.manual.page"
local support = require "spec.support"

local function prose_of(path)
  return select(2, page.split(support.read(path)))
end

-- The anchors that GitHub gives a page's headings.
local function anchors_of(path)
  local anchors, seen = {}, {}
  for heading in ("\n" .. prose_of(path)):gmatch "\n#+ ([^\n]*)" do
    local anchor = heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-")
    anchors[seen[anchor] and anchor .. "-" .. seen[anchor] or anchor] = true
    seen[anchor] = (seen[anchor] or 0) + 1
  end
  return anchors
end

local known = {}

local function leads_somewhere(target)
  local path, anchor = target:match "^([^#]*)#?(.*)$"
  if anchor == "" or not support.exists(path) then
    return support.exists(path)
  end
  known[path] = known[path] or anchors_of(path)
  return known[path][anchor]
end

describe("#plain the manual", function()
  it("has no link to a missing file or heading", function()
    local broken = {}
    for _, path in ipairs(page.all()) do
      for link in prose_of(path):gsub("`[^`\n]*`", ""):gmatch "%]%(([^)%s]+)%)" do
        local target = link:find "^#" and path .. link or path:gsub("[^/]*$", "") .. link
        if not link:find "^https?:" and not leads_somewhere(target) then
          broken[#broken + 1] = path .. ": " .. link
        end
      end
    end
    assert.same({}, broken)
  end)

  it("has no link out of an example repository, since `init` copies those", function()
    for _, name in ipairs(support.list "repositories") do
      assert.not_matches("](../", prose_of("repositories/" .. name .. "/README.md"), 1, true)
    end
  end)

  it("has every page that code and messages name", function()
    local mentions = support.output {
      "grep",
      "-rIoE",
      "--exclude-dir=node_modules",
      "docs/[a-zA-Z/-]+\\.md(#[a-z-]+)?",
      "core",
      "bindings",
      "scripts",
      "generators",
      "repositories",
      "spec",
    }
    local broken = {}
    for line in mentions:gmatch "[^\n]+" do
      broken[#broken + 1] = not leads_somewhere(line:match ":(.*)") and line or nil
    end
    assert.same({}, broken)
  end)

  it("lists every page, in the README or in that of its folder", function()
    local unlisted = {}
    for _, path in ipairs(page.all()) do
      local folder, name = path:match "^(docs/.+/)(.*)"
      local index, link = "README.md", path
      if folder and name ~= "README.md" then
        index, link = folder .. index, name
      end
      if path ~= index and not support.read(index):find("](" .. link .. ")", 1, true) then
        unlisted[#unlisted + 1] = path
      end
    end
    assert.same({}, unlisted)
  end)
end)
