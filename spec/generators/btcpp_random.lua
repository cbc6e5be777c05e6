---Draws files of BehaviorTree.CPP, and edits to the trees that they become.
local Dice = require "boceto.host.random_numbers"
local parts = require "boceto.behaviour.parts"
local tables = require "boceto.host.tables"

local M = {}

-- A tag, its children (0 is a leaf, and -1 any number), and its attributes.
local FORMS = {
  { "Sequence", -1 },
  { "Fallback", -1 },
  { "ReactiveSequence", -1 },
  { "SequenceWithMemory", -1 },
  { "PipelineSequence", -1 },
  { "RoundRobin", -1, 'wrap_around="true"' },
  { "RoundRobin", -1 },
  { "PersistentSequence", -1 },
  { "Parallel", 2, 'success_count="1" failure_count="-1"' },
  { "Parallel", -1 },
  { "ParallelAll", -1 },
  { "IfThenElse", 3 },
  { "WhileDoElse", 2 },
  { "TryCatch", 2 },
  { "RecoveryNode", 2, 'number_of_retries="2"' },
  { "Switch2", 3, 'variable="{n}" case_1="1" case_2="2"' },
  { "Inverter", 1 },
  { "ForceSuccess", 1 },
  { "Repeat", 1, 'num_cycles="2"' },
  { "RetryUntilSuccessful", 1, 'num_attempts="3"' },
  { "Timeout", 1, 'msec="250"' },
  { "Delay", 1, 'delay_msec="150"' },
  { "RateController", 1, 'hz="4.0"' },
  { "RunOnce", 1, 'then_skip="false"' },
  { "Precondition", 1, 'if="n &lt; 3" else="FAILURE"' },
  { "LoopDouble", 1, 'queue="1;2.50" value="{m}"' },
}
local LEAVES = {
  { "S", 0, 'v="{n}"' },
  { "RS", 0, 'v="1.0"' },
  { "RRF", 0, 'v="{m}"' },
  { "FS", 0 },
  { "AlwaysFailure", 0 },
  { "Sleep", 0, 'msec="120"' },
  { "Script", 0, 'code="n += 1; m := n*2"' },
  { "ScriptCondition", 0, 'code="n&lt;=m"' },
  { "SetBlackboard", 0, 'output_key="m" value="7"' },
}
local EXTRAS =
  { 'name="Step"', '_skipIf="n==2"', '_successIf="m>6"', '_while="n!=4"', '_post="n:=n+1"', '_uid="9"' }

local function element(dice, depth, may_call)
  if depth == 0 and may_call and dice:pick { true, false, false, false, false } then
    return '<SubTree ID="Sub" n="{n}" m="2"/>'
  end
  local tag, count, attributes = table.unpack(dice:pick(depth > 0 and FORMS or LEAVES))
  local children, extra = {}, dice:pick { true, false, false } and dice:pick(EXTRAS) or ""
  for i = 1, count < 0 and dice:pick { 1, 2, 3 } or count do
    children[i] = element(dice, dice:pick { 0, depth - 1, depth - 1 }, may_call)
  end
  local explicit = dice:pick { true, false, false }
    and (count == 0 and "Action" or count == 1 and "Decorator" or "Control")
  local open = explicit and ('%s ID="%s"'):format(explicit, tag) or tag
  return ("<%s %s %s>%s</%s>"):format(open, attributes or "", extra, table.concat(children), explicit or tag)
end

---A file whose tree "T" may call "Sub". Its leaves are those of `spec.import.btcpp`.
function M.file(seed)
  local dice = Dice.new(seed)
  local text = '<root BTCPP_format="4" main_tree_to_execute="T"><BehaviorTree ID="T"><Sequence>'
    .. '<Script code="n := 0.0; m := 1.0"/>%s</Sequence></BehaviorTree><BehaviorTree ID="Sub">%s</BehaviorTree></root>'
  return text:format(element(dice, 3, true), element(dice, 1, false))
end

local function numbers(dice, text)
  return (
    tostring(text):gsub("%f[%w_.]%d[%d.]*", function(number)
      return dice:pick { number, "5", "2" }
    end)
  )
end

-- stylua: ignore
local EDITS = {
  function(_, node) table.insert(node.children or {}, { kind = "set", variable = "n", value = "n + 1" }) end,
  function(dice, node) return #(node.children or {}) > 1 and table.remove(node.children, dice:pick { 1, 2 }) end,
  function(_, node) table.insert(node.children or {}, 1, table.remove(node.children or {})) end,
  function(dice, node) node.guard = dice:pick { false, { kind = "condition", when = "n ~= 1" } } or nil end,
  function(_, node) node.on_success = { { kind = "set", variable = "m", value = "m + 1" }, table.unpack(node.on_success or {}) } end,
  function(_, node) node.on_failure, node.on_success = nil, nil end,
  function(_, node) node.mode = not node.mode and node.kind == "selector" and "reactive" or nil end,
  function(dice, node) (node.args or {}).v = (node.args or {}).v and dice:pick { "n", "3", "n + m" } end,
  function(_, node) node.when = node.when and node.when:gsub("%f[%w_]n%f[^%w_]", "m") end,
  function(dice, node)
    for _, field in ipairs { "when", "value", "times", "duration" } do
      node[field] = node[field] and numbers(dice, node[field])
    end
  end,
}

---Changes one node of a tree, or a step. The result may not link.
function M.edit(tree, seed)
  local dice, before = Dice.new(seed), tree:copy()
  for _ = 1, 20 do
    dice:pick(EDITS)(dice, dice:pick(parts.all(tree.root)))
    if not tables.equal(tree:copy(), before) then
      return
    end
  end
end

return M
