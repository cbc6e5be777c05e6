-- The REPL's `help`. Alone it prints how to use it.
local cli = require "cli"

local USAGE = [[
help(boceto), help(repo)   what a module or an object can do
help(repo.search)          a function, with its parameters and results
help "Hit", help "tick"    a type, or every function of that name
_                          the last result
Tab completes names, also those of behaviours and sensors inside strings.
Up and Ctrl-R recall lines. Ctrl-C stops a line, and Ctrl-D leaves.]]

local help, manual = {}, nil

---@return boceto.Manual
function help.manual()
  manual = manual or require("cli.manual").read()
  return manual
end

---The names that `help` knows.
---@return string[]
function help.topics()
  local names = {}
  for _, name in ipairs(help.manual():public()) do
    names[#names + 1] = name:match "^boceto%.(.*)" or name
    for key, member in pairs(help.manual():members(name)) do
      names[#names + 1] = member.kind == "function" and key or nil
    end
  end
  table.sort(names)
  return names
end

---@param subject any
---@return nil, string? message
local function show(_, subject)
  if subject == nil or subject == help then
    cli.print(USAGE)
    return
  end
  local is_name = type(subject) == "string"
  local topics = is_name and help.manual():named(subject) or { help.manual():about(subject, _G) }
  if not topics[1] then
    local advice = "help(boceto) and help(repo) list the API"
    local hint =
      require("boceto.tools.failure").hint(is_name and subject or "", is_name and help.topics() or {}, advice)
    return nil,
      ("no help on %s%s"):format(is_name and "'" .. subject .. "'" or "this " .. type(subject), hint)
  end
  for i, topic in ipairs(topics) do
    cli.print((i > 1 and "\n" or "") .. cli.harmless(require("cli.manual.pages").text(help.manual(), topic)))
  end
end

return setmetatable(help, {
  __call = show,
  __tostring = function()
    return USAGE
  end,
})
