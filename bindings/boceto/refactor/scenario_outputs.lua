-- Takes parameters out of the `$outputs` of scenarios, and leaves the rest of their text as it is.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local json = require "boceto.host.json"
local scenario_files = require "boceto.store.scenario_files"
local scenario_index = require "boceto.store.scenario_index"
local transaction = require "boceto.store.transaction"

local M = {}

---A line of JSON without a member of an object, and without the objects that this leaves empty.
---@param text string
---@param keys string[] that lead to it
---@return string
local function without(text, keys)
  local tokens = json.tokens(text) or { kinds = {} }
  local kinds, ends, depth, matched, first = tokens.kinds, tokens.ends, 0, 0, nil
  for i, kind in ipairs(kinds) do
    if kind == "key" and not first and depth <= matched + 1 then
      matched = core.normalise(tokens.values[i]) == keys[depth] and depth or depth - 1
      first = matched == #keys and i or nil
    elseif kind ~= "key" then
      depth = depth + ((kind == "object" or kind == "list") and 1 or kind == "end" and -1 or 0)
    end
    if first and i > first and depth == #keys then
      local is_first, is_last = kinds[first - 1] == "object", kinds[i + 1] == "end"
      if is_first and is_last and keys[2] then
        return without(text, { table.unpack(keys, 1, #keys - 1) })
      elseif is_first and not is_last then
        return text:sub(1, text:find('"', ends[first - 1] + 1) - 1) .. text:match('".*', ends[i] + 1)
      end
      return text:sub(1, ends[first - 1]) .. text:sub(ends[i] + 1)
    end
  end
  return text
end

---@param repo boceto.Repository
---@param action string
---@param names string[] of its parameters
function M.drop(repo, action, names)
  local paths = {}
  scenario_index.mentions(repo, { [action] = true }, function(kind, _, path)
    paths[#paths + 1] = kind == "action" and path or nil
  end)
  for _, path in ipairs(paths) do
    local held = scenario_files.read(repo, path)
    local text = held.text:gsub("{[^\r\n]*", function(line)
      for _, name in ipairs(names) do
        line = without(line, { "$outputs", action, name })
      end
      return line
    end)
    if text ~= held.text then
      failure.check(transaction.stage(repo, { file = held.file, bytes = held.bytes }, text))
    end
  end
end

return M
