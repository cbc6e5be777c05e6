local cli = require "cli"
local matching = require "cli.matching"

---@param word string
---@return integer?, string
local function count(word)
  local k = math.tointeger(tonumber(word))
  return k and k >= 1 and k or nil, "-k needs a whole number from 1 up"
end

---@param hits boceto.Hit[]
local function print_hits(hits)
  local rows = { { "name", "similarity", "distance", "states", "transitions" } }
  for i, hit in ipairs(hits) do
    rows[i + 1] =
      { hit.name, ("%.3f"):format(hit.similarity), matching.distance(hit), hit.states, hit.transitions }
  end
  if hits[1] then
    cli.table(rows, { false, true, true, true, true })
  else
    cli.warn "boceto: the repository has no behaviour to compare with"
  end
end

---@type boceto.Command
return {
  description = "Find the behaviours closest to a sketch.",
  details = "In a sketch, `A --> B : sensor, sensor` is a transition, and `;` separates statements. A and B "
    .. "name basic behaviours or library behaviours; `?` is any state, and `?x` one that can be named again. "
    .. "A tree is written `selector([sensor] A, sequence(B, ?))`.",
  example = {
    "boceto -C repositories/soccerbots search 'Go To Center --> ? : closestToBall'",
    "boceto -C repositories/soccerbots search --like Blocker --method edit -k 3",
  },
  repository = true,
  json = true,
  arguments = function(parser)
    parser:argument("sketch", "Arrow text, a file of it, or a behaviour's XML file."):args "?"
    parser:option("--like", "Use this behaviour of the library as the sketch."):argname "<name>"
    parser:option("--text"):hidden(true)
    parser:option("--prop"):count("*"):hidden(true)
    parser:option("-k", "How many hits to show.", "10"):argname("<n>"):convert(count)
    matching.arguments(parser, "contains")
  end,
  run = function(args, repo)
    if args.sketch and args.like then
      return nil, "boceto: both a sketch and --like were given (keep one)", "usage"
    elseif not (args.sketch or args.like or args.text or args.prop[1]) then
      return nil, "boceto: nothing to search with (give a sketch, such as '? --> ?', or --like NAME)", "usage"
    end
    local hits = cli.check(repo:search {
      sketch = args.like and cli.check(repo:get(args.like))
        or args.sketch and matching.sketch(args.sketch, repo),
      text = args.text,
      properties = args.prop[1] and args.prop,
      method = args.method,
      costs = args.costs,
      work = args.work,
      k = args.k,
      on_problem = cli.problem,
    })
    if args.json then
      cli.json(hits, { "name", "similarity", "distance" })
    else
      print_hits(hits)
    end
    for _, hit in ipairs(hits) do
      if hit.approximate then
        return cli.warn(matching.APPROXIMATE)
      end
    end
  end,
}
