---What bindings/meta/ declares of the C functions' parameters, as an oracle for wrong calls.
local support = require "spec.support"

local M = {}

---@return table<string, string[]> types of the parameters, by a name such as "core.load" or "Plan:compile"
function M.signatures()
  local found = {}
  for _, file in ipairs(support.list(support.root .. "/bindings/meta")) do
    local types = {}
    for line in support.read(support.root .. "/bindings/meta/" .. file):gmatch "[^\n]+" do
      local optional, written = line:match "^%-%-%-@param [%w_]+(%??) (%S+)"
      types[#types + 1] = written and (optional == "?" and "nil|" or "") .. written
      local name = line:match "^function ([%w_.:]+)"
      if name then
        found[name], types = types, {}
      end
    end
  end
  return found
end

local function is_text(value)
  return type(value) == "string" or type(value) == "number" -- as everywhere in Lua
end

local function is(kind)
  return function(value)
    return type(value) == kind
  end
end

-- The first pattern that a type matches decides.
local TESTS = {
  { "^nil$", is "nil" },
  { "%[%]$", is "table" },
  { "^table", is "table" },
  { "^string$", is_text },
  { '^"', is "string" },
  { "^number$", is "number" },
  { "^integer$", math.tointeger },
  { "^fun", is "function" },
  { "^file%*$", io.type },
  { "^userdata$", is "userdata" },
  { "^boceto%.Value$", type }, -- the variable decides, and the runtime's specs try that
}

---Whether a value is of a type. A class or an alias takes a table, an object or a word, and anything else all.
---@param value any
---@param written string such as "string|nil"
---@return boolean
function M.fits(value, written)
  for choice in written:gsub("<[^>]*$", ""):gmatch "[^|]+" do
    local fits = not choice:find "^boceto%." or is "table"(value) or is "userdata"(value) or is_text(value)
    for _, test in ipairs(TESTS) do
      if choice:find(test[1]) then
        fits = test[2](value)
        break
      end
    end
    if fits then
      return true
    end
  end
  return false
end

return M
