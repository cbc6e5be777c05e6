local btcpp = require "spec.import.btcpp"
local support = require "spec.support"

local function has(text, part)
  assert.matches(part, text, 1, true)
end

local function types(variables)
  local found = {}
  for _, variable in ipairs(variables) do
    found[variable.name] = variable.type
      .. ((variable.direction or "in") == "in" and "" or " " .. variable.direction)
  end
  return found
end

local function model(entries)
  return "<TreeNodesModel>" .. entries .. "</TreeNodesModel>"
end

describe("BehaviorTree.CPP's leaves", function()
  it("take their kind, ports and defaults from a model in another file", function()
    local folder = support.temp_folder {
      ["tree.xml"] = btcpp.file '<Sequence><Sees who="{foe}"/><IsGoing to="{=}" at="{foe}"/></Sequence>',
      ["nodes.xml"] = "<root>" .. model [[
        <Condition ID="Sees"><output_port name="who" type="int">nearest</output_port></Condition>
        <Action ID="IsGoing"><input_port name="to" type="Pose"/><input_port name="at"/>
          <input_port name="fast" type="bool" default="true"/></Action>]] .. "</root>",
    }
    local repo <close> = btcpp.repository()
    assert.same({}, assert(repo:import { folder .. "/tree.xml", folder .. "/nodes.xml" }).notes)
    local sees, going = repo:declaration("action", "Sees"), repo:declaration("action", "IsGoing")
    assert.same({ true, "nearest" }, { sees.condition, sees.parameters[1].description })
    assert.same({ who = "number out" }, types(sees.parameters))
    assert.is_falsy(going.condition)
    assert.same({ to = "handle", at = "number", fast = "boolean" }, types(going.parameters))
    assert.is_true(going.parameters[3].default)
    assert.same({ foe = "number", to = "handle" }, types(repo:get("T").variables))
  end)

  it("are guessed at, once, where nothing tells their kind", function()
    local repo <close>, notes =
      btcpp.import(btcpp.file '<Sequence><IsOpen/><Issue/><Issue/><Near/><Condition ID="Near"/></Sequence>')
    has(notes, "2: guessed that 'IsOpen' is a condition")
    has(notes, "2: guessed that 'Issue' is an action")
    assert.equal(2, select(2, notes:gsub("guessed", "")))
    assert.is_true(repo:declaration("action", "Near").condition)
  end)

  it("have types from all their uses", function()
    local repo <close> = btcpp.import(
      btcpp.file [[<Sequence>
      <Go a="1" b="1" c="true" d="{x}" e="007"/><Go a="2.5" b="far" c="0"/><Sleep msec="{x}"/></Sequence>]]
    )
    assert.same(
      { a = "number", b = "symbol", c = "boolean", d = "number inout", e = "symbol" },
      types(repo:declaration("action", "Go").parameters)
    )
    assert.same({ a = 1, b = "'1'", c = true, d = "x", e = "'007'" }, repo:get("T").root.children[1].args)
  end)

  it("keep and report an argument that the game's declaration refuses", function()
    local game = btcpp.repository { actions = { { "Go", parameters = { { "speed", "number" } } } } }
    local repo <close>, notes = btcpp.import(btcpp.file '<Go speed="0,5"/>', game)
    has(notes, [[2: speed="0,5" is kept only in the node's description, since 'Go' takes a number]])
    assert.equal('Not passed: speed="0,5"', repo:get("T").root.description)
  end)

  it("name a decimal comma in a guessed port, a default and a script", function()
    local _ <close>, notes = btcpp.import(
      btcpp.file(
        '<Sequence><Go speed="0,5"/><Script code="x := 1,5"/></Sequence>',
        model '<Action ID="Turn"><input_port name="by" type="double" default="2,5"/></Action>'
      )
    )
    has(notes, "2: '0,5' is not read as a number")
    has(notes, "3: '2,5' is not read as a number")
    has(notes, "its script has a comma for a decimal point")
  end)

  it("pass over spaces around the name of a port or an entry", function()
    local repo <close>, notes = btcpp.import(
      btcpp.file(
        '<Sequence><Go speed="{ x }"/><Go speed="{x}"/></Sequence>',
        model '<Action ID="Go"><input_port name=" speed " type="double"/></Action>'
      )
    )
    assert.same({ "", { x = "number" } }, { notes, types(repo:get("T").variables) })
  end)

  it("read the game's sensors", function()
    local game = btcpp.repository { sensors = { { "tired", "boolean" }, { "hp", "number" } } }
    local repo <close> =
      btcpp.import(btcpp.file '<Sequence><tired/><Rest _skipIf="hp > 5"/></Sequence>', game)
    local ticks = assert(repo:trace("T", { {}, { tired = true }, { hp = 9 } }))
    assert.same({ {}, { "Rest" }, {} }, { ticks[1].actions, ticks[2].actions, ticks[3].actions })
  end)
end)

describe("a BehaviorTree.CPP subtree", function()
  local INNER =
    '<BehaviorTree ID="In"><Sequence><Sa v="{p}"/><Script code="p += 1"/></Sequence></BehaviorTree>'

  local function play(call, rest, v3)
    local source =
      btcpp.file(('<Sequence><Script code="p := 5"/>%s<Sb v="{p}"/></Sequence>'):format(call), rest)
    local repo <close> = btcpp.import(v3 and source:gsub(' BTCPP_format="4"', "") or source)
    return (btcpp.play(repo, 1))
  end

  it("has its own blackboard, with aliases, constants and sharing", function()
    assert.equal("Sa=0,Sb=5:S", play('<SubTree ID="In"/>', INNER))
    assert.equal("Sa=5,Sb=6:S", play('<SubTree ID="In" p="{=}"/>', INNER))
    assert.equal("Sa=3,Sb=5:S", play('<SubTree ID="In" p="3" unused="x"/>', INNER))
    assert.equal("Sa=5,Sb=6:S", play('<SubTree ID="In" _autoremap="true"/>', INNER))
  end)

  it("is remapped in the ways of v3", function()
    assert.equal("Sa=5,Sb=6:S", play('<SubTree ID="In" p="p"/>', INNER, true))
    assert.equal("Sa=5,Sb=6:S", play('<In p="p"/>', INNER, true))
    assert.equal("Sa=5,Sb=6:S", play('<SubTree ID="In" p="q" __shared_blackboard="true"/>', INNER, true))
    assert.equal("Sa=3,Sb=5:S", play('<SubTreePlus ID="In" p="3"/>', INNER, true))
    assert.equal("Sa=5,Sb=6:S", play('<SubTreePlus ID="In" __autoremap="1"/>', INNER, true))
  end)

  it("takes the defaults of its model", function()
    local function with(default)
      return INNER
        .. model(('<SubTree ID="In"><input_port name="p" default="%s"/></SubTree>'):format(default))
    end
    assert.equal("Sa=8,Sb=5:S", play('<SubTree ID="In"/>', with "8"))
    assert.equal("Sa=5,Sb=6:S", play('<SubTree ID="In"/>', with "{p}"))
  end)

  it("reaches entries two levels up, by sharing or by @", function()
    local function trees(attribute, key)
      local text =
        '<BehaviorTree ID="Mid"><SubTree ID="In" %s/></BehaviorTree><BehaviorTree ID="In"><Sa v="{%s}"/></BehaviorTree>'
      return text:format(attribute, key)
    end
    assert.equal("Sa=5,Sb=5:S", play('<SubTree ID="Mid" _autoremap="1"/>', trees('_autoremap="1"', "p")))
    assert.equal("Sa=5,Sb=5:S", play('<SubTree ID="Mid"/>', trees("", "@p")))
  end)

  it("may be in an included file", function()
    local folder = support.temp_folder {
      ["t.xml"] = btcpp.file('<SubTree ID="In" p="2"/>', '<include path="sub\\in.xml"/>'),
      ["sub/in.xml"] = "<root>" .. INNER .. "</root>",
    }
    local repo <close> = btcpp.repository()
    assert.same({ "In", "T" }, assert(repo:import(folder .. "/t.xml")).added)
    assert.equal("Sa=2:S", (btcpp.play(repo, 1)))
  end)

  it("may be in the library, whose types it follows", function()
    local repo <close> = btcpp.import("<root>" .. INNER .. "</root>")
    local _, notes = btcpp.import(btcpp.file '<SubTree ID="In" p="{k}" q="1"/>', repo)
    has(notes, "'In' has no such variable")
    assert.equal("Sa=4:S", (btcpp.play(repo, 1, { { k = 4 } })))
  end)

  it("in the library may be skipped", function()
    local repo <close> = btcpp.import '<root><BehaviorTree ID="In"><S _skipIf="true"/></BehaviorTree></root>'
    btcpp.import(btcpp.file '<KeepRunningUntilFailure><SubTree ID="In"/></KeepRunningUntilFailure>', repo)
    assert.equal(":R", (btcpp.play(repo, 1)))
  end)

  it("that is defined elsewhere is kept and reported", function()
    local repo <close>, notes = btcpp.import(btcpp.file '<SubTree ID="Far" p="{k}"/>')
    has(notes, "2: 'Far' is defined elsewhere")
    assert.same({ p = "k" }, repo:get("T").root.args)
    has(select(2, repo:compile "T"), "Far")
  end)
end)

describe("importing BehaviorTree.CPP", function()
  for _, case in ipairs {
    { '<Jitter by="2" of="{x}"><S/></Jitter>', "Jitter", "Boceto has no such node", { by = 2, of = "x" } },
    { [[<Script code="x := 'a' .. y"/>]], "Script", "have no '..'", { code = "'x := ''a'' .. y'" } },
    { [[<Script code="x := 'a' + 'b'"/>]], "Script", "'a' is not a number" },
    { '<Script code="x := 1 +"/>', "Script", "ends too soon" },
    { '<Script code="x := ' .. ("("):rep(5000) .. '"/>', "Script", "more than 500" },
    { '<S _skipIf="a | b"/>', "_skipIf", "have no '|'", { code = "'a | b'" } },
    { '<S _post="a := b ? 1 : 2"/>', "_post", "cannot choose" },
    { '<LoopInt queue="{q}" value="{x}"><S/></LoopInt>', "LoopInt", "comes from the blackboard" },
    { '<Parallel success_count="{n}"><S/></Parallel>', "Parallel", "comes from the blackboard" },
  } do
    it(("keeps and reports %s: %s"):format(case[2], case[3]), function()
      local repo <close>, notes = btcpp.import(btcpp.file(case[1]))
      local root = repo:get("T").root
      has(notes, ("2: '%s' is kept as a foreign node"):format(case[2]))
      has(notes, case[3])
      assert.same({ "foreign", case[2] }, { root.kind, root.type })
      if case[4] then
        assert.same(case[4], root.args)
      end
      has(select(2, repo:compile "T"), case[2])
    end)
  end

  for _, case in ipairs {
    { "", "the tree 'T' has 0 root nodes" },
    { "<Inverter><S/><S/></Inverter>", "Inverter has 2 children (it takes 1)" },
    { "<Sequence/>", "Sequence has 0 children (it takes at least 1)" },
    { '<Action ID="Go"><S/></Action>', "Go has 1 child (it takes none)" },
    { "<Action/>", "<Action> has no ID" },
    { "<Repeat><S/></Repeat>", "'num_cycles' of Repeat is missing" },
    { '<Sleep msec="1,5"/>', "'msec' of Sleep is '1,5'" },
    { '<Parallel success_count="3"><S/></Parallel>', "'success_count' of Parallel is '3'" },
    { '<Precondition if="a" else="NO"><S/></Precondition>', "'else' of Precondition is 'NO'" },
    { '<SubTree ID="T"/>', "a tree calls itself: T -> T" },
  } do
    it("refuses a file where " .. case[2], function()
      local repo <close> = btcpp.repository()
      local report, message =
        repo:import(support.write(support.temp_folder() .. "/t.xml", btcpp.file(case[1])))
      assert.is_nil(report)
      has(message, "t.xml:2: " .. case[2])
    end)
  end

  it("reports a misspelt port, a replaced tree and an include that it cannot follow", function()
    local rest =
      '<BehaviorTree ID="T"><RunOnce then_skp="0"><F/></RunOnce></BehaviorTree><include ros_pkg="p" path="x"/>'
    local repo <close>, notes = btcpp.import(btcpp.file("<S/>", rest))
    has(notes, "2: the tree 'T' is left out, since line 3 defines it again")
    has(notes, "3: RunOnce has no port 'then_skp'")
    has(notes, "3: an include from a ROS package")
    assert.equal("F:F", (btcpp.play(repo, 1)))
  end)

  it("reads what only BehaviorTree.CPP takes for XML, and keeps names and descriptions", function()
    local repo <close> = btcpp.import(btcpp.file [[<!-- it's -- so --->
      <ScriptCondition name="near" _description="R&D" code="a<2 && b &lt; 3"/>]])
    local root = repo:get("T").root
    assert.same({ "near", "R&D", "a < 2 and b < 3" }, { root.name, root.description, root.when })
  end)
end)
