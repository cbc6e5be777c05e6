-- Names the locals of one function. None hides another, and a name is given again only in a block
-- that opens after the last holder's has closed, which suits every language's rule of scope.
local identifiers = require "kit.identifiers"

---@class kit.Locals
---@field package style fun(name: string): string
---@field package is_taken fun(identifier: string): boolean? by something outside the function
---@field package names table<kit.Expr, string>
---@field package holders table<string, { block: integer, depth: integer, type: string? }>
---@field package blocks integer[] those that are open, numbered in the order of opening
---@field package opened integer
---@field firsts kit.Expr[] the first holder of each name, in order
local Locals = {}
Locals.__index = Locals

---@param style fun(name: string): string
---@param is_taken fun(identifier: string): boolean?
---@param ignores_case? boolean
---@return kit.Locals
function Locals.new(style, is_taken, ignores_case)
  local self = { style = style, is_taken = is_taken, names = {}, opened = 0 }
  self.holders, self.blocks, self.firsts = identifiers.map(ignores_case), { 0 }, {}
  return setmetatable(self, Locals)
end

function Locals:open()
  self.opened = self.opened + 1
  self.blocks[#self.blocks + 1] = self.opened
end

function Locals:close()
  self.blocks[#self.blocks] = nil
end

---@param variable kit.Expr
---@param given? string the name that it must have
---@return string
function Locals:declare(variable, given)
  local block, kind = self.blocks[#self.blocks], variable.sort or variable.type
  local function is_free(name)
    local holder = self.holders[name]
    if holder then
      return self.blocks[holder.depth] ~= holder.block and holder.block < block and holder.type == kind
    end
    return not self.is_taken(name)
  end
  local name, number = given or self.style(variable.name), 1
  if not (given or is_free(name)) then
    local holder = self.holders[name]
    local is_inner = holder and self.blocks[holder.depth] == holder.block and holder.block < block
    name = self.style((is_inner and "inner " or "this ") .. variable.name)
  end
  while not (given or is_free(name)) do
    number = number + 1
    name = self.style(variable.name .. " " .. number)
  end
  self.firsts[#self.firsts + 1] = not self.holders[name] and variable or nil
  self.names[variable], self.holders[name] = name, { block = block, depth = #self.blocks, type = kind }
  return name
end

---@param variable kit.Expr
---@return string? unless it has not been declared
function Locals:name(variable)
  return self.names[variable]
end

return Locals
