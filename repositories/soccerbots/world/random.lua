-- The generator of java.util.Random, from which the simulator draws.
local MULTIPLIER, MASK = 0x5DEECE66D, (1 << 48) - 1

---@param seed integer
---@return soccer.Random
return function(seed)
  local state = (seed ~ MULTIPLIER) & MASK
  local function bits(count)
    state = (state * MULTIPLIER + 11) & MASK
    return state >> (48 - count)
  end

  ---@class soccer.Random
  local random = {}
  function random.boolean()
    return bits(1) == 1
  end
  function random.float()
    return bits(24) / 2 ^ 24
  end
  function random.double()
    local high = bits(26) << 27
    return (high + bits(27)) / 2 ^ 53
  end
  return random
end
