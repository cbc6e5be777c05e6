-- Usage: lua5.4 type_findings.lua REPORT FILE...
-- For scripts/dev/lint: prints what lua-language-server's JSON report holds on the files, and fails if anything.
local json = require "dkjson"
local lfs = require "lfs"

local function unescape(uri)
  return (uri:gsub("%%(%x%x)", function(hex)
    return string.char(tonumber(hex, 16))
  end))
end

local report <close> = assert(io.open(arg[1]))
local findings = {}
for uri, found in pairs(json.decode(report:read "a")) do
  findings[unescape(uri):sub(#("file://" .. lfs.currentdir() .. "/") + 1):gsub("^%./", "")] = found
end

local clean = true
for _, file in ipairs { table.unpack(arg, 2) } do
  for _, finding in ipairs(findings[file] or {}) do
    print(("%s:%d: %s [%s]"):format(file, finding.range.start.line + 1, finding.message, finding.code))
    clean = false
  end
end
os.exit(clean)
