local scxml = require "spec.import.scxml"
local support = require "spec.support"
local tables = require "boceto.host.tables"

---Starts the chart "C". Each step is an event, { event, fields }, or milliseconds to wait.
---@return string[] leaves after the start and after each step, boceto.Agent agent
local function play(repo, steps, host)
  local agent = assert(assert(repo:compile "C"):agent(host or {}))
  agent:tick(0)
  local seen = { scxml.configuration(agent:leaves()) }
  for i, step in ipairs(steps or {}) do
    if type(step) ~= "number" then
      assert(agent:send(table.unpack(type(step) == "table" and step or { step })))
    end
    agent:tick(tonumber(step) or 0)
    seen[i + 1] = scxml.configuration(agent:leaves())
  end
  return seen, agent
end

---Content that appends a digit to `x`, so that a number shows the order of what ran.
local function digit(n)
  return ('<assign location="x" expr="x * 10 + %d"/>'):format(n)
end

local X = '<datamodel><data id="x" expr="0"/></datamodel>'

describe("importing SCXML", function()
  it("keeps ids as names, and comments as descriptions", function()
    local repo, notes = scxml.import '<!-- At rest. -->\n<state id="a.b-c"><state/></state>'
    local machine = assert(repo:get "C")
    local state = machine.states[1]
    assert.same({ "inner", true, {} }, { machine.precedence, machine.settle, notes })
    assert.same({ "a.b-c", "At rest.", "_state2" }, { state.name, state.description, state.states[1].name })
    assert.same(
      { "C" },
      assert(repo:import(scxml.file '<!-- At rest. -->\n<state id="a.b-c"><state/></state>')).unchanged
    )
  end)

  it("matches events by the starts of their names", function()
    local repo = scxml.import [[
      <state id="a"><transition event="foo.*" target="b"/></state>
      <state id="b"><transition event="foo.bar foobar" target="c"/></state>
      <state id="c"><transition event="foo." target="d"/></state>
      <state id="d"><transition event=".*" target="a"/></state>]]
    assert.same(
      { "a", "a", "b", "b", "c", "d", "a" },
      (play(repo, { "foobar", "foo.bar", "foo", "foo.bar", "foo", "foobar" }))
    )
    assert.same(
      { "a", "b" },
      (
        play(
          scxml.import '<state id="a"><transition event="*" target="b"/></state><state id="b"/>',
          { "any" }
        )
      )
    )
  end)

  it("runs entry, then the initial transition, then a history's default", function()
    local repo = scxml.import(X .. ([[
      <state id="p">
        <onentry>%s</onentry>
        <initial><transition target="h">%s</transition></initial>
        <history id="h"><transition target="b">%s</transition></history>
        <transition event="again" target="p"/>
        <state id="a"/><state id="b"><onentry>%s</onentry></state>
      </state>]]):format(digit(1), digit(2), digit(3), digit(4)))
    assert.equal(1234124, select(2, play(repo, { "again" })):get "x")
  end)

  it("enters several targets, and what a history with no default leaves out", function()
    local repo = scxml.import(
      [[<parallel id="p">
          <history id="h" type="deep"/>
          <transition event="out" target="o"/>
          <state id="l"><state id="l1"/><state id="l2"/></state>
          <state id="r"><state id="r1"/><state id="r2"/></state>
        </parallel>
        <state id="o"><transition event="back" target="h"/><transition event="both" target="l2 r2"/></state>]],
      'initial="o"'
    )
    assert.same(
      { "o", "l1 r1", "o", "l2 r2", "o", "l2 r2" },
      (play(repo, { "back", "out", "both", "out", "back" }))
    )
  end)

  it("tells of a parallel's end once all its regions have ended, nested ones too", function()
    local function region(name)
      local text =
        '<state id="N"><state id="N1"><transition event="N" target="N2"/></state><final id="N2"/></state>'
      return (text:gsub("N", name))
    end
    local repo = scxml.import(([[
      <parallel id="p">
        <transition event="done.state.p" target="end"/>
        <parallel id="q">%s%s</parallel>%s
      </parallel><final id="end"/>]]):format(region "a", region "b", region "c"))
    assert.same({ "a1 b1 c1", "a2 b1 c1", "a2 b2 c1", "end" }, (play(repo, { "a", "b", "c" })))
    assert.equal("a2 b1 c2", play(repo, { "a", "c" })[3])
  end)

  it("takes one branch of an <if>, whatever that branch changes", function()
    local repo = scxml.import(X .. ([[
      <state id="a"><onentry>
        <if cond="x == 0">%s
          <if cond="x == 0">%s<elseif cond="x == 1"/>%s%s<else/>%s</if>
          <if cond="x">%s</if>
        <elseif cond="x > 0"/>%s<if cond="true">%s<else/>%s</if>
        <else/>%s</if>
      </onentry></state>]]):format(table.unpack(tables.map({ 1, 9, 2, 3, 9, 4, 9, 9, 9, 9 }, digit))))
    assert.equal(1234, select(2, play(repo)):get "x")
  end)

  it("raises at once, sends for a later tick, and cancels by id", function()
    local repo = scxml.import [[
      <state id="a">
        <onentry>
          <send event="late" delay="1.5s"/><send id="s" event="never" delayexpr="'1s'"/>
          <send event="next"/><send event="now" target="#_internal"/>
        </onentry>
        <transition event="now" target="b"/>
      </state>
      <state id="b"><transition event="next" target="c"><cancel sendid="s"/></transition></state>
      <state id="c"><transition event="never" target="a"/><transition event="late" target="d"/></state>
      <state id="d"/>]]
    assert.same({ "b", "c", "c", "d" }, (play(repo, { 0, 1499, 1 })))
  end)

  it("gives events the fields that are sent and read", function()
    local repo = scxml.import(X .. [[
      <state id="p">
        <transition event="done.state.p" cond="_event.data.why === 'hit'" target="end"/>
        <state id="a">
          <transition event="hit" cond="_event.data.amount > 2" target="f">
            <assign location="x" expr="_event.data.amount"/>
          </transition>
        </state>
        <final id="f"><donedata><param name="why" expr="'hit'"/></donedata></final>
      </state><final id="end"/>]])
    local seen, agent = play(repo, { { "hit", { amount = 1 } }, { "hit", { amount = 7 } } })
    assert.same({ { "a", "a", "end" }, 7 }, { seen, agent:get "x" })
  end)

  it("computes as ECMAScript does", function()
    for code, value in pairs {
      ["1 + 2 * -3 - -(4 - 5)"] = -6,
      ["Math.max(1, n, 2) + .5 + Math.abs(-0x10)"] = 20.5,
      ["Math.pow(n - 1, 3) / 1e1;"] = 2.7,
      ["!n || n !== 4"] = false,
      ["n &lt; 5 == !''"] = true,
      ["'it\\'s'"] = "it's",
      ["In('a')"] = false,
      ["(n - 11) % 3 * 10 + 7 % -n"] = -7,
      ["-n % 2 == 0"] = true,
      ["n > 4 ? 'a' : n > 3 ? 'b' + '\\x63' : 'd'"] = "bc",
      ["1 + (n - 4 || 2) * (n &amp;&amp; 3)"] = 7,
      ["-(2 ** 3) /* cubed */ + Math.round(-2.5)"] = -10,
      ["!(0 / (n - 4))"] = true,
      ["n == '4' &amp;&amp; n != true &amp;&amp; _name === 'C'"] = true,
    } do
      local text = '<datamodel><data id="n">4</data><data id="end" expr="%s"/></datamodel><state id="a"/>'
      local repo, notes = scxml.import(text:format(code))
      assert.same({ value, {} }, { select(2, play(repo)):get "end", notes }, code)
    end
  end)

  it("keeps the sign of a remainder through an export", function()
    local repo = scxml.import(
      X .. '<state><onentry><assign location="x" expr="(x - 29) % 10 % 7 % 4"/></onentry></state>'
    )
    local _, text = next((assert(repo:generate("scxml", "C"))))
    local other = scxml.repository()
    assert.same({}, assert(other:import(support.write(support.temp_folder() .. "/c.scxml", text))).notes)
    assert.equal(-2, select(2, play(other)):get "x")
  end)

  it("chooses between values in a condition, and by what was so before an assignment", function()
    local repo = scxml.import(X .. [[
      <state id="a">
        <transition event="e" cond="(x ? x : 7) > 6"><assign location="x" expr="x == 0 ? 2 : 9"/></transition>
        <transition event="e" target="b"/>
      </state><state id="b"/>]])
    local seen, agent = play(repo, { "e", "e" })
    assert.same({ { "a", "a", "b" }, 2 }, { seen, agent:get "x" })
  end)

  it("takes text that is not JSON for a string, and names data that has no value", function()
    local repo, notes = scxml.import '<datamodel><data id="s"> a\n b</data><data id="u"/></datamodel><state/>'
    assert.equal("a b", select(2, play(repo)):get "s")
    assert.same({ "3: 'u' starts as 0, false or '', since nothing is undefined in Boceto" }, notes)
  end)

  it("reads _event on a transition for several events, and on entering by one", function()
    local repo, notes = scxml.import(
      X
        .. [[
      <state id="a">
        <transition event="hit burn" cond="_event.name !== 'hit.soft' &amp;&amp; _event.data['n'] > 1">
          <assign location="x" expr="x * 10 + _event.data.n"/>
        </transition>
        <transition event="go" target="b"/>
      </state>
      <state id="b"><state id="c">
        <onentry><assign location="x" expr="x * 10 + _event.data"/></onentry>
        <transition event="hit" target="d"/><transition event="burn" target="d"/>
      </state><state id="d"><onentry><assign location="x" expr="_event.data.n"/></onentry></state></state>]]
    )
    local steps = { { "hit", { n = 2 } }, "hit.soft", { "burn", { n = 1 } }, { "burn", { n = 3 } } }
    table.insert(steps, { "go", { data = 4 } })
    assert.equal(234, select(2, play(repo, steps)):get "x")
    local kept =
      "11: <assign> is only kept in a description: '_event.data.n' is read where the event is not known"
    assert.same({ kept }, notes)
  end)

  it("types a field by what is sent in it, even if it is tested first", function()
    local repo, notes = scxml.import [[
      <state id="p">
        <transition event="e" cond="_event.data.n" target="b"/>
        <state><onentry><send event="e"><param name="n" expr="2"/></send></onentry></state>
      </state><state id="b"/>]]
    assert.same({ "b", {} }, { play(repo, { 0 })[2], notes })
  end)

  it("cancels one of two sends of an event, and nothing that has no delay", function()
    local repo = scxml.import(X .. ([[
      <state id="a">
        <onentry>
          <send id="s" event="e"/><send id="s" event="e" delay="1s"/><send id="s" event="f" delay="1s"/>
          <send id="t" event="e" delay="2s"/><cancel sendid="s"/>
        </onentry>
        <transition event="e f" cond="_event.name == 'e'">%s</transition>
        <transition event="f">%s</transition>
      </state>]]):format(digit(1), digit(2)))
    assert.equal(1, select(2, play(repo, { 1999 })):get "x")
    assert.equal(11, select(2, play(repo, { 2000 })):get "x")
  end)

  it("sends and cancels what variables name", function()
    local repo = scxml.import [[
      <datamodel><data id="what" expr="'early'"/><data id="wait" expr="'1s'"/><data id="id" expr="''"/></datamodel>
      <state id="a">
        <onentry>
          <send eventexpr="what" delayexpr="wait" idlocation="id"/><cancel sendidexpr="id"/>
          <assign location="what" expr="'late'"/><assign location="wait" expr="'2s'"/>
          <send eventexpr="what" delayexpr="wait"/>
        </onentry>
        <transition event="early" target="b"/><transition event="late" target="c"/>
      </state><state id="b"/><state id="c"/>]]
    assert.same({ "a", "a", "c" }, (play(repo, { 1999, 1 })))
  end)

  it("binds late on a state's first entry, and leaves a final state at the top", function()
    local repo = scxml.import(
      X
        .. ([[
      <state id="a"><onexit>%s</onexit><transition event="e" target="b"/></state>
      <state id="b">
        <datamodel><data id="y" expr="x + 1"/></datamodel>
        <transition event="e" target="a"/><transition event="f" target="c"/>
      </state>
      <final id="c"><onexit>%s</onexit><onentry>%s</onentry></final>]]):format(
          digit(1),
          digit(3),
          digit(2)
        ),
      'binding="late"'
    )
    local _, agent = play(repo, { "e", "e", "e", "f" })
    assert.same({ 1123, 2 }, { agent:get "x", agent:get "y" })
  end)

  it("names a transition between regions, and a wildcard, where they differ", function()
    local _, notes = scxml.import(X .. ([[
      <parallel id="p"><onexit>%s</onexit>
        <state id="a"><transition event="e" target="b"/></state>
        <state id="b"><transition event="f.*" type="internal" target="c"/><state id="c"/></state>
      </parallel>]]):format(digit(1)))
    assert.same({
      "3: this does not leave and enter 'p' itself, as it would in SCXML",
      "4: '*' matches only declared events (declare the others that the game sends)",
    }, notes)
  end)

  it("takes an unknown name for a sensor, and a send to the parent for an action", function()
    local repo, notes = scxml.import [[
      <state id="a"><transition cond="seen &amp;&amp; range &lt; 3" target="b"/></state>
      <state id="b"><onentry><send target="#_parent" event="Fire" namelist="range"/></onentry></state>]]
    local fired
    local host = { sensors = {}, actions = {} }
    function host.sensors.seen()
      return true
    end
    function host.sensors.range()
      return 2
    end
    function host.actions.Fire(_, args)
      fired = args.range
    end
    assert.same({ "b" }, (play(repo, {}, host)))
    assert.same({ 2, "2: nothing gives 'range' a value, so it is taken for a sensor" }, { fired, notes[2] })
  end)

  it("keeps and names the rest, and still runs", function()
    local repo, notes = scxml.import [[
      <state id="a" colour="red">
        <onentry><log expr="'a &amp; b'"/><raise event="go"/></onentry>
        <invoke><content><scxml><state id="a"/></scxml></content></invoke>
        <transition event="go" cond="list[0]" target="a"/>
        <transition event="go" target="b"><send event="e" target="#other"/></transition>
      </state><state id="b"/>]]
    assert.same({
      "2: 'colour' of <state> is only kept in a description: Boceto has nothing like it",
      "3: <log> is only kept in a description: Boceto has nothing like it",
      "4: <invoke> is only kept in a description: Boceto has nothing like it",
      "5: 'cond' of <transition> is only kept in a description: '[' is not understood there, so it counts as false",
      "6: <send> is only kept in a description: it goes to '#other'",
    }, notes)
    local machine = assert(repo:get "C")
    assert.matches([[Not imported: <log expr="'a &amp; b'"/>]], machine.states[1].description, 1, true)
    assert.equal('Not imported: cond="list[0]"', machine.transitions[1].description)
    assert.same({ "b" }, (play(repo)))
  end)

  it("goes past a branch that it cannot ask, and keeps one that is nested too deeply", function()
    local function entry(content)
      return X .. '<state id="a"><onentry>' .. content .. "</onentry></state>"
    end
    local repo = scxml.import(entry('<if cond="f()">' .. digit(1) .. "<else/>" .. digit(2) .. "</if>"))
    assert.equal(2, select(2, play(repo)):get "x")
    local _, notes = scxml.import(entry(('<if cond="true">'):rep(300) .. digit(1) .. ("</if>"):rep(300)))
    assert.same({ "2: <if> is only kept in a description: it is inside 32 others" }, notes)
  end)

  it("refuses a chart that is wrong, at its line, and changes nothing", function()
    local repo = scxml.repository { sensors = { { "near", "boolean" } } }
    for body, text in pairs {
      [""] = ":1: the document has no state",
      ['<state id="a"/>\n<state id="a"/>'] = ":3: the id 'a' is on line 2 too",
      ['<state id="a b"/>'] = ":2: 'a b' cannot be the id of a state",
      ['<state id="a">\n<transition target="z"/></state>'] = ":3: no state has the id 'z'",
      ['<state id="p" initial="b"><state/></state><state id="b"/>'] = ":2: 'b' cannot be a default here",
      ['<state><initial><transition event="e"/></initial><state/></state>'] = ":2: a default transition cannot wait",
      ['<state id="a"><history id="h"/></state>'] = ":2: the history 'h' is beside no state",
      ['<state id="a"><transition event="near"/></state>'] = ":2: the game model has 'near' already",
      ['<state id="a">\n<transition target="a b"/></state><state id="b"/>'] = ":3: a transition between regions",
    } do
      assert.matches("c.scxml" .. text, select(2, repo:import(scxml.file(body))), 1, true)
    end
    assert.same({}, repo:names())
    assert.is_false(support.exists(repo.path .. "/behaviours/C.eco.xml"))
  end)
end)
