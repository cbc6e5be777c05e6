---Values to pass where they do not belong.
local M = {}

---By name. No text here is an absolute path, or becomes one when a file's name is added.
function M.plain()
  local cycle = {}
  cycle[1], cycle.root, cycle.states = cycle, cycle, cycle
  return {
    ["true"] = true,
    ["-1"] = -1,
    ["0"] = 0,
    ["1"] = 1,
    maxinteger = math.maxinteger,
    fraction = 0.5,
    nan = 0 / 0,
    word = "no-such-thing",
    binary = "x\0\255",
    empty = {},
    words = { "no-such-thing" },
    mixed = { 1, false, {}, x = print, [{}] = 1 },
    cycle = cycle,
    ["function"] = function() end,
    coroutine = coroutine.create(print),
  }
end

return M
