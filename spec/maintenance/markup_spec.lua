-- Every element of every file is marked, and no mark is lost when a part is inlined or extracted.
local boceto = require "boceto"
local support = require "spec.support"

local function variables()
  return { { "pace", "number" }, { "aim", "number" }, { "score", "number" }, { "mood", "number" } }
end

local function reference(name, use)
  return { name = name, use = use, share = true, args = { pace = "n + 1", aim = "goal", mood = "morale" } }
end

local function library()
  local kick = { action = "Kick", args = { power = "pace + aim + score" } }
  local states = { { "A", action = "Kick" }, "B" }
  local transitions = { { "A", "B", when = "n > 1" } }
  local own = { { "goal", "number" }, { "score", "number" } }
  local hooked = reference("Hooked", "Guarded")
  hooked.guard, hooked.on_success = { kind = "condition", when = "n > 2" }, { "Kick" }
  local plain = { name = "Plain", use = "Tree", args = { aim = "goal" } }
  local machine, tree = boceto.machine, boceto.tree
  return {
    machine {
      name = "Machine",
      variables = variables(),
      properties = { speed = "1" },
      states = states,
      transitions = transitions,
    },
    tree {
      name = "Tree",
      variables = variables(),
      properties = { speed = "1" },
      root = { kind = "sequence", children = { kick } },
    },
    tree {
      name = "Guarded",
      variables = variables(),
      root = { action = "Kick", guard = { kind = "condition", when = "n > 3" }, on_halt = { "Kick" } },
    },
    machine {
      name = "States",
      variables = own,
      states = {
        reference("OfMachine", "Machine"),
        reference("OfTree", "Tree"),
        {
          "Inner",
          states = states,
          transitions = transitions,
          properties = { speed = "2" },
          entry = { "Kick" },
        },
        { "Thinks", tree = { action = "Kick", args = { power = "goal" } } },
      },
    },
    tree {
      name = "Nodes",
      variables = own,
      root = {
        kind = "selector",
        children = {
          reference("OfMachine", "Machine"),
          reference("OfTree", "Tree"),
          hooked,
          plain,
          { name = "Inner", kind = "machine", states = states, transitions = transitions },
          { name = "Leaf", action = "Kick", args = { power = "goal" }, on_halt = { "Kick" } },
        },
      },
    },
  }
end

local count = 0
local function mark()
  count = count + 1
  return ("@%d;"):format(count)
end

-- The attributes all have one name, and so have the elements.
local function marked(bytes)
  bytes = bytes:gsub("\n( *)(<[%w:_]+)", function(margin, tag)
    return ('\n%s<!--%s-->\n%s%s xmlns:my="urn:mine" my:a="--%s"'):format(margin, mark(), margin, tag, mark())
  end)
  return (
    bytes:gsub("</[%w:_]+>", function(tag)
      return ('<e xmlns="urn:e">%s</e>%s'):format(mark(), tag)
    end)
  )
end

describe("every mark", function()
  local files, repo = {}, nil
  local function path(name)
    return "behaviours/" .. name .. ".eco.xml"
  end
  local function file(name)
    return support.read(repo.path .. "/" .. path(name))
  end
  local function lost(before, after)
    local found = {}
    for text, rest in before:gmatch "(@%d+;)()" do
      found[#found + 1] = not after:find(text, 1, true) and text .. before:sub(rest, rest + 40) or nil
    end
    return found
  end

  setup(function()
    repo = assert(boceto.create(support.temp_folder(), {
      sensors = { { "n", "number" } },
      team = { { "morale", "number" } },
      actions = { { "Kick", parameters = { { "power", "number", default = 1 } } } },
    }))
    files[repo.stored.file] = support.read(repo.path .. "/" .. repo.stored.file)
    for _, behaviour in ipairs(library()) do
      assert(repo:save(behaviour, { warn = false }))
      files[path(behaviour.name)] = marked(file(behaviour.name))
    end
  end)

  before_each(function()
    repo = assert(boceto.open(support.temp_folder(files)))
  end)

  for _, case in ipairs {
    { "States", "OfMachine", "Machine" },
    { "States", "OfTree", "Tree" },
    { "Nodes", "OfMachine", "Machine" },
    { "Nodes", "OfTree", "Tree" },
    { "Nodes", "Hooked", "Guarded" },
    { "Nodes", "Plain", "Tree" },
  } do
    local host, part, used = table.unpack(case)
    it(("is kept when %s is inlined in %s"):format(part, host), function()
      local before = file(host) .. file(used)
      assert(repo:inline(host, part))
      assert.same({}, lost(before, file(host)))
    end)
  end

  for _, case in ipairs {
    { "States", "Inner" },
    { "States", "Thinks" },
    { "Nodes", "Inner" },
    { "Nodes", "Leaf" },
  } do
    local host, part = table.unpack(case)
    it(("is kept when %s is extracted from %s, and inlined again"):format(part, host), function()
      local before = file(host)
      assert(repo:extract(host, part, "Part"))
      assert.same({}, lost(before, file(host) .. file "Part"))
      assert(repo:inline(host, part))
      assert.same({}, lost(before, file(host)))
    end)
  end

  it("of an argument is on the step that takes its place, once", function()
    local comment, attribute =
      file("States"):match 'OfTree.-(<!%-%-@%d+;%-%->)%s*<bo:arg [^>]*(my:a="[^"]*") name="pace"'
    assert(repo:inline("States", "OfTree"))
    local result = file "States"
    local above, step = result:match "OfTree.-(<!%-%-@%d+;%-%->)%s*(<bo:set [^>]*>)"
    assert.equal(comment, above)
    assert.matches(attribute, step, 1, true)
    assert.equal(1, select(2, result:gsub(comment:match "@%d+;", "")))
  end)
end)
