-- The lines typed at a prompt, kept between runs. Each is added to the file at once, so that
-- neither a crash nor a second terminal loses any. The first prompt waits for this module, so it does without
-- `boceto.tools.files`, which loads all that writing a repository takes.
local cli = require "cli"
local lfs = require "lfs"

local M = {}

local KEPT = 1000

---@class cli.History
---@field lines string[] the oldest first
---@field path? string
local History = {}
History.__index = History

---@return string?
local function state_folder()
  local state, home = os.getenv "XDG_STATE_HOME", os.getenv "HOME"
  return state and state:find "^/" and state or home and home .. "/.local/state"
end

---@param mode "a"|"w"
---@param text string
function History:write(mode, text)
  if not self.path then
    return
  end
  for slash in self.path:gmatch ".()/" do
    lfs.mkdir(self.path:sub(1, slash - 1))
  end
  local file <close>, message = io.open(self.path, mode)
  if file then
    file:write(text, "\n")
  else
    cli.warn(("boceto: the history is not saved: %s"):format(message))
    self.path = nil
  end
end

---Adds a line, unless it is blank or repeats the last.
---@param line string
function History:add(line)
  if line:find "%S" and line ~= self.lines[#self.lines] then
    self.lines[#self.lines + 1] = line
    self:write("a", line)
  end
end

---@param name? string without one, nothing is read or saved
---@return cli.History
function M.open(name)
  local folder = name and state_folder()
  local path = folder and ("%s/boceto/%s.history"):format(folder, name)
  local file <close> = path and io.open(path, "rb")
  local all = {}
  for line in (file and file:read "a" or ""):gmatch "[^\r\n]+" do
    all[#all + 1] = utf8.len(line) and line or nil
  end
  local lines = table.move(all, math.max(1, #all - KEPT + 1), #all, 1, {})
  local history = setmetatable({ lines = lines, path = path }, History)
  if #all > 2 * KEPT then
    history:write("w", table.concat(lines, "\n"))
  end
  return history
end

return M
