-- The corrections that earlier mappings were given. Each is a line of the repository's thesaurus, such as
-- `sensor:seesEnemy = hero_visible`. Call these within `failure.catch`.
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local repository = require "boceto.store.repository"
local text_files = require "boceto.host.text_files"
local thesauri = require "boceto.search.meaning.thesaurus"
local transaction = require "boceto.store.transaction"

local M = {}

---@param line string
---@return string? key as `map` has it
---@return string? name
local function parse(line)
  return line:match "^%s*([%a-]+:.-)%s*=%s*(.-)%s*$"
end

---@param repo boceto.Repository
---@return string? text, string? fault, string? code
local function read(repo)
  return text_files.text(repository.bytes(repo, thesauri.FILE) or "", files.join(repo.path, thesauri.FILE))
end

---@param repo boceto.Repository
---@return table<string, string> names of this game, by "kind:theirs"
function M.of(repo)
  local names = {}
  for line in failure.check(read(repo)):gmatch "[^\n]+" do
    local key, name = parse(line)
    if key then
      names[key] = name
    end
  end
  return names
end

---Stages the pairs that `map` chose, in the place of what was remembered of the same names.
---@param repo boceto.Repository
---@param mapping boceto.Counterpart[]
function M.stage(repo, mapping)
  local known, changed, added, lines = M.of(repo), {}, {}, {}
  for _, pairing in ipairs(mapping) do
    local is_kept = pairing.given and pairing.kind ~= "behaviour" and not pairing.from:find "="
    if is_kept and pairing.to ~= (known[pairing.key] or pairing.from) then
      changed[pairing.key] = true
      added[#added + 1] = pairing.to ~= pairing.from and ("%s = %s\n"):format(pairing.key, pairing.to) or nil
    end
  end
  if next(changed) then
    local bytes = repository.bytes(repo, thesauri.FILE)
    for line in failure.check(read(repo)):gmatch "[^\n]*\n?" do
      lines[#lines + 1] = line ~= "" and not changed[parse(line) or false] and line:gsub("[^\n]$", "%0\n")
        or nil
    end
    local text = table.concat(lines) .. table.concat(added)
    failure.check(transaction.stage(repo, { file = thesauri.FILE, bytes = bytes }, text))
  end
end

return M
