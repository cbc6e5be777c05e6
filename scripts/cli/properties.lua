-- The flags that say how a query compares properties.
local cli = require "cli"
local properties = require "boceto.properties"

local M = {}

---@param parser table
function M.arguments(parser)
  parser
    :option("--prop-weight", "How much a property of --prop counts. (default: 1)")
    :argname("<key=weight>")
    :count "*"
  parser
    :option("--prop-similarity", "The function that compares its values.")
    :argname("<key=function>")
    :count "*"
  parser
    :option(
      "--aggregate",
      "How the properties are joined: mean, geometric, quadratic, minkowski, max or min."
    )
    :argname "<name>"
  parser:option("--order", "The order of minkowski. (default: 2)"):argname("<r>"):convert(function(word)
    return tonumber(word), "--order needs a number, such as 3"
  end)
end

---@param args table
---@return boceto.PropertyOptions?
function M.options(args)
  if not (args.prop_weight[1] or args.prop_similarity[1] or args.aggregate or args.order) then
    return nil
  end
  cli.check(
    args.prop[1],
    "boceto: there are options for properties, but no property (add --prop KEY=VALUE)",
    "usage"
  )
  return {
    weights = cli.check(properties.parse(args.prop_weight)),
    similarity = cli.check(properties.parse(args.prop_similarity)),
    aggregate = args.aggregate,
    order = args.order,
  }
end

return M
