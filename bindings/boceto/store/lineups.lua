-- Line-ups: the files teams/NAME.txt, with one behaviour a line.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local repository = require "boceto.store.repository"
local tables = require "boceto.host.tables"
local text_files = require "boceto.host.text_files"

local M = {}

local FOLDER = "teams"
local MAX_BYTES = 1 << 16

---A name as it was typed, without what cannot be seen around it.
---@param text string
---@return string
function M.tidy(text)
  text = text:gsub("\u{A0}", " "):gsub("\u{200B}", ""):gsub("\u{FEFF}", ""):match "^%s*(.*%S)" or ""
  return core.normalise(text) or text
end

---@param root string a repository's folder
---@return table<string, string> files relative to the repository, by the name of the line-up
function M.list(root)
  local found = {}
  for _, entry in ipairs(files.list(files.join(root, FOLDER)) or {}) do
    local name = entry:match "^(.+)%.[Tt][Xx][Tt]$"
    if name then
      found[core.normalise(name) or name] = files.join(FOLDER, entry)
    end
  end
  return found
end

---The name on a line, which is empty if there is none, and the comment behind it.
---@param line string
---@param known string[] the behaviours, whose names may hold a #
---@return string name, string comment
function M.split(line, known)
  local whole = M.tidy(line)
  local at = not tables.position(known, whole) and (" " .. whole):find "%f[%s]%s+#"
  if not at then
    return whole, ""
  end
  return whole:sub(1, math.max(at - 2, 0)), (" " .. whole):sub(at)
end

---The players that a line-up's bytes name, whether or not they are known.
---@param bytes string
---@param path string
---@param known string[] the behaviours
---@return { name: string, line: integer }[]? players, string? message, string? code, boceto.Fault? fault
local function parse(bytes, path, known)
  local text, message, code, fault = text_files.text(bytes, path)
  if not text then
    return nil, message, code, fault
  elseif #text > MAX_BYTES then
    message = ("is longer than %d bytes (write one behaviour a line)"):format(MAX_BYTES)
    return failure.of { file = path, code = "limit", message = message }
  end
  local players, number = {}, 0
  for line in text:gmatch "[^\n]*" do
    local name = M.split(line, known)
    number = number + 1
    players[#players + 1] = name ~= "" and { name = name, line = number } or nil
  end
  return players
end

---The behaviours of a line-up, in the order of its players.
---@param path string
---@param known string[] the behaviours
---@param bytes? string the file's, as reading it gave them
---@param message? string
---@param code? string
---@return string[]? names, string? message, string? code
---@return { missing?: string }|boceto.Fault? fault if it is in the bytes; `missing` is one that is not known
function M.read(path, known, bytes, message, code)
  local players, fault
  if bytes then
    players, message, code, fault = parse(bytes, path, known)
  end
  if not players then
    return nil, message, code, fault
  elseif not players[1] then
    return failure.of { file = path, code = "invalid", message = "names no behaviour (write one a line)" }
  end
  local names = {}
  for i, player in ipairs(players) do
    names[i] = player.name
    if not tables.position(known, player.name) then
      local hint = failure.hint(player.name, known, "write one a line, and begin a comment with #")
      message = ("no behaviour '%s'%s"):format(player.name, hint)
      return failure.of {
        file = path,
        line = player.line,
        code = "unknown",
        message = message,
        missing = player.name,
      }
    end
  end
  return names
end

---Hears of every player of every line-up, as the open transaction has left them.
---@param repo boceto.Repository
---@param visit fun(name: string, path: string, line: integer, stored: boceto.Stored)
---@param report? fun(problem: boceto.Problem) hears of each that cannot be read, which is otherwise refused
function M.mentions(repo, visit, report)
  local listed = M.list(repo.path)
  local known = next(listed) and repo:names() or {}
  for _, lineup in ipairs(tables.keys(listed)) do
    local file, path, players = listed[lineup], files.join(repo.path, listed[lineup]), nil
    local bytes, message, code = repository.bytes(repo, file)
    if bytes then
      players, message, code = parse(bytes, path, known)
    end
    if report and message then
      report { file = path, message = message, code = code }
    else
      for _, player in ipairs(failure.check(players, message, code)) do
        visit(player.name, path, player.line, { file = file, bytes = bytes })
      end
    end
  end
end

return M
