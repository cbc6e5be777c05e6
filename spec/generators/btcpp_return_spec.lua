local boceto = require "boceto"
local btcpp = require "spec.import.btcpp"
local core = require "boceto.core"
local drawn = require "spec.generators.btcpp_random"
local parts = require "boceto.behaviour.parts"
local returns = require "spec.generators.btcpp_return"
local support = require "spec.support"

local SEEDS = tonumber(os.getenv "BOCETO_SEEDS") or 6

local MODEL = [[<TreeNodesModel>
  <Action ID="Go" editable="true">
    <input_port name="speed" type="float" default="1.50">How fast</input_port>
    <inout_port name="goal" type="geometry::Pose"/>
  </Action>
  <Decorator ID="Mine"><input_port name="k"/></Decorator>
</TreeNodesModel>]]

---The first node of a tree that has a field with a value.
local function node_with(tree, field, value)
  for _, part in ipairs(parts.all(tree.root)) do
    if part[field] == value then
      return part
    end
  end
  error(("no node whose %s is %s"):format(field, value))
end

local function exported(repo, name)
  local files, message = repo:generate("btcpp", { name or "T" })
  return files and files[(name or "T") .. ".xml"], message
end

---Imports a file, lets `edit` change "T" or the repository, and gives what differs in the export.
local function after(source, edit)
  local repo <close> = btcpp.import(source)
  assert.same(returns.lines(source), returns.lines(assert(exported(repo))))
  local tree = assert(repo:get "T")
  local name = edit(tree, repo)
  if not name then
    assert(repo:save(tree))
  end
  local text, message = exported(repo, type(name) == "string" and name or nil)
  return text and returns.differences(source, text) or message, text
end

local function setting(field, old, new)
  return function(tree)
    node_with(tree, field, old)[field] = new
  end
end

local function appending(node)
  return function(tree)
    table.insert(tree.root.children, node)
  end
end

local function renaming(kind, old, new, options)
  return function(_, repo)
    assert(repo:rename(kind, old, new, options))
    return kind == "behaviour" and old == "T" and new or true
  end
end

describe("an imported BehaviorTree.CPP tree #plain", function()
  it("comes back as it was, with every kind of node", function()
    local source = support.read "spec/generators/btcpp_every_node.xml"
    local repo <close> = btcpp.import(source)
    local text = assert(exported(repo, "t"))
    assert.same(returns.lines(source), returns.lines(text))
    assert.matches("<!%-%- Every node %-%->\n<root", text)
    assert.matches("xmlns:xsi=", text)
  end)

  it("comes back with the names that an earlier export changed", function()
    local model =
      { actions = { "Go home" }, sensors = { { "sees foe", "boolean" }, { "is hurt", "boolean" } } }
    local first <close> = btcpp.repository(model)
    assert(
      first:save(boceto.tree { name = "T", root = { sequence = { { "Go home", guard = "`sees foe`" } } } })
    )
    local source = assert(exported(first))
    local repo <close> = btcpp.import(source, btcpp.repository(model))
    assert.same(returns.lines(source), returns.lines(assert(exported(repo))))
    local tree = repo:get "T"
    table.insert(tree.root.children, { condition = "`sees foe` or `is hurt`" })
    assert(repo:save(tree))
    assert.same({
      "-BehaviorTree ID=T _sensor_SeesFoe=sees foe",
      "+BehaviorTree ID=T _sensor_IsHurt=is hurt _sensor_SeesFoe=sees foe",
      "+ScriptCondition code=SeesFoe || IsHurt",
    }, returns.differences(source, exported(repo)))
  end)

  it("differs only in an argument that was edited", function()
    local source = btcpp.file('<Action ID="Go" speed="1.10" goal="{ g }" _uid="3" _skipIf="n>1"/>', MODEL)
    local found = after(source, function(tree)
      node_with(tree, "action", "Go").args.speed = 2
    end)
    local line = "Action ID=Go _skipIf=n>1 _uid=3 goal={ g } speed="
    assert.same({ "-" .. line .. "1.10", "+" .. line .. "2" }, found)
  end)

  it("takes new children, and loses old ones", function()
    local source =
      btcpp.file('<Control ID="PipelineSequence"><Go/><Mine k="1.0"><B/></Mine></Control>', MODEL)
    assert.same({ "+Go goal={g}" }, (after(source, function(tree)
      table.insert(tree.variables, { name = "g", type = "handle" })
      table.insert(node_with(tree, "type", "Mine").children, { "Go", args = { goal = "g" } })
    end)))
    assert.same({ "-Mine k=1.0", "-B" }, (after(source, function(tree)
      table.remove(tree.root.children)
    end)))
  end)

  it("counts a Parallel's children again when it counted back from all", function()
    local source = btcpp.file '<Parallel success_count="-2" _x="y"><A/><B/><C/></Parallel>'
    assert.same(
      { "-Parallel _x=y success_count=-2", "+Parallel _x=y failure_count=1 success_count=2", "+A" },
      (after(source, appending "A"))
    )
  end)

  it("keeps a RoundRobin whose children's turns are still in order", function()
    local source = btcpp.file "<RecoveryNode><A/><RoundRobin><B/><C/><D/><E/></RoundRobin></RecoveryNode>"
    assert.same({ "-C" }, (after(source, function(tree)
      table.remove(node_with(tree, "kind", "selector").children, 2)
    end)))
    local _, text = after(source, function(tree)
      local children = node_with(tree, "kind", "selector").children
      children[1], children[2] = children[2], children[1]
    end)
    assert.not_matches("RoundRobin", text)
  end)

  it("tunes a decorator that asks the game, and refuses its question alone", function()
    local source =
      btcpp.file '<PipelineSequence><DistanceController distance="1.0"><A/></DistanceController></PipelineSequence>'
    assert.equal(
      "+DistanceController distance=2.5",
      after(source, function(tree)
        node_with(tree, "action", "DistanceController").args.distance = 2.5
      end)[2]
    )
    assert.matches("T.eco.xml:%d+: .* question on its own", (after(source, appending "DistanceController")))
  end)

  it("gives a port the new value of its node", function()
    for _, case in ipairs {
      { '<Delay delay_msec="50"><A/></Delay>', "duration", 50, 75, "+Delay delay_msec=75" },
      { "<RecoveryNode><A/><B/></RecoveryNode>", "times", 2, 7, "+RecoveryNode number_of_retries=6" },
      {
        '<Decorator ID="Repeat" num_cycles="3"><A/></Decorator>',
        "times",
        3,
        nil,
        "+KeepRunningUntilFailure",
      },
      {
        '<SetBlackboard output_key="k" value="a"/>',
        "value",
        "'a'",
        "'b'",
        "+SetBlackboard output_key=k value=b",
      },
      { '<SetBlackboard output_key="k" value="a"/>', "value", "'a'", "'{b}'", "+Script code=k := '{b}'" },
    } do
      assert.equal(case[5], after(btcpp.file(case[1]), setting(case[2], case[3], case[4]))[2])
    end
    local paced = '<PipelineSequence><RateController hz="1.0"><A/></RateController><B/></PipelineSequence>'
    local rate = after(btcpp.file(paced), setting("value", 1000, 250))
    assert.same({ "-RateController hz=1.0", "+RateController hz=4" }, rate)
  end)

  it("writes a composition that was taken apart node by node, or refuses it at its line", function()
    local source = btcpp.file '<Delay delay_msec="5"><Action ID="A" v="1.0"/></Delay>'
    assert.same({ "-Delay delay_msec=5", "+Sequence", "+Sleep msec=5", "+A" }, (after(source, appending "A")))
    local repo <close> = btcpp.import(source)
    local tree = repo:get "T"
    table.insert(tree.root.children, { "A", cooldown = 5, name = "Rest" })
    assert(repo:save(tree))
    local line = core.lines[node_with(repo:get "T", "name", "Rest")]
    assert.matches(("T.eco.xml:%d: .* a cooldown node, in 'Rest'"):format(line), select(2, exported(repo)))
  end)

  it("follows a renamed variable into ports, scripts, foreign nodes and its model", function()
    local source = btcpp.file(
      [[<Sequence _skipIf="n==1&amp;&amp;s=='n'"><SetBlackboard output_key="n" value="2.0"/>
        <Mine k="{n}"><A n="{=}"/></Mine></Sequence>]],
      '<TreeNodesModel><SubTree ID="T"><input_port name="n" default="1.0"/></SubTree></TreeNodesModel>'
    )
    local found = after(source, renaming("variable", "n", "count", { owner = "T" }))
    assert.same({
      "+Sequence _skipIf=count==1&&s=='n'",
      "+SetBlackboard output_key=count value=2.0",
      "+Mine k={count}",
      "+A n={count}",
      "+input_port default=1.0 name=count",
    }, table.move(found, 6, #found, 1, {}))
  end)

  it("follows edits to an action", function()
    local source = btcpp.file('<Action ID="Go" goal="{g}"/>', MODEL)
    assert.same({
      "-Action ID=Go goal={g}",
      "-Action ID=Go editable=true",
      "+Action ID=Run goal={g}",
      "+Action ID=Run editable=true",
    }, (after(source, renaming("action", "Go", "Run"))))
    local found = after(source, function(_, repo)
      repo.model.actions[1].parameters[1].default = 3
      return assert(repo:save_model())
    end)
    local changed =
      { "+Action ID=Go goal={g} speed=3", "+input_port default=3 name=speed type=float: How fast" }
    assert.same(changed, { table.unpack(found, 3) })
  end)

  it("initialises only a new variable, and computes an argument before its node", function()
    local source = btcpp.file('<Sequence><Go speed="{v}"/></Sequence>', MODEL)
    local found = after(source, function(tree)
      table.insert(tree.variables, { name = "top speed", default = 4 })
      tree.root.children[1].args.speed = "v + `top speed`"
    end)
    assert.same({
      "-Go speed={v}",
      "+RunOnce then_skip=false",
      "+Sequence",
      "+Fallback",
      "+WasEntryUpdated entry=v",
      "+Script code=v := 0.0",
      "+Script code=TopSpeed := 4.0",
      "+Sequence",
      "+ReactiveSequence",
      "+Script code=_speed := v + TopSpeed",
      "+Go speed={_speed}",
    }, found)
  end)

  it("spells out a node whose own variable is read elsewhere", function()
    local _, text = after(btcpp.file "<Sequence><RunOnce><S/></RunOnce></Sequence>", function(tree)
      table.insert(tree.root.children, { condition = tree.variables[1].name })
    end)
    local repo <close> = btcpp.import(text)
    assert.equal("S:S :S", (btcpp.play(repo, 2)))
  end)

  it("keeps its subtrees, and takes in one that was made here", function()
    local source = btcpp.file(
      '<Sequence><SubTree ID="Sub" v="1.0"/><SubTree ID="Far" _autoremap="true"/></Sequence>',
      '<BehaviorTree ID="Sub"><A v="{v}"/></BehaviorTree><BehaviorTree ID="Spare"><B/></BehaviorTree>'
    )
    assert.same(
      { "-SubTree ID=Sub v=1.0", "-BehaviorTree ID=Sub", "+SubTree ID=Part v=1.0", "+BehaviorTree ID=Part" },
      (after(source, renaming("behaviour", "Sub", "Part")))
    )
    assert.same(
      { "-BehaviorTree ID=Spare", "+BehaviorTree ID=Odd" },
      (after(source, renaming("behaviour", "Spare", "Odd")))
    )
    local found = after(source, function(tree, repo)
      assert(
        repo:save(
          boceto.tree { name = "New", variables = { { "n", default = 2 } }, root = { condition = "n > 1" } }
        )
      )
      table.insert(tree.root.children, { use = "New", args = { n = 5 } })
      tree.root.children[2].share = nil
    end)
    assert.same({
      "-SubTree ID=Far _autoremap=true",
      "+SubTree ID=Far",
      "+SubTree ID=New n=5",
      "+BehaviorTree ID=New",
      "+ScriptCondition code=n > 1.0",
      "+TreeNodesModel",
      "+SubTree ID=New",
      "+inout_port default=2 name=n type=double",
    }, found)
  end)

  it("keeps the elements of a part that is extracted, and what it does", function()
    local function extracting(_, repo)
      return assert(repo:extract("T", "Once", "First time"))
    end
    local body =
      '<Sequence><Delay name="Once" delay_msec="5"><Action ID="A" v="{v}" w="1.0"/></Delay><B v="{v}"/></Sequence>'
    local added =
      { "+SubTree ID=FirstTime name=Once v={v}", "+BehaviorTree ID=FirstTime", "+Delay delay_msec=5" }
    assert.same(
      { "-Delay delay_msec=5 name=Once", table.unpack(added) },
      (after(btcpp.file(body), extracting))
    )
    local _, text = after(btcpp.file '<Sequence><RunOnce name="Once"><S/></RunOnce></Sequence>', extracting)
    local repo <close> = btcpp.import(text)
    assert.equal("S:S :-", (btcpp.play(repo, 2)))
  end)

  it("writes the files that it includes, where their paths lead", function()
    local files = {
      ["main.xml"] = '<root BTCPP_format="4" main_tree_to_execute="Main"><include path="lib/a.xml"/>'
        .. '<BehaviorTree ID="Main"><SubTree ID="Grasp"/></BehaviorTree></root>',
      ["lib/a.xml"] = '<root BTCPP_format="4"><include path="../grasp.xml"/>' .. MODEL .. "</root>",
      ["grasp.xml"] = '<root BTCPP_format="4"><BehaviorTree ID="Grasp"><Go/></BehaviorTree></root>',
      ["trees/Up.xml"] = '<root><include path="../grasp.xml"/><BehaviorTree ID="Up"><Go/></BehaviorTree></root>',
    }
    local repo <close>, folder, count = btcpp.repository(), support.temp_folder(files), 0
    assert(repo:import { folder .. "/main.xml", folder .. "/trees/Up.xml" })
    for path, text in pairs(assert(repo:generate("btcpp", { "main", "Grasp", "Up" }))) do
      assert.same(returns.lines(files[path]), returns.lines(text))
      count = count + 1
    end
    assert.equal(4, count)
  end)

  it("runs as it does here after a random edit, or is refused", function()
    local agreed = 0
    for seed = 1, SEEDS do
      local source = drawn.file(seed)
      local repo <close> = btcpp.import(source)
      assert.same(returns.lines(source), returns.lines(assert(exported(repo))))
      local tree = repo:get "T"
      drawn.edit(tree, seed)
      if repo:compile(tree) and assert(repo:save(tree)) then
        local text, message = exported(repo)
        local other <close> = text and btcpp.import(text, btcpp.repository(repo.model))
        if other then
          assert.equal(btcpp.play(repo, 15), (btcpp.play(other, 15)), seed)
          agreed = agreed + 1
        else
          assert.matches("T.eco.xml:%d+: BehaviorTree.CPP cannot express", message)
        end
      end
    end
    assert.is_true(agreed > SEEDS // 2)
  end)

  it("returns as v3 if it was, and refuses what that lacks", function()
    local source =
      [[<root><BehaviorTree ID="T"><SequenceStar><SubTree ID="Sub" v="w"/></SequenceStar></BehaviorTree>
      <BehaviorTree ID="Sub"><A v="{v}"/></BehaviorTree></root>]]
    assert.same({ "+SubTree ID=Sub v=w" }, (after(source, appending { use = "Sub", args = { v = "w" } })))
    assert.same(
      { "+SubTreePlus ID=Sub v=w" },
      (after(source, appending { use = "Sub", args = { v = "'w'" } }))
    )
    assert.same(
      { "+SetBlackboard output_key=w value=x" },
      (after(source, appending { set = "w", value = "'x'" }))
    )
    assert.equal(
      "+Parallel failure_threshold=1 success_threshold=1",
      after(source, appending { parallel = { "A" } })[1]
    )
    assert.matches(
      "T.eco.xml:%d+: BehaviorTree.CPP 3 .* Sleep, in 'wait'",
      (after(source, appending { wait = 5 }))
    )
  end)

  it("is written out in place without recall", function()
    local repo <close> =
      btcpp.import(btcpp.file('<SubTree ID="S"/>', '<BehaviorTree ID="S"><A/></BehaviorTree>'))
    assert.not_matches("SubTree", assert(repo:generate("btcpp", { "T" }, { recall = false }))["T.xml"])
  end)

  it("is refused while it has a conflict", function()
    local message = after(btcpp.file "<A/>", function(tree)
      tree.root.conflicts = { name = '"x"' }
    end)
    assert.matches("T.eco.xml:%d+: .*conflict", message)
  end)

  it("does without a memory that is damaged", function()
    for _, damaged in ipairs {
      "(Sequence () as=(sequence",
      "('a><b' () as=(sequence children=*))",
      "(Fallback (x=()) as=(sequence children=*))",
      "(Fallback () as=(sequence children=((2))))",
      "(Fallback () as=(sequence children=((1 on_halt=x)) args=y))",
      "Fallback",
    } do
      assert.same({}, (after(btcpp.file "<Sequence><A/></Sequence>", function(tree)
        tree.root.sources.btcpp = damaged
      end)), damaged)
    end
  end)

  it("is not imported again beside a copy that has no memory", function()
    local source = btcpp.file '<Sequence><A v="1"/></Sequence>'
    local repo <close> = btcpp.import(source)
    local tree = repo:get "T"
    parts.walk(tree, function(part)
      part.sources = nil
    end)
    assert(repo:save(tree))
    local report = assert(repo:import(support.write(support.temp_folder() .. "/t.xml", source)))
    assert.same({ {}, { "T" } }, { report.added, report.unchanged })
  end)
end)

describe("a disabled node of an imported tree #plain", function()
  it("is not recalled", function()
    local source = [[<root BTCPP_format="4"><BehaviorTree ID="T"><Sequence>
      <Inverter><Gone/></Inverter><Delay delay_msec="5"><Lost/></Delay><Kept/>
    </Sequence></BehaviorTree></root>]]
    local _, text = after(source, function(tree)
      assert(tree:disable_node(tree.root.children[1]))
      assert(tree:disable_node "Lost")
    end)
    local body = assert(text):match "<BehaviorTree.*</BehaviorTree>"
    assert.same(
      { false, false, true },
      { body:find "<Gone" ~= nil, body:find "<Lost" ~= nil, body:find "<Kept" ~= nil }
    )
  end)
end)
