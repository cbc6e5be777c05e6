-- Takes parameters out of the `$outputs` and the `calls` of scenarios, and leaves the rest of their text as it is.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local json = require "boceto.host.json"
local scenario_files = require "boceto.store.scenario_files"
local scenario_index = require "boceto.store.scenario_index"
local transaction = require "boceto.store.transaction"

local M = {}

---A line of JSON without a member of an object, wherever the keys lead to one through objects and lists.
---@param text string
---@param keys string[]
---@param prunes boolean the objects that this leaves empty go too
---@return string
local function without(text, keys, prunes)
  local tokens = json.tokens(text) or { kinds = {} }
  local kinds, ends, open, first, depth = tokens.kinds, tokens.ends, {}, nil, nil
  local wanted = "\0" .. table.concat(keys, "\0")
  for i, kind in ipairs(kinds) do
    if kind == "key" then
      open[#open] = "\0" .. core.normalise(tokens.values[i])
      if not first and table.concat(open) == wanted then
        first, depth = i, #open
      end
    elseif kind == "object" or kind == "list" then
      open[#open + 1] = ""
    elseif kind == "end" then
      open[#open] = nil
    end
    if first and i > first and #open == depth then
      local is_first, is_last = kinds[first - 1] == "object", kinds[i + 1] == "end"
      if is_first and is_last and prunes and keys[2] then
        return without(text, { table.unpack(keys, 1, #keys - 1) }, prunes)
      elseif is_first and not is_last then
        text = text:sub(1, text:find('"', ends[first - 1] + 1) - 1) .. text:match('".*', ends[i] + 1)
      else
        text = text:sub(1, ends[first - 1]) .. text:sub(ends[i] + 1)
      end
      return without(text, keys, prunes)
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
        if scenario_files.may_spell(line, name) then
          line = without(line, { "$outputs", action, name }, true)
          for call in line:gmatch '"([0-9]+)"%s*:' do
            line = without(line, { "$after", call, "$outputs", action, name }, true)
          end
          for _, place in ipairs(scenario_files.EXPECTING) do
            line = without(line, { place:sub(2), "calls", action, name }, false)
          end
        end
      end
      return line
    end)
    if text ~= held.text then
      failure.check(transaction.stage(repo, { file = held.file, bytes = held.bytes }, text))
    end
  end
end

return M
