-- What diagrams need of the schema: the kinds of node that branch, and the fields that a caption lists.
local M = {}

-- From here, scripts/dev/schema writes.
M.branches = {
  sequence = true,
  selector = true,
  priority = true,
  parallel = true,
  foreign = true,
  utility = true,
}
M.options = {
  "successes",
  "failures",
  "success",
  "failure",
  "times",
  "stop",
  "otherwise",
  "weight",
  "score",
  "margin",
}
-- Up to here.

return M
