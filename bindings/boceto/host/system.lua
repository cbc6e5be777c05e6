-- Clocks and other programs, through libuv.
local core = require "boceto.core"
local uv = require "luv"

local M = {}

M.MAX_OUTPUT = 256 << 20

local POLL = 20 -- milliseconds between looks at the limits

---Waits.
---@param milliseconds integer
function M.sleep(milliseconds)
  uv.sleep(milliseconds)
end

---Reads a clock that runs while the process waits, and never goes back.
---@return number seconds
function M.now()
  return uv.hrtime() / 1e9
end

---@return integer count of the processors that this process may use
function M.cores()
  return uv.available_parallelism()
end

---Whether standard error is a terminal, or with 1 standard output.
---@param descriptor? integer
---@return boolean
function M.has_terminal(descriptor)
  return uv.guess_handle(descriptor or 2) == "tty"
end

---A command as a person would type it.
---@param command string[]
---@return string
function M.command_line(command)
  local words = {}
  for i, word in ipairs(command) do
    words[i] = word:find "^[%w_./:=@,+-]+$" and word or "'" .. word:gsub("'", [['\'']]) .. "'"
  end
  return table.concat(words, " ")
end

---@class boceto.Execution
---@field how "exit"|"signal"|"time"|"output"|"interrupted" it ended
---@field number integer its status, or the signal
---@field output string
---@field errors string

---Runs a program with no shell, and ends all that it started.
---@param command string[]
---@param folder string where it runs
---@param input string the path of its standard input
---@param seconds number
---@return boceto.Execution
function M.execute(command, folder, input, seconds)
  local source, pipes = assert(uv.fs_open(input, "r", 0)), { assert(uv.new_pipe()), assert(uv.new_pipe()) }
  local result, open, size, printed = {}, 0, 0, { {}, {} }
  local child, group = uv.spawn(command[1], {
    args = { table.unpack(command, 2) },
    cwd = folder,
    stdio = { source, pipes[1], pipes[2] },
    detached = true, -- it leads a group, so that whatever it starts can be ended with it
  } --[[@as any]], function(status, signal)
    result.how, result.number =
      result.how or signal == 0 and "exit" or "signal", signal == 0 and status or signal
  end)
  uv.fs_close(source)
  for i, pipe in ipairs(child and pipes or {}) do
    open = open + 1
    pipe:read_start(function(_, text)
      table.insert(printed[i], text or "")
      open, size = open - (text and 0 or 1), size + #(text or "")
    end)
  end
  local deadline, alarm = M.now() + seconds, assert(uv.new_timer())
  alarm:start(POLL, POLL, function() end)
  while child and (open > 0 or not result.number) do
    uv.run "once"
    local limit = size > M.MAX_OUTPUT and "output"
      or core.interrupted() and "interrupted"
      or M.now() > deadline and "time"
    result.how = result.how or limit or nil
    if result.how then
      uv.kill(-group, "sigkill")
    end
    if limit and result.number then -- what has left the group may keep the pipes open
      break
    end
  end
  for _, handle in ipairs { alarm, pipes[1], pipes[2], child } do
    handle:close()
  end
  uv.run "nowait"
  result.how, result.number = result.how or "exit", result.number or 127 -- as a shell says that it did not start
  result.output, result.errors = table.concat(printed[1]), table.concat(printed[2])
  return result
end

return M
