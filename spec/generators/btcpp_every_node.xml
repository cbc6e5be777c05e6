<?xml version="1.0"?>
<!-- Every node -->
<root BTCPP_format="4" main_tree_to_execute="MainTree" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="x.xsd" project_name="P">
  <BehaviorTree ID="Unused"><AlwaysFailure/></BehaviorTree>
  <BehaviorTree ID="MainTree" _description="  two
  lines " _fullpath="">
    <Sequence name="Sequence" _description="">
      <Script code=" a:=1; b := 'x y' ; c := a>0 ? 1.10 : 2; flag := false; @g := 3"/>
      <SetBlackboard output_key="{q}" value="1.10"/>
      <SetBlackboard output_key="big" value="9007199254740993"/>
      <IfThenElse _skipIf="a == 2" _post="a += 1"><ScriptCondition code="a &lt; 2 &amp;&amp; b != 'it'"/><A _onSuccess="a := 2" v="{=}"/><B name=" pad "/></IfThenElse>
      <WhileDoElse _while="a &lt; 9"><IsOk/><A v="{v}" _failureIf="flag" _successIf="!flag" _onHalted="a := 0"/></WhileDoElse>
      <Switch3 variable="{b}" case_1="p" case_2="1" case_3="{q}"><A/><B/><A _skipIf="true"/><B/></Switch3>
      <RunOnce then_skip="false" _onSuccess="a := 5"><Sleep msec="010"/></RunOnce>
      <RunOnce _skipIf="a == RED"><Delay delay_msec="{a}"><Timeout msec="0"><A/></Timeout></Delay></RunOnce>
      <Precondition if="a" else="RUNNING"><Repeat num_cycles="-1"><RetryUntilSuccessful num_attempts="0"><A/></RetryUntilSuccessful></Repeat></Precondition>
      <LoopInt queue="1;2;3" value="{n}" if_empty="FAILURE"><C n="{n}" t="" u="a'b&quot;c&#10;d" w="1e3" x="-0" y="0x10" z="True" line="4" kind="k" name="C"/></LoopInt>
      <LoopString queue="{items}" value="{s}"><A/></LoopString>
      <Parallel success_count="-2" failure_count="1"><A/><B/><ForceFailure><A/></ForceFailure></Parallel>
      <ParallelAll max_failures="2"><A/><KeepRunningUntilFailure><B/></KeepRunningUntilFailure></ParallelAll>
      <TryCatch catch_on_halt="true"><A/><B/><Script code="a := 0"/></TryCatch>
      <TryCatch><A/><SubTree ID="Sub" in="3" out="{o}" _autoremap="false"/></TryCatch>
      <SkipUnlessUpdated entry="a"><WasEntryUpdated entry="{b}"/></SkipUnlessUpdated>
      <UnsetBlackboard key="b"/>
      <Script code="s := 'a' .. b" _skipIf="a &amp; 1"/>
      <A _while="(a | 2) == 2" _onFailure="a := flag ? 1 : 2" _uid="7" _skipIf=""/>
      <PersistentSequence current_child_idx="{i}"><A _onSuccess="a := 1"/><Sub/></PersistentSequence>
      <RoundRobin wrap_around="true"><RateController hz="0.333"><A/></RateController><SingleTrigger><B/></SingleTrigger><RecoveryNode><A/><B/></RecoveryNode></RoundRobin>
      <PipelineSequence name="paced"><RateController hz="0.333"><A/></RateController><SingleTrigger><B/></SingleTrigger><DistanceController distance="2"><A/></DistanceController><LoopInt queue="{list}" if_empty="SKIPPED"><A/></LoopInt></PipelineSequence>
      <NonblockingSequence name="idle"><LoopBool queue="1;0" value="{flag}" if_empty="SKIPPED"><A/></LoopBool></NonblockingSequence>
      <RecoveryNode><GoalUpdater input_goal="{goal}" output_goal="{next}"><SpeedController><A/></SpeedController></GoalUpdater><RoundRobin><A _skipIf="flag"/><B/></RoundRobin></RecoveryNode>
      <Parallel success_count="1"><A _skipIf="flag"/><B _while="flag"/></Parallel>
      <Parallel><A _skipIf="flag"/><KeepRunningUntilFailure><B _while="flag"/></KeepRunningUntilFailure></Parallel>
      <ParallelAll><A _skipIf="flag"/><TryCatch><B _skipIf="flag"/><A/></TryCatch></ParallelAll>
      <Root><Script name="more" code="list := '1;2'; key := 'a'; tries := -1; mood := Calm"/></Root>
      <RetryUntilSuccessful num_attempts="{tries}"><SetBlackboard output_key="{key}" value="4"/></RetryUntilSuccessful>
      <Switch2 variable="{flag}" case_1="true" case_2="0"><A/><B/><A/></Switch2>
      <SubTree ID="Elsewhere" _autoremap="1" p="{a}" s="text"/>
      <Decorator ID="Mine" k="{a}" l="007" m="2.50"><Control ID="Fallback" typo="1"><Condition ID="Is it é"/></Control></Decorator>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Sub"><Sequence><C n="{in}" r="{out}" g="{@g}"/><Script code="@g += 1"/></Sequence></BehaviorTree>
  <TreeNodesModel>
    <Action ID="A" editable="true"><inout_port name="v" type="geometry_msgs::Pose" default="{v}">A
      pose</inout_port><input_port name="k" type="int" default="1.50"/><description>Old style</description></Action>
    <Condition ID="IsOk"/>
    <Decorator ID="Mine"><input_port name="k"/></Decorator>
    <Control ID="Sequence"/>
    <SubTree ID="Sub"><input_port name="in" default="5.0"/><output_port name="out" type="double"/></SubTree>
    <SubTree ID="Elsewhere"><input_port name="p"/></SubTree>
  </TreeNodesModel>
  <TreeNodesModel><Action ID="A"/></TreeNodesModel>
  <Stray a="1">text</Stray>
</root>
