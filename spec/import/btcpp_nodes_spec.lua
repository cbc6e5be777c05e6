local btcpp = require "spec.import.btcpp"

-- Each case is a tree, its trace as `btcpp.play` writes it, and perhaps the inputs.
local function specify(subject, cases)
  describe(subject, function()
    for _, case in ipairs(cases) do
      it(case[1]:gsub("%s+", " ") .. " gives " .. case[2], function()
        local repo <close> = btcpp.import(btcpp.file(case[1]))
        assert.equal(case[2], (btcpp.play(repo, select(2, case[2]:gsub(":", "")), case[3])))
      end)
    end
  end)
end

local GUARDED = [[<ReactiveFallback>
  <ReactiveSequence><ScriptCondition code="a"/><Ra/></ReactiveSequence>
  <ReactiveSequence><ScriptCondition code="b"/><Rb/></ReactiveSequence></ReactiveFallback>]]

specify("as observed in BehaviorTree.CPP 4.10,", {
  { '<Repeat num_cycles="3"><S/></Repeat>', "S:R S:R S:S" },
  { "<SequenceWithMemory><S/><S/></SequenceWithMemory>", "S:R S:S" },
  { '<Sequence><F _skipIf="true"/></Sequence>', ":-" },
  { '<Parallel success_count="1"><F/><S/></Parallel>', "F:F" },
  { '<Parallel success_count="1" failure_count="-1"><F/><S/></Parallel>', "F,S:S" },
  { '<ScriptCondition code="7/2==3.5"/>', ":S" },
  { '<ScriptCondition code="1<2 && 2<3"/>', ":S" },
  { GUARDED, "Rb:R Ra,!Rb:R", { { b = true }, { a = true } } },
  { GUARDED, "Ra:R !Ra,Rb:R", { { a = true, b = true }, { a = false } } },
})

specify("with a skipped child, as in BehaviorTree.CPP 4.10,", {
  { '<KeepRunningUntilFailure><F _skipIf="!a"/></KeepRunningUntilFailure>', ":R F:F", { {}, { a = true } } },
  {
    '<Parallel success_count="2"><Sa _skipIf="!a"/><Sb/></Parallel>',
    "Sb:R :R Sa:S",
    { {}, {}, { a = true } },
  },
  {
    '<Parallel success_count="1"><R _skipIf="!a"/><S _skipIf="true"/></Parallel>',
    ":- R:R",
    { {}, { a = true } },
  },
  { '<Parallel><S _skipIf="!a"/><RRS/></Parallel>', "RRS:R S,RRS:R RRS:S", { {}, { a = true } } },
  { '<Parallel><F _skipIf="true"/></Parallel>', ":S" },
  { '<ParallelAll><F _skipIf="!a"/><RRS/></ParallelAll>', "RRS:R F,RRS:R RRS:F", { {}, { a = true } } },
  { '<SequenceWithMemory><S/><F _skipIf="a"/></SequenceWithMemory>', "S:R F:F :S", { {}, {}, { a = true } } },
  { '<TryCatch><S _skipIf="true"/><Sc/></TryCatch>', ":-" },
  { '<Delay delay_msec="100"><S _skipIf="true"/></Delay>', ":R :-" },
  { '<Precondition if="a" else="RUNNING"><S _skipIf="true"/></Precondition>', ":R :-", { {}, { a = true } } },
  {
    '<KeepRunningUntilFailure><LoopInt queue="1" if_empty="SKIPPED"><S/></LoopInt></KeepRunningUntilFailure>',
    "S:R :R :R",
  },
})

local function given(code, node)
  return ('<Sequence><Script code="%s"/>%s</Sequence>'):format(code, node)
end

specify("with an entry, as in BehaviorTree.CPP 4.10,", {
  { given("s := true", '<Switch2 variable="{s}" case_1="true" case_2="1"><F/><S/><R/></Switch2>'), "S:S" },
  { given("s := 'true'", '<Switch2 variable="{s}" case_1="true" case_2="1"><F/><S/><R/></Switch2>'), "F:F" },
  { given("s := '2'", '<Switch2 variable="{s}" case_1="up" case_2="2.0"><F/><S/><R/></Switch2>'), "S:S" },
  {
    given("s := calm", '<Switch2 variable="{s}" case_1="Angry" case_2="calm"><F/><S/><R/></Switch2>'),
    "S:S",
  },
  { given("n := 1", '<SetBlackboard output_key="{n}" value="5"/><S v="{n}"/>'), "S=1:S" },
  { given("k := 'x'", '<SetBlackboard output_key="{k}" value="5"/><S v="{x}"/>'), "S=5:S" },
  { given("n := -1", '<Repeat num_cycles="{n}"><SSF/></Repeat>'), "SSF:R SSF:R SSF:F" },
  { given("n := 0", '<RetryUntilSuccessful num_attempts="{n}"><S/></RetryUntilSuccessful>'), ":F" },
  { given("n := 0", '<Timeout msec="{n}"><R/></Timeout>'), "R:R R:R" },
  {
    given("q := a ? '1;2' : '3'", '<LoopInt queue="{q}" value="{x}"><S v="{x}"/></LoopInt>'),
    "S=3:R :S S=1:R S=2:R :S",
    { {}, { a = true } },
  },
  { '<LoopString queue="a;;b;" value="{x}"><S v="{x}"/></LoopString>', "S=a:R S=:R S=b:R :S" },
  { '<IfThenElse _successIf="a"><RS/><F/></IfThenElse>', "RS:R RS,F:F", { {}, { a = true } } },
})

specify("on purpose unlike BehaviorTree.CPP 4.10,", {
  -- There an unknown name is an error. Here every entry exists from the start.
  { '<ScriptCondition code="false && nope"/>', ":F" },
  -- There a defect of the validator refuses this.
  { '<ReactiveSequence><Action ID="S"/></ReactiveSequence>', "S:S" },
})

specify("the control", {
  { "<Sequence><S/><RS/><F/></Sequence>", "S,RS:R RS,F:F" },
  { "<Fallback><F/><RF/><S/></Fallback>", "F,RF:R RF,S:S" },
  { "<AsyncSequence><S/><F/></AsyncSequence>", "S:R F:F S:R" },
  { "<AsyncFallback><F/><S/></AsyncFallback>", "F:R S:S F:R" },
  { "<SequenceWithMemory><S/><FS/></SequenceWithMemory>", "S:R FS:F FS:S S:R" },
  { "<SequenceStar><S/><FS/></SequenceStar>", "S,FS:F FS:S" },
  { "<ReactiveSequence><SF/><R/></ReactiveSequence>", "SF,R:R SF,!R:F" },
  { "<ReactiveFallback><FS/><R/></ReactiveFallback>", "FS,R:R FS,!R:S" },
  { "<Parallel><S/><RS/></Parallel>", "S,RS:R RS:S" },
  { '<Parallel success_count="-2"><R/><S/><RS/></Parallel>', "R,S,RS:R R,RS,!R:S" },
  { '<Parallel success_threshold="1" failure_threshold="2"><F/><S/></Parallel>', "F,S:S" },
  { "<ParallelAll><F/><RS/></ParallelAll>", "F,RS:R RS:F" },
  { '<ParallelAll max_failures="2"><F/><RS/></ParallelAll>', "F,RS:R RS:S" },
  { "<IfThenElse><RSF/><RS/><F/></IfThenElse>", "RSF:R RSF,RS:R RS:S RSF,F:F" },
  { "<IfThenElse><F/><S/></IfThenElse>", "F:F" },
  { "<WhileDoElse><SF/><R/><S/></WhileDoElse>", "SF,R:R SF,!R,S:S" },
  {
    '<Switch2 variable="{x}" case_1="1" case_2="2"><R/><S/><F/></Switch2>',
    "F:F R:R !R,S:S",
    { {}, { x = 1 }, { x = 2 } },
  },
  { '<Switch2 variable="{x}" case_1="1" case_2="up"><R/><S/><F/></Switch2>', "S:S", { { x = "up" } } },
  { "<TryCatch><S/><SF/><Sc/></TryCatch>", "S,SF:S S,SF,Sc:F" },
  { '<Timeout msec="100"><TryCatch catch_on_halt="true"><R/><Sc/></TryCatch></Timeout>', "R:R !R,Sc:F" },
})

specify("the decorator", {
  { "<Inverter><RSF/></Inverter>", "RSF:R RSF:F RSF:S" },
  { "<ForceSuccess><RF/></ForceSuccess>", "RF:R RF:S" },
  { "<ForceFailure><RS/></ForceFailure>", "RS:R RS:F" },
  { '<Repeat num_cycles="-1"><SSF/></Repeat>', "SSF:R SSF:R SSF:F" },
  { '<Repeat num_cycles="{n}"><S/></Repeat>', "S:R S:S", { { n = 2 } } },
  { '<RetryUntilSuccessful num_attempts="2"><FFS/></RetryUntilSuccessful>', "FFS:R FFS:F FFS:S" },
  { '<RetryUntilSuccesful num_attempts="0"><S/></RetryUntilSuccesful>', ":F" },
  { "<KeepRunningUntilFailure><SF/></KeepRunningUntilFailure>", "SF:R SF:F" },
  { '<Timeout msec="200"><R/></Timeout>', "R:R R:R !R:F" },
  { '<Timeout msec="0"><R/></Timeout>', "R:R R:R" },
  { '<Delay delay_msec="200"><F/></Delay>', ":R :R F:F" },
  { "<RunOnce><RF/></RunOnce>", "RF:R RF:F :- :-" },
  { '<RunOnce then_skip="false"><FS/></RunOnce>', "FS:F :F" },
  { '<RunOnce then_skip="false"><SF/></RunOnce>', "SF:S :S" },
  { '<Timeout msec="100"><RunOnce><RS/></RunOnce></Timeout>', "RS:R !RS:F RS:S :-" },
  { '<Precondition if="a"><RS/></Precondition>', ":F RS:R RS:S", { {}, { a = true }, { a = false } } },
  { '<Precondition if="a" else="RUNNING"><S/></Precondition>', ":R S:S", { {}, { a = true } } },
  { '<Precondition if="a" else="SKIPPED"><S/></Precondition>', ":-" },
  {
    '<LoopString queue="a;b" value="{x}" if_empty="FAILURE"><S v="{x}"/></LoopString>',
    "S=a:R S=b:R :F S=a:R",
  },
  { '<LoopBool queue="true;0" value="{x}"><SF v="{x}"/></LoopBool>', "SF=true:R SF=false:F" },
  { '<LoopDouble queue="0.5" value="{x}"><RS v="{x}"/></LoopDouble>', "RS=0.5:R RS=0.5:R :S" },
  { '<SkipUnlessUpdated entry="x"><RS/></SkipUnlessUpdated>', ":- RS:R RS:S :-", { {}, { x = "a" } } },
  { '<WaitValueUpdate entry="{x}"><S/></WaitValueUpdate>', ":R S:S :R", { {}, { x = "a" } } },
  {
    '<BlackboardCheckInt value_A="{x}" value_B="0" return_on_mismatch="SUCCESS"><R/></BlackboardCheckInt>',
    "R:R !R:S",
    { {}, { x = 1 } },
  },
  {
    '<BlackboardCheckString value_A="{x}" value_B="1"><S/></BlackboardCheckString>',
    ":F S:S",
    { {}, { x = "1" } },
  },
})

specify("the leaf", {
  { "<AlwaysSuccess/>", ":S" },
  { "<AlwaysFailure/>", ":F" },
  { '<Sleep msec="200"/>', ":R :R :S" },
  { '<Sleep msec="0"/>', ":S" },
  { '<WasEntryUpdated entry="x"/>', ":F :S :F", { {}, { x = "a" } } },
  {
    [[<Sequence><SetBlackboard output_key="a" value="it's"/><SetBlackboard output_key="b" value="{a}"/>
      <UnsetBlackboard key="a"/><S v="{a}"/><S v="{b}"/></Sequence>]],
    "S=,S=it's:S",
  },
})

specify("Nav2's", {
  { '<RecoveryNode number_of_retries="1"><F/><S/></RecoveryNode>', "F,S:R F:F" },
  { "<RecoveryNode><FS/><RS/></RecoveryNode>", "FS,RS:R RS:R FS:S" },
  { '<RecoveryNode number_of_retries="{n}"><Fa/><Fb/></RecoveryNode>', "Fa:F Fa,Fb:F", { {}, { n = 1 } } },
  { "<PipelineSequence><SR/><RRS/></PipelineSequence>", "SR,RRS:R SR,RRS:R SR,RRS,!SR:S" },
  { '<RoundRobin wrap_around="true"><Sa/><F/><Sb/></RoundRobin>', "Sa:S F,Sb:S Sa:S" },
  { "<NonblockingSequence><RS/><S/></NonblockingSequence>", "RS,S:R RS,S:S" },
  { '<PersistentSequence current_child_idx="{i}"><S/><F/></PersistentSequence>', "F:F S,F:F", { { i = 1 } } },
  { '<Timeout msec="100"><PersistentSequence><S/><R/></PersistentSequence></Timeout>', "S,R:R !R:F R:R" },
  {
    '<PipelineSequence><RateController hz="5"><S/></RateController><R/></PipelineSequence>',
    "S,R:R R:R S,R:R",
  },
  {
    "<PipelineSequence><SingleTrigger><RS/></SingleTrigger><R/></PipelineSequence>",
    "RS:R RS,R:R !R:F RS,R:R",
  },
  { "<SingleTrigger><S/></SingleTrigger>", "S:S S:S" },
  { '<RateController hz="1"><S/></RateController>', "S:S S:S" },
  {
    '<PipelineSequence><RateController hz="1"><S/></RateController><RFR/></PipelineSequence>',
    "S,RFR:R RFR:F S,RFR:R RFR:R",
  },
  { "<RoundRobin><Sa/><F/><Sb/></RoundRobin>", "Sa:S F,Sb:F Sa:S" },
  { '<RoundRobin wrap_around="true"><SF/><Fa/><Fb/></RoundRobin>', "SF:S Fa,Fb,SF:F SF,Fa,Fb:F" },
  { '<Timeout msec="100"><RoundRobin wrap_around="1"><S/><R/></RoundRobin></Timeout>', "S:S R:R !R:F S:S" },
  {
    "<RecoveryNode><FSF/><Sequence><RoundRobin><Sa/><Sb/></RoundRobin></Sequence></RecoveryNode>",
    "FSF,Sa:R FSF:S FSF,Sa:R",
  },
  { '<RecoveryNode><F/><S _skipIf="true"/></RecoveryNode>', "F:F" },
  { '<PersistentSequence><S _skipIf="true"/></PersistentSequence>', ":S" },
})

specify("with pre- and post-conditions,", {
  {
    '<S _failureIf="a" _successIf="b" _skipIf="c" _while="d"/>',
    ":F :S :- :- S:S",
    { { a = true, b = true, c = true }, { a = false }, { b = false }, { c = false }, { d = true } },
  },
  { '<RS _failureIf="a"/>', "RS:R RS:S :F", { {}, { a = true } } },
  {
    '<Sequence><R _while="!a" _onHalted="n := 7" _post="n := 9"/><S v="{n}"/></Sequence>',
    "R:R !R,S=7:S",
    { {}, { a = true } },
  },
  {
    '<Sequence><F _successIf="true" _onSuccess="n := 2" _onFailure="n := 5" _post="n *= 3"/><S v="{n}"/></Sequence>',
    "S=6:S",
  },
  { '<Fallback><F _onFailure="n := 5" _post="n += 1"/><S v="{n}"/></Fallback>', "F,S=6:S" },
  { '<IfThenElse _skipIf="a"><S/><F/></IfThenElse>', "S,F:F :-", { {}, { a = true } } },
  { '<IfThenElse><S _onSuccess="n := 4"/><F v="{n}" _skipIf="n < 4"/></IfThenElse>', "S,F=4:F" },
})

local function script(code, value)
  return { ('<Sequence><Script code="%s"/><S v="{x}"/></Sequence>'):format(code), "S=" .. value .. ":S" }
end

specify("the script in", {
  script("x := 1 + 2 * 3 - (4 - 1) / 2", "5.5"),
  script("x := 0x10; x -= 1 - 3; x /= 2 * 3;", "3"),
  script("x := - -2 * -1e1", "-20"),
  script("x := 1 < 3 < 2", "false"),
  script("x := (1 < 3) == true", "true"),
  script("n := 2; x := !n || n != 2 && true", "false"),
  script("x := TRUE && True && !FALSE", "true"),
  script("f := 0; f = true; x := f == 1", "true"),
  script("not := 'a b'; x := not", "a b"),
  script("x := 1 > 2 ? 'a' : 2 > 1 ? 'b' : 'c'", "b"),
  script("x := !(2 > 1 ? false : true)", "true"),
  script("c := RED; x := c == BLUE", "false"),
  script("c := Calm; x := c == kAngry", "false"),
  script("x := Mood == Calm", "false"),
  script("x := Speed; x += 1", "1"),
  script("x := 9007199254740993", "9007199254740993"),
  script("x := 1.50", "1.5"),
  script("@x := 3", "3"),
  script("x := unset == ''", "true"),
})
