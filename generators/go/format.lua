-- Lays out Go as gofmt does, where a template cannot: imports and columns.
local M = {}

---Stands between the cells of a line, which are aligned with those of the lines next to it.
M.TAB = "\v"

---@param name string
---@return string
function M.exported(name)
  return (name:gsub("^%l", string.upper))
end

---The line with its strings and its comment blanked out.
---@param line string
---@return string
local function masked(line)
  local function blank(text)
    return ("_"):rep(#text)
  end
  return (line:gsub("\\.", "__"):gsub('%b""', blank):gsub("//.*", blank))
end

---Go refuses an import that is not used, so only those that the code mentions are there.
---@param text string
---@return string
function M.imports(text)
  local code, lines = text:gsub("[^\n]+", masked), {}
  for _, name in ipairs(code:find "%f[%w_]import%f[^%w_]" and {} or { "fmt", "math" }) do
    lines[#lines + 1] = code:find("%f[%w_.]" .. name .. "%.%u") and ('"%s"\n'):format(name) or nil
  end
  return lines[2] and ("\nimport (\n\t%s)\n"):format(table.concat(lines, "\t"))
    or lines[1] and "\nimport " .. lines[1]
    or ""
end

---Aligns the second cells of each run of lines that have two.
---@param text string
---@return string
function M.aligned(text)
  local marked = text:gsub("(\v[^\n]*)\n", "%1\r") -- a run is now one line
  return (
    marked:gsub("[^\n]+", function(run)
      local width = 0
      for cell in run:gmatch "([^\r\v]*)\v" do
        width = math.max(width, #cell)
      end
      return width > 0
        and run
          :gsub("([^\r\v]*)\v", function(cell)
            return cell .. (" "):rep(width - #cell + 1)
          end)
          :gsub("\r", "\n")
    end)
  )
end

return M
