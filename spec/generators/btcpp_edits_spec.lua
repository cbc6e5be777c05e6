local btcpp = require "spec.import.btcpp"
local returns = require "spec.generators.btcpp_return"

local function exported(repo, name)
  return assert(repo:generate("btcpp", { name }))[name .. ".xml"]
end

---Replaces plain text in a tree's outline, for each pair.
local function edit(repo, name, ...)
  local old, edits = assert(repo:get(name)), { ... }
  local outline = tostring(old)
  for i = 1, #edits, 2 do
    local changed, count = outline:gsub(edits[i]:gsub("%p", "%%%0"), edits[i + 1])
    outline = assert(count > 0 and changed, edits[i] .. " is not in " .. outline)
  end
  assert(repo:save(assert(repo:parse(outline, { over = old }))))
end

---The lines that edits add to the export of "T", which has to run as "T" does.
local function added(source, ...)
  local repo <close> = btcpp.import(source)
  edit(repo, "T", ...)
  local text, lines = exported(repo, "T"), {}
  local other <close> = btcpp.import(text, btcpp.repository(repo.model))
  assert.equal(btcpp.play(repo, 6), (btcpp.play(other, 6)))
  for _, line in ipairs(returns.differences(source, text)) do
    lines[#lines + 1] = line:match "^%+(.*)"
  end
  return table.concat(lines, "\n"), text
end

describe("an edit to an imported BehaviorTree.CPP tree #plain", function()
  it("tunes a number that had a trailing zero, and leaves the others as they were spelt", function()
    assert.equal(
      "Back a=0.5 b=1.50 c=1e-3",
      (added(btcpp.file '<Back a="0.30" b="1.50" c="1e-3"/>', "0.3", "0.5"))
    )
  end)

  it("changes nothing when an option is given its default", function()
    local repo <close> = btcpp.import(btcpp.file '<Parallel success_count="01"><S/><S/></Parallel>')
    local before, tree = exported(repo, "T"), assert(repo:get "T")
    for node in tree:each_node() do
      node.failures = node.kind == "parallel" and 1 or nil
    end
    assert.equal(before, assert(repo:generate("btcpp", { tree }))["T.xml"])
  end)

  it("changes only the statements of a Script that were edited", function()
    local source = btcpp.file [[<Script code="a:=3; m:='x;y'; r := 1.10; a+=1"/>]]
    assert.equal("Script code=a:=3; m:='x;y'; r := a / 2.0; a+=1", (added(source, "r = 1.1", "r = a / 2")))
    assert.equal("Script code=a:=3; m:='x;y'; a+=1", (added(source, "set r = 1.1", "")))
    assert.equal(
      "Script code=a:=3; r := 2.0; m:='x;y'; r := 1.10; a+=1",
      (added(source, "set m =", "set r = 2\n    set m ="))
    )
    assert.equal("Script code=a := 4.0", (added(btcpp.file '<Script code="a:=3"/>', "= 3", "= 4")))
    assert.matches("^Sequence\n", (added(source, "set r = 1.1", "[a > 1] set r = 1.1")))
  end)

  it("changes only the attribute that a condition or a hook came from", function()
    for body, wanted in pairs {
      ['<Precondition if="n>7" else="FAILURE"><S/></Precondition>'] = "Precondition else=FAILURE if=n > 2.0 * n",
      ['<Precondition if="n>7" else="RUNNING"><S/></Precondition>'] = "Precondition else=RUNNING if=n > 2.0 * n",
      ['<ScriptCondition code="n>7" _post="n+=1"/>'] = "ScriptCondition _post=n+=1 code=n > 2.0 * n",
      ['<S _skipIf="n>7" _while="n!=3"/>'] = "S _skipIf=n > 2.0 * n _while=n!=3",
      ['<RunOnce _failureIf="n>7"><S/></RunOnce>'] = "RunOnce _failureIf=n > 2.0 * n",
      ['<S _onSuccess="k:=1; n+=7" _post="k:=2"/>'] = "S _onSuccess=k:=1; n := n + 2.0 * n _post=k:=2",
      ['<S _skipIf="k>1" _post="n+=7"/>'] = "S _post=n := n + 2.0 * n _skipIf=k>1",
      ['<RunOnce _onFailure="n+=7"><S/></RunOnce>'] = "RunOnce _onFailure=n := n + 2.0 * n",
    } do
      assert.equal(wanted, (added(btcpp.file(body), "7", "2 * n")))
    end
  end)

  it("gives a first value to an entry that a script now reads, unless it is sure to have one", function()
    local source = btcpp.file [[<Sequence><Script code="a:=1" _skipIf="c>9"/><Script code="b:=1"/>
      <S v="{n}"/><ScriptCondition code="c>7"/></Sequence>]]
    assert.equal("ScriptCondition code=c > b", (added(source, "c > 7", "c > b")))
    for _, condition in ipairs { "c > a", "a > 7" } do
      assert.matches(
        "Fallback\nWasEntryUpdated entry=a\nScript code=a := 0.0",
        (added(source, "c > 7", condition))
      )
    end
    assert.matches("entry=n\nScript code=n := ''", (added(source, "c > 7", "n == ''")))
  end)

  it("lists no port that the library refuses", function()
    local repo <close> = btcpp.import(
      btcpp.file(
        '<Sequence><S v="{name}"/><SubTree ID="Sub" _autoremap="true"/></Sequence>',
        [[<BehaviorTree ID="Sub"><S v="{name}"/></BehaviorTree>
        <BehaviorTree ID="Own"><S w="{k}"/></BehaviorTree>
        <TreeNodesModel><SubTree ID="Own"><input_port name="k" default="2"/></SubTree></TreeNodesModel>]]
      )
    )
    edit(repo, "Sub", "name: symbol", "name: symbol = 'x'")
    assert(repo:rename("variable", "k", "ID", { owner = "Own" }))
    local text = exported(repo, "T")
    assert.not_matches("_port", text)
    assert.matches([[entry="name"/>%s*<Script code="name := 'x'"]], text)
    assert.matches([[entry="ID"/>%s*<Script code="ID := 2.0"]], text)
  end)

  it("has the elements in a scope work on copies", function()
    local source = btcpp.file(
      [[<Sequence><Script code="n:=1; k:=1"/>
        <Sequence name="In"><Script code="n+=1; k+=1"/><S v="{n}"/><SubTree ID="Sub" _autoremap="true"/>
          <RunOnce><SS/></RunOnce></Sequence>
        <S v="{n}"/><S v="{k}"/></Sequence>]],
      '<BehaviorTree ID="Sub"><S v="{n}" _onSuccess="n+=5"/></BehaviorTree>'
    )
    local repo <close> = btcpp.import(source)
    local tree = repo:get "T"
    local inner = tree.root.children[2].children
    inner[3] = { kind = "scope", children = { inner[3] } }
    tree.root.children[2] = { kind = "scope", outputs = { "k" }, children = { tree.root.children[2] } }
    assert(repo:save(tree))
    local text = exported(repo, "T")
    assert.matches('code="_n%+=1; k%+=1"', text)
    local other <close> = btcpp.import(text, btcpp.repository(repo.model))
    assert.equal("S=2,S=2,SS,S=1,S=2:S S=2,S=2,SS,S=1,S=2:S", (btcpp.play(repo, 2)))
    assert.equal(btcpp.play(repo, 2), (btcpp.play(other, 2)))
  end)

  it("keeps a RoundRobin whose children are numbered in one round", function()
    local source = btcpp.file '<RoundRobin wrap_around="true"><SA/><SB/></RoundRobin>'
    local repo <close> = btcpp.import(source)
    local tree = repo:get "T"
    local turn = tree.variables[1].name
    tree.root.children[2].guard.value = 2
    local weight = ("1 - abs(%s - 2)"):format(turn)
    table.insert(
      tree.root.children,
      1,
      { sequence = { "SA" }, guard = { set = turn, value = 0 }, weight = weight }
    )
    assert(repo:save(tree))
    assert.equal("SA:S SB:S SA:S SA:S", (btcpp.play(repo, 4)))
    assert.matches("<RoundRobin[^>]*>%s*<SA/>%s*<SB/>%s*<SA/>%s*</RoundRobin>", exported(repo, "T"))
  end)
end)

describe("a BehaviorTree.CPP file of many trees #plain", function()
  local trees = {}
  for i = 1, 20 do
    trees[i] = ('<BehaviorTree ID="T%02d"><Go k="%d"/></BehaviorTree>'):format(i, i)
  end
  local model = '<TreeNodesModel><Action ID="Go"><input_port name="k" type="int"/></Action></TreeNodesModel>'
  local source = '<root BTCPP_format="4">' .. table.concat(trees) .. model .. "</root>"

  it("has its layout in a few of them, and comes back without those", function()
    local repo <close>, keepers, lines = btcpp.import(source), {}, returns.lines(source)
    assert.same(lines, returns.lines(exported(repo, "T02")))
    for i = 1, #trees do
      local name = ("T%02d"):format(i)
      keepers[#keepers + 1] = repo:get(name).sources["btcpp-file"]:find "T20" and name or nil
    end
    assert.is_true(#keepers > 1 and #keepers <= 8)
    for i, name in ipairs(keepers) do
      assert(repo:delete("behaviour", name))
      if i == 1 or i == #keepers then
        local found = returns.differences(source, exported(repo, "T02"))
        assert.equal(2 * i, #found)
        assert.not_matches("%+", table.concat(found))
      end
    end
  end)
end)
