-- What patterns see of an expression: its terms without their brackets, and a chain of `and` or of `or` as one.
local core = require "boceto.core"
local expressions = require "boceto.behaviour.expressions"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.WrittenTerm
---@field members? boceto.WrittenTerm[]
---@field key? string
---@field root? boceto.WrittenTerm of a group, the chain that it is part of

---The operators whose operands may be grouped in any way. A sum is not one, since its rounding would change.
M.CHAINS = { ["and"] = true, ["or"] = true }

---The operators whose operands may come in any order.
M.UNORDERED =
  tables.copy(M.CHAINS, { ["=="] = true, ["~="] = true, ["+"] = true, ["*"] = true, min = true, max = true })

---@param term boceto.WrittenTerm
---@return boceto.WrittenTerm
function M.bare(term)
  while term.op == "brackets" do
    term = term[1]
  end
  return term
end

---@param term boceto.WrittenTerm
---@param members boceto.WrittenTerm[]
---@return boceto.WrittenTerm[] members
local function gather(term, members)
  for i = 1, #term do
    local operand = M.bare(term[i])
    if operand.op == term.op and M.CHAINS[term.op] then
      gather(operand, members)
    else
      members[#members + 1] = operand
    end
  end
  return members
end

---The operands of a term, or all those of a chain, each without its brackets.
---@param term boceto.WrittenTerm
---@return boceto.WrittenTerm[]
function M.members(term)
  term.members = term.members or gather(term, {})
  return term.members
end

---Some members of a chain as one term, though they need not stand together.
---@param chain boceto.WrittenTerm
---@param members boceto.WrittenTerm[] one or more, in the order written
---@return boceto.WrittenTerm
function M.group(chain, members)
  if #members == 1 or #members == #M.members(chain) then
    return members[2] and chain or members[1]
  end
  local first, last = members[1].first, members[#members].last
  return { op = chain.op, root = chain.root or chain, members = members, first = first, last = last }
end

---Text that two terms share if they differ only in spelling, or in an order that does not count.
---@param term boceto.WrittenTerm
---@return string
function M.key(term)
  if term.name then
    term.key = term.key or ("%s %q"):format(term.op, term.name)
  elseif term.op == "constant" then
    term.key = term.key
      or term.type == "number" and core.number(term.value --[[@as number]])
      or tostring(term.value)
  elseif not term.key then
    local op, keys = term.op, tables.map(M.members(term), M.key)
    if op == ">" or op == ">=" then
      op, keys = expressions.MIRRORS[op], { keys[2], keys[1] }
    end
    term.key = ("%s(%s)"):format(op, table.concat(M.UNORDERED[op] and core.sorted(keys) or keys, ","))
  end
  return term.key
end

---The terms that have one `op`, in the order written.
---@param term boceto.WrittenTerm
---@param op string
---@param found? boceto.WrittenTerm[]
---@return boceto.WrittenTerm[] found
function M.all(term, op, found)
  found = found or {}
  found[#found + 1] = term.op == op and term or nil
  for _, operand in ipairs(term.members or term) do
    M.all(operand, op, found)
  end
  return found
end

---The value of each argument of a call, by its parameter.
---@param call boceto.WrittenTerm
---@return table<string, boceto.WrittenTerm>
function M.arguments(call)
  local values = {}
  for i = 2, #call do
    values[call[i][1].name] = call[i][2]
  end
  return values
end

return M
