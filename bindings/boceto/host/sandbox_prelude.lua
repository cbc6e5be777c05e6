-- The first code to run inside a sandbox; the host never runs it. It takes away what could reach
-- the machine, and returns the functions that load scripts.

local find, read, say, lent = ... -- from boceto.host.sandbox
local load, setmetatable, rawget, type, error = load, setmetatable, rawget, type, error

for _, name in ipairs { "collectgarbage", "dofile", "loadfile", "warn" } do
  _G[name] = nil
end
rawset(string, "dump", nil)
math.randomseed(0)

local safe = {}

function safe.load(chunk, name, _, ...)
  return load(chunk, name, "t", ...)
end

-- A finaliser could run at any time, outside the budgets.
function safe.setmetatable(value, metatable)
  if type(value) ~= "table" then
    error("bad argument #1 to 'setmetatable' (table expected)", 2)
  elseif type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
    error("__gc is not available in the sandbox (use __close)", 2)
  end
  return setmetatable(value, metatable)
end

-- Before 5.4.5, Lua does not count these towards its limit on C calls, and a chain of them crashes it.
local MAX_CLOSING = 8
local close, closing = coroutine.close, 0
local CLOSED = setmetatable({}, {
  __close = function()
    closing = closing - 1
  end,
})

rawset(coroutine, "close", function(thread)
  if closing == MAX_CLOSING then
    error("too many coroutines are closing one another (close them in a loop)", 2)
  end
  closing = closing + 1
  local _ <close> = CLOSED
  return close(thread)
end)

function safe.print(...)
  local words = table.pack(...)
  for i = 1, words.n do
    words[i] = tostring(words[i])
  end
  say(table.concat(words, "\t"))
end

for name, replacement in pairs(safe) do
  _G[name] = replacement
end

-- Boceto's own modules find these without going through a metatable.
local MUCH_USED = { "assert", "ipairs", "math", "pairs", "string", "table", "tostring", "type", "utf8" }

local LOADING = {}
local modules = {}
local require_from

---Each chunk has its own globals, and a `require` that knows which file asks.
local function compile(source, chunk, path)
  local is_script = chunk:find "^@"
  local globals = { require = require_from(path, is_script and 2 or 0) }
  for _, name in ipairs(is_script and {} or MUCH_USED) do
    globals[name] = _G[name]
  end
  local run, message = load(source, chunk, "t", setmetatable(globals, { __index = _G }))
  return run or error({ message = message, file = path })
end

local function run_module(name, path)
  local source, chunk = read(path)
  if not source then
    error({ message = chunk })
  end
  modules[path] = LOADING
  local _ <close> = setmetatable({}, {
    __close = function()
      modules[path] = modules[path] ~= LOADING and modules[path] or nil
    end,
  })
  modules[path] = compile(source, chunk, path)(name) or true
end

---@param from? string the file that asks
---@param blame integer the level of its errors: 0 in Boceto's own code, whose lines mean nothing to a user
function require_from(from, blame)
  return function(name)
    if lent[name] then
      return lent[name]
    end
    local path, message = find(name, from)
    if not path then
      error(message, blame)
    elseif modules[path] == LOADING then
      error(("'%s' is needed while it loads (break the cycle of requires)"):format(name), blame)
    elseif not modules[path] then
      run_module(name, path)
    end
    return modules[path]
  end
end

return require_from(nil, 0), compile
