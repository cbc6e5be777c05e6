local boceto = require "boceto"
local btcpp = require "spec.import.btcpp"
local returns = require "spec.generators.btcpp_return"
local support = require "spec.support"

local FAULTS = {
  ["issue_3.xml"] = "issue_3.xml:3: the tree 'ReceiveGuest' has 0 root nodes",
  ["show_all.xml"] = "'output_key' of SetBlackboard is missing or empty",
}

local function files()
  local found = {}
  for path in support.output({ "find", support.shared "data/btcpp/", "-name", "*.xml" }):gmatch "[^\n]+" do
    found[#found + 1] = path
  end
  table.sort(found)
  return found
end

---The names of the files that an export of some trees does not give back.
local function not_returned(repo, names, paths)
  local written, missed = {}, {}
  for _, text in pairs(assert(repo:generate("btcpp", names))) do
    written[table.concat(returns.lines(text), "\n")] = true
  end
  for _, path in ipairs(paths) do
    local lines = table.concat(returns.lines(support.read(path)), "\n")
    missed[#missed + 1] = not written[lines] and path:match "[^/]+$" or nil
  end
  return missed
end

---Imports files, and counts the trees, and those that compile. The rest must say what they lack.
local function check(paths)
  local repo <close> = btcpp.repository()
  local report = assert(repo:import(paths))
  local reopened <close> = assert(boceto.open(repo.path))
  local compiled = 0
  for _, name in ipairs(report.added) do
    local tree = assert(reopened:get(name))
    assert.is_true(tree == repo:get(name), name)
    local program, message = reopened:compile(tree)
    compiled = compiled + (program and 1 or 0)
    assert(program or message:find "comes from another tool" or message:find "no behaviour", message)
  end
  -- A second import compares what is stored with what the files give.
  local again = assert(reopened:import(paths))
  assert.same({ {}, report.added, {} }, { again.added, again.unchanged, again.declared })
  if paths[2] then
    assert.same({ "nav2_tree_nodes.xml" }, not_returned(reopened, report.added, paths)) -- it has no tree
  end
  return #report.added, compiled
end

describe("the published BehaviorTree.CPP files", function()
  it("each import alone and reload the same, or have a fault named", function()
    local counts = { imported = 0, refused = 0, trees = 0, compiled = 0 }
    for _, path in ipairs(files()) do
      local fault = FAULTS[path:match "[^/]+$"]
      if fault then
        local repo <close> = btcpp.repository()
        assert.matches(fault, select(2, repo:import(path)), 1, true)
        counts.refused = counts.refused + 1
      else
        local trees, compiled = check { path }
        counts.imported, counts.trees = counts.imported + 1, counts.trees + trees
        counts.compiled = counts.compiled + compiled
      end
    end
    assert.same({ imported = 90, refused = 2, trees = 112, compiled = 78 }, counts)
  end)

  it("import all together, and are exported as they were", function()
    local sound = {}
    for _, path in ipairs(files()) do
      sound[#sound + 1] = not FAULTS[path:match "[^/]+$"] and path or nil
    end
    assert.same({ 97, 63 }, { check(sound) })
  end)
end)
