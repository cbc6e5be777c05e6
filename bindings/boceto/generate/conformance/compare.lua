-- Compares what a harness printed with the lines that it had to.
local json = require "boceto.host.json"
local numbers = require "boceto.host.numbers"
local protocol = require "boceto.generate.conformance.protocol"
local tables = require "boceto.host.tables"

local TAGS =
  { act = true, halt = true, status = true, variables = true, path = true, raised = true, done = true }
-- A harness that does not play one of these edges may print anything with its tag.
local EDGES = { sent = "events", lost = "events", leaf = "leaves", log = "log", tuned = "tuning" }
EDGES.spun, EDGES.trail, EDGES.misfit = "trail", "trail", "answers"

local TRUTHS = { ["true"] = 1, ["false"] = 0, [true] = 1, [false] = 0 }
local WORDS = { inf = math.huge, ["-inf"] = -math.huge, nan = 0 / 0, ["-nan"] = 0 / 0 }
local NONE = { none = true, null = true, ["nil"] = true }

---@param word string
---@return number?
local function number_in(word)
  local bytes = #word == 17 and word:match "^x(%x+)$"
  if bytes then
    return (string.unpack("<d", string.pack(">i8", tonumber(bytes, 16))))
  end
  local number = tonumber(word) or TRUTHS[word:lower()] or WORDS[word:lower():gsub("inity$", "")]
  return number and number + 0.0
end

---@param word string a status, by its number or its name
---@return string name
local function status_in(word)
  local number, name = number_in(word), word:lower()
  local is_none = NONE[name] or number == 0 and not TRUTHS[name]
  return is_none and "none" or protocol.STATUSES[number] or name
end

---@param expected boceto.Expected
---@param tag? string nil if the output has ended
---@param rest string
---@return boolean
---@return integer? at the first value that differs
---@return string? word what stands in its place
local function matches(expected, tag, rest)
  if expected[1] == "refused" then
    return tag == "raised" or tag == "status" and status_in(rest) == "none"
  elseif tag ~= expected[1] then
    return false
  elseif tag == "path" or tag == "leaf" or tag == "trail" then
    return rest == expected[2]
  elseif tag == "log" then
    return rest == expected[2] or tables.equal((json.decode(rest)), (json.decode(expected[2])))
  elseif tag == "status" then
    return status_in(rest) == expected[2]
  end
  local at = 1
  for word in rest:gmatch "%S+" do
    at = at + 1
    local value = expected[at]
    local number = type(value) == "string" and protocol.symbol(value) or TRUTHS[value] or value
    local got = number_in(word)
    local both_nan = got ~= got and number ~= number
    if word ~= value and (number == nil or got ~= number and not both_nan) then
      return false, at, word
    end
  end
  return at == #expected
end

---@param expected boceto.Expected
---@return string
local function spell(expected)
  local words = {}
  for i, value in ipairs(expected) do
    words[i] = value == "" and expected.names and "''" or numbers.show(value, "%.17g")
  end
  return table.concat(words, " ")
end

---@class boceto.TapeDifference
---@field index integer of the tape
---@field tick integer
---@field agent integer
---@field before string[] that agent's lines in that tick, up to the difference
---@field expected string
---@field got? string nil if the output ended
---@field variable? { name: string, expected: boceto.Value, got: string } if that is what differs

---@param tapes boceto.Tape[]
---@param output string
---@return boceto.TapeDifference? first
return function(tapes, output)
  local lines = output:gmatch "([^ \r\n]+) ?([^\r\n]*)"
  local function read(ignored)
    for tag, rest in lines do
      if (TAGS[tag] or tapes[1].plays[EDGES[tag]]) and not (ignored and ignored[tag]) then
        return tag, rest
      end
    end
  end
  local last = tapes[#tapes].expected
  local closing = { expected = { { "done", tick = last[#last].tick, agent = last[#last].agent } } }
  for index = 1, #tapes + 1 do
    local wanted, turn = (tapes[index] or closing).expected, 1
    for at, expected in ipairs(wanted) do
      turn = wanted[turn].agent == expected.agent and turn or at
      local tag, rest = read(expected.ignored)
      local is_met, place, word = matches(expected, tag, rest)
      if not is_met then
        local name = expected.names and expected.names[place]
        return {
          variable = name and { name = name, expected = expected[place], got = word },
          index = math.min(index, #tapes),
          tick = expected.tick,
          agent = expected.agent,
          before = tables.map(table.move(wanted, turn, at - 1, 1, {}), spell),
          expected = spell(expected),
          got = tag and tag .. " " .. rest,
        }
      end
    end
  end
end
