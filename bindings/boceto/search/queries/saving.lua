-- Writes rows to a file, without losing one that holds anything else.
local changes = require "boceto.host.changes"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local formats = require "boceto.search.queries.formats"
local json = require "boceto.host.json"
local lfs = require "lfs"
local tables = require "boceto.host.tables"

local M = {}

local MARK = "\u{FEFF}" -- without it, Excel takes UTF-8 for the system's own encoding
local MAX_BYTES = 1 << 30

---What is the same in every saved table of some columns.
---@type table<string, fun(text: string): any>
local HEADINGS = {
  csv = function(text)
    return text:match("^[^\r\n]*", text:sub(1, #MARK) == MARK and #MARK + 1 or 1)
  end,
  json = function(text)
    local first = json.decode(text:match "^%[\r?\n({[^\n]*})" or "")
    return type(first) == "table" and tables.keys(first)
  end,
}

---@param path string
---@return string?
local function format_of(path)
  local ending = path:lower():match "^[^\0]*%.([a-z]+)$"
  return HEADINGS[ending] and ending
end

---Whether only an earlier table of the same columns would be lost.
---@param old string
---@param grid boceto.Grid
---@param format string
---@return boolean
local function is_earlier(old, grid, format)
  local sample = formats[format] { rows = { {} }, names = grid.names, getters = grid.getters }
  return old == "" or old == "[]\n" or tables.equal(HEADINGS[format](old), HEADINGS[format](sample))
end

---It gives up through `failure.stop`.
---@param grid boceto.Grid
---@param path string
---@param replace? boolean
---@return true
function M.save(grid, path, replace)
  local format =
    failure.check(format_of(path), path .. ": is not the name of a table (end it with .csv or .json)")
  local target = changes.destination(path)
  if format_of(target) ~= format or lfs.symlinkattributes(target, "mode") == "link" then
    failure.stopf("exists", "%s: is a link to no %s file (choose another name)", path, format:upper())
  elseif target:find "/%.boceto[^/]*/" then
    failure.stop(path .. ": is in a folder of Boceto's own (choose another)")
  end
  local old = files.mode(target) and failure.check(files.read_regular(target, MAX_BYTES))
  if old and not (replace or is_earlier(old, grid, format)) then
    local text =
      "%s: is there already, and is no table of these columns (choose another name, or pass `replace`)"
    failure.stopf("exists", text, path)
  end
  local text, folder, name = formats[format](grid), files.split(target)
  local set = changes.new(folder)
  set:write(name, format == "csv" and text:find "[\128-\255]" and MARK .. text or text, old or false)
  failure.check(set:commit())
  return true
end

return M
