-- Parallel and ParallelAll. Ours pass over a skipped child for good, where these ask it again on every tick.
local compose = require "btcpp.compose"
local outcomes = require "btcpp.outcomes"

local choice, condition, guarded = compose.choice, compose.condition, compose.guarded
local after, map, result, sequence, set =
  compose.after, compose.map, compose.result, compose.sequence, compose.set

local M = {}

---A parallel that ticks each child until it has succeeded.
---@param tree btcpp.Tree
---@param children btcpp.Node[]
---@return btcpp.Node
local function until_done(tree, children)
  local node = { kind = "parallel", mode = "reactive", children = {} }
  for i, child in ipairs(children) do
    local done = tree.private("done", "boolean")
    after(child, "on_success", { set(done, "true") })
    node.children[i] = choice { guarded(condition(done), result "success"), child }
    compose.finally(node, done, "false")
  end
  return node
end

---Makes each skipped child count as running. The node is skipped in a tick in which they all are.
---@param tree btcpp.Tree
---@param node btcpp.Node a parallel
---@return btcpp.Node
local function waiting_for_skipped(tree, node)
  local children = node.children
  local skips = outcomes.count(tree, children, "skipped") == #children and tree.private("skips", "number")
  for i, child in ipairs(children) do
    if outcomes.of(tree, child).skipped then
      local skipped, waiting = tree.private("skipped", "boolean"), result "running"
      after(child, "on_success", { set(skipped, "false") })
      waiting = skips and compose.reactive { set(skips, skips .. " + 1"), waiting } or waiting
      local verdict = compose.during(condition(skipped), waiting, "success")
      children[i] = compose.reactive { set(skipped, "true"), child, verdict }
    end
  end
  if not skips then
    return node
  end
  local none_ran = ("%s == %d"):format(skips, #children)
  local race = { guarded(set(skips, "0"), node), map({ failure = "running" }, condition(none_ran)) }
  return sequence {
    map({ success = "skipped" }, { kind = "parallel", mode = "reactive", successes = 1, children = race }),
    choice { guarded(condition(none_ran), result "skipped"), result "success" },
  }
end

---@type btcpp.Builder
function M.parallel(ports, children)
  local tree, given = ports.tree, ports.element.attributes
  local success = given.threshold and "threshold"
    or given.success_threshold and "success_threshold"
    or "success_count"
  local count = ports:text(success, "-1")
  local successes = count ~= "-1" and ports:count(success, "-1") or nil
  local failures = given.threshold and #children - (successes or #children) + 1
    or ports:count(given.failure_threshold and "failure_threshold" or "failure_count", "1")
  local node = { kind = "parallel", successes = successes, failures = failures > 1 and failures or nil }
  node.children = children
  if outcomes.count(tree, children, "skipped") == 0 then
    return node
  elseif tonumber(count) >= 0 then
    return waiting_for_skipped(tree, node)
  elseif (successes or #children) == #children then -- a skipped child then counts as a success
    return sequence { until_done(tree, children), result "success" }
  end
  tree.note "a skipped child of Parallel is asked only once here, where the library asks it on every tick"
  for i, child in ipairs(children) do
    children[i] = outcomes.unskipped(tree, child, "success")
  end
  return node
end

---@type btcpp.Builder
function M.all(ports, children)
  local tree, failures = ports.tree, ports:count("max_failures", "1")
  if outcomes.count(tree, children, "skipped") == 0 then
    return {
      kind = "parallel",
      mode = "patient",
      failures = failures > 1 and failures or nil,
      children = children,
    }
  end
  local failed = tree.private("failed", "number")
  for i, child in ipairs(children) do
    children[i] = map({ failure = "success" }, after(child, "on_failure", { set(failed, failed .. " + 1") }))
  end
  local too_many = guarded(condition(("%s >= %d"):format(failed, failures)), result "failure")
  return compose.finally(
    sequence { until_done(tree, children), choice { too_many, result "skipped" } },
    failed,
    "0"
  )
end

return M
