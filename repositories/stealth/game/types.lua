---@meta agents
-- For editors: what the game uses of agents/, which `boceto generate love` writes.

---@class stealth.Agents
---@field new fun(name: string, game: table, options?: { label?: string, team?: table }): table
---@field remove fun(agent: table)
---@field update fun(dt: number): boolean false while Boceto has paused the game
local agents = {}

return agents
