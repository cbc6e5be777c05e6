---Drives a program through a real pseudo-terminal, which `script` of util-linux provides.
---
---    local term <close> = require("spec.support.terminal").boceto { "repl" }
---    term:expect "> "
---    term:send "1 + 1\r"
---    term:expect "2\n> "
---    assert.equal(0, term:finish())
local system = require "boceto.host.system"
local support = require "spec.support"

local M = { UP = "\27[A", DOWN = "\27[B", LEFT = "\27[D", CTRL_C = "\3", CTRL_D = "\4" }

local PATIENCE, POLL = 15000, 5 -- milliseconds

local Terminal = {}
Terminal.__index = Terminal

---All that the program has written, escape sequences included.
function Terminal:raw()
  return support.read(self.folder .. "/screen")
end

---All that it has written, without escape sequences and carriage returns.
function Terminal:text()
  return (self:raw():gsub("\27%[[%d;?]*[%a@]?", ""):gsub("[\r\a]", ""))
end

---The exit status, once there is one.
function Terminal:status()
  return tonumber(support.read(self.folder .. "/status"))
end

---Types keys. Enter is "\r".
function Terminal:send(keys)
  assert(self.keyboard:write(keys))
  assert(self.keyboard:flush())
end

---Waits for text to appear after what was last expected, and returns all up to its end.
function Terminal:expect(text)
  for _ = 1, PATIENCE // POLL do
    local ended, screen = self:status(), self:text()
    local _, last = screen:find(text, self.seen + 1, true)
    if last then
      local passed = screen:sub(self.seen + 1, last)
      self.seen = last
      return passed
    elseif ended then
      break
    end
    system.sleep(POLL)
  end
  error(("%q did not appear in:\n%s"):format(text, self:text():sub(self.seen + 1)), 2)
end

---Types Ctrl-D, or the keys given, and waits for the exit status.
function Terminal:finish(keys)
  self:send(keys or M.CTRL_D)
  for _ = 1, PATIENCE // POLL do
    if self:status() then
      return self:status()
    end
    system.sleep(POLL)
  end
  error("the program did not end:\n" .. self:text(), 2)
end

function Terminal:__close()
  if not self:status() then
    support.run { "sh", "-c", 'kill -KILL "$(cat "$0")"', self.folder .. "/pid" }
  end
  self.keyboard:close()
end

---Starts a program on a terminal of 100 columns. Its history goes to a new folder, unless `env` sets
---XDG_STATE_HOME.
---@param argv string[]
---@param opts? { cwd?: string, env?: table<string, string> }
function M.start(argv, opts)
  opts = opts or {}
  local folder = support.temp_folder { screen = "", status = "" }
  local words = { "env", "-C", opts.cwd or support.root, "TERM=xterm", "NO_COLOR=", "EDITRC=/dev/null" }
  words[#words + 1] = "XDG_STATE_HOME=" .. folder
  for name, value in pairs(opts.env or {}) do
    words[#words + 1] = name .. "=" .. value
  end
  table.move(argv, 1, #argv, #words + 1, words)
  for i, word in ipairs(words) do
    words[i] = support.quote(word)
  end
  local inner = "echo $$ >pid; stty sane cols 100 rows 40; exec " .. table.concat(words, " ")
  -- `cat` takes the keys that are typed after the end, which would otherwise raise SIGPIPE here.
  local outer = "cd %s; SHELL=/bin/sh script -qefc %s /dev/null >screen 2>&1; echo $? >status; cat >/dev/null"
  local keyboard = assert(io.popen(outer:format(support.quote(folder), support.quote(inner)), "w"))
  return setmetatable({ folder = folder, keyboard = keyboard, seen = 0 }, Terminal)
end

---Starts the `boceto` command.
function M.boceto(arguments, opts)
  return M.start({ support.program, table.unpack(arguments) }, opts)
end

return M
