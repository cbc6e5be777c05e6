local btcpp = require "spec.import.btcpp"
local support = require "spec.support"

local function has(text, part)
  assert.matches(part, text, 1, true)
end

local function old(body, rest)
  return (btcpp.file(body, rest):gsub(' BTCPP_format="4"', ""))
end

local function model(entries)
  return "<TreeNodesModel>" .. entries .. "</TreeNodesModel>"
end

local function play(source, ticks)
  local repo <close> = btcpp.import(source)
  return (btcpp.play(repo, ticks))
end

describe("an older BehaviorTree.CPP file #plain", function()
  it("may have its own node with a name that the library took later", function()
    local declared = model '<Action ID="Sleep"><input_port name="msec"/></Action>'
    for source, kind in pairs {
      [old '<Action ID="Sleep"/>'] = "action",
      [old '<Script file="a.py"/>'] = "action",
      [old "<RunOnce/>"] = "action",
      [old('<Sleep msec="5"/>', declared)] = "action",
      [old("<Sleep/>", '<BehaviorTree ID="Sleep"><S/></BehaviorTree>')] = "use",
      [old '<Sleep msec="5"/>'] = "wait",
      [btcpp.file('<Sleep hours="8"/>', model '<Action ID="Sleep"/>')] = "action",
      [btcpp.file('<Sleep msec="5"/>', declared)] = "wait",
    } do
      local repo <close> = btcpp.import(source)
      assert.equal(kind, repo:get("T").root.kind, source)
      assert.equal(kind == "wait", #repo.model.actions == 0, source)
    end
  end)

  it("has its old controls and ports", function()
    assert.equal("F,R,S,!R:S", play(old '<Parallel threshold="1"><F/><R/><S/></Parallel>', 1))
    assert.equal("Fa,R,Fb,!R:F", play(old '<Parallel threshold="2"><Fa/><R/><Fb/></Parallel>', 1))
    assert.equal("F,RS:R RS:S", play(old "<Root><FallbackStar><F/><RS/></FallbackStar></Root>", 2))
    assert.equal("S,F:F S,F:F", play(old '<SequenceStar reset_on_failure="true"><S/><F/></SequenceStar>', 2))
    assert.equal("Sa:S Sb:S Sa:S", play(old "<RoundRobin><Sa/><Sb/></RoundRobin>", 3))
    local set = '<SetBlackboard output_key="n" value="2"/><SetBlackboard output_key="{n}" value="5"/>'
    assert.equal("S=5:S", play(old("<Sequence>" .. set .. '<S v="{n}"/></Sequence>'), 1))
  end)
end)

describe("a BehaviorTree.CPP literal #plain", function()
  it("is a number if it is a decimal that one can hold, with a note if it is then shown otherwise", function()
    local repo <close>, notes = btcpp.import(btcpp.file [[<Sequence>
      <Go g="0x1F" h="007" a="1.10" b="9007199254740993" c="1e3" d="2.0" e="0.00001" f="0.50"/><Go a="1.9" f="{x}"/>
      <Script code="x += 1"/></Sequence>]])
    local first, second = table.unpack(repo:get("T").root.children)
    assert.same(
      { g = "'0x1F'", h = "'007'", a = 1.1, b = "'9007199254740993'", c = 1000, d = 2, e = 0.00001, f = 0.5 },
      first.args
    )
    assert.equal(1.9, second.args.a)
    assert.matches("3: 1.10 is read as the number 1.1 .*3: 1e3 is read as the number 1000 ", notes)
    assert.equal(2, select(2, notes:gsub("is read as", "")))
  end)

  it("is noted where it has to be rounded", function()
    local _ <close>, notes = btcpp.import(
      btcpp.file(
        '<Sequence><Go id="9007199254740993"/>\n<Script code="x := 9007199254740995 + 1"/></Sequence>',
        model '<Action ID="Go"><input_port name="id" type="int64_t" default="9007199254740997"/></Action>'
      )
    )
    has(notes, "2: 9007199254740993 is rounded")
    has(notes, "3: 9007199254740995 is rounded")
    has(notes, "4: 9007199254740997 is rounded")
  end)
end)

describe("a BehaviorTree.CPP loop over an entry #plain", function()
  local EACH =
    '<BehaviorTree ID="Each"><LoopInt queue="{list}" value="{x}"><S v="{x}"/></LoopInt></BehaviorTree>'

  it("takes each caller's list, through any number of subtrees", function()
    local middle = '<BehaviorTree ID="Mid"><SubTree ID="Each" _autoremap="true"/></BehaviorTree>'
    local calls = '<Sequence><SubTree ID="Each" list="1;2"/><SubTree ID="Mid" list="7"/></Sequence>'
    assert.equal("S=1:R S=2:R S=7:R :S", play(btcpp.file(calls, EACH .. middle), 4))
  end)

  it("is foreign if a leaf writes the list", function()
    local calls =
      '<Sequence><SubTree ID="Each" list="1"/><Plan to="{l}"/><SubTree ID="Each" list="{l}"/></Sequence>'
    local repo <close> =
      btcpp.import(btcpp.file(calls, EACH .. model '<Action ID="Plan"><output_port name="to"/></Action>'))
    assert.equal("foreign", repo:get("Each").root.kind)
  end)
end)

describe("a Nav2 decorator that needs the robot #plain", function()
  it("asks the game whether its child is due", function()
    local repo <close> = btcpp.import(btcpp.file [[<PipelineSequence>
      <DistanceController distance="2"><Plan/></DistanceController><Follow/></PipelineSequence>]])
    local asked, plans, answers, follows = {}, {}, { "success", "failure", "success", "success" }, 0
    local agent = assert(assert(repo:compile "T"):agent {
      actions = {
        DistanceController = function(_, args)
          asked[#asked + 1] = args.distance == 2 and args.restarted
          return answers[#asked]
        end,
        Plan = function()
          plans[#plans + 1] = #asked
        end,
        Follow = function()
          follows = follows + 1
          return follows == 3 and "failure" or "running"
        end,
      },
    })
    for _ = 1, 4 do
      agent:tick(100)
    end
    assert.same({ { true, false, false, true }, { 1, 3, 4 } }, { asked, plans })
  end)

  it("lets the game update the goal before every tick of its child", function()
    local repo <close> = btcpp.import(
      btcpp.file [[
      <GoalUpdater input_goal="{goal}" output_goal="{latest}"><SpeedController><R v="{latest}"/></SpeedController></GoalUpdater>]]
    )
    assert.equal("GoalUpdater,SpeedController,R=:R GoalUpdater,R=:R", (btcpp.play(repo, 2)))
    assert.equal("out", repo:declaration("action", "GoalUpdater").parameters[1].direction)
  end)
end)

describe("importing BehaviorTree.CPP #plain", function()
  it("notes a difference at its line, and only where it can show", function()
    local _ <close>, notes = btcpp.import(btcpp.file [[<Sequence>
      <Repeat num_cycles="2"><Condition ID="Near"/></Repeat>
      <Repeat num_cycles="2"><Action ID="Go"/></Repeat>
      <WhileDoElse><Near/><Go/></WhileDoElse>
      <WhileDoElse><Go/><Go/></WhileDoElse>
      <RateController><Go/></RateController>
      <PipelineSequence><Go _skipIf="a"/></PipelineSequence>
      <ScriptCondition code="level > Low"/></Sequence>]])
    assert.equal(
      "4: Repeat\n6: WhileDoElse\n7: RateController\n8: _skipIf\n9: guessed",
      (notes:gsub("(%d+: %S+)[^\n]*", "%1"))
    )
  end)

  it("names every file that fails, whatever the cause, and adds nothing", function()
    local folder = support.temp_folder {
      ["a.xml"] = btcpp.file "<Repeat><S/></Repeat>",
      ["b.xml"] = "<root><BehaviorTree>",
      ["c.xml"] = btcpp.file("<S/>", '<include path="a.xml"/>'),
      ["d.xml"] = btcpp.file("<S/>", '<include path="nowhere.xml"/>'),
      ["e.xml"] = btcpp.file "",
      ["f.bo"] = "tree F\n  sequence (\n",
      ["g.bo"] = "tree G\n  Unknown\n",
      ["h.bo"] = "tree H\n  Unknown\n",
      ["i.xml"] = btcpp.file("<S/>", '<include path="d.xml"/>'),
      ["sound.xml"] = btcpp.file "<S/>",
    }
    local repo <close> = btcpp.repository()
    local report, message = repo:import(folder)
    local named = {}
    for file in message:gmatch "/(%w+%.%a+):%d" do
      named[#named + 1] = file
    end
    table.sort(named)
    assert.same({ "a.xml", "b.xml", "d.xml", "e.xml", "f.bo", "g.bo", "h.bo" }, named)
    assert.same({ nil, {}, {} }, { report, repo:names(), repo.model.actions })
  end)
end)
