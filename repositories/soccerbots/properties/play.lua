-- Measures the game model's properties from matches: see `boceto profile`. Lengths are in metres.
local GOAL, WIDTH = 1.37, 1.525 -- how far the goals are from the centre, and the field's width
local CELL, NEAR, LANE = 0.25, 0.3, 0.15

---The places of the player and of the ball, frame by frame, with its own goal to the west.
---@param match table
---@return fun(): number?, number, number, number
local function places(match)
  local sign, i = match.side == "west" and 1 or -1, 0
  return function()
    i = i + 1
    local frame = match.frames[i]
    if not frame then
      return nil, 0, 0, 0
    end
    local me, ball = frame.agents[match.player], frame.ball
    return me.x * sign, me.y * sign, ball.x * sign, ball.y * sign
  end
end

local function length(x, y)
  return math.sqrt(x * x + y * y)
end

---A measure: `top` times the share of frames for which `test` is true. Those with nil do not count.
---@param top number
---@param test fun(x: number, y: number, ball_x: number, ball_y: number): boolean?
---@return fun(match: table): number
local function share(top, test)
  return function(match)
    local passed, counted = 0, 0
    for x, y, ball_x, ball_y in places(match) do
      local verdict = test(x, y, ball_x, ball_y)
      passed, counted = passed + (verdict and 1 or 0), counted + (verdict == nil and 0 or 1)
    end
    return top * passed / math.max(counted, 1)
  end
end

local measures = {}

-- The share of the field that it visits.
function measures.Mobility(match)
  local visited, count = {}, 0
  for x, y in places(match) do
    local cell = math.floor(x / CELL + 0.5) * 100 + math.floor(y / CELL + 0.5)
    count, visited[cell] = count + (visited[cell] and 0 or 1), true
  end
  return math.min(5 * count * CELL ^ 2 / (2 * GOAL * WIDTH), 5)
end

-- While the ball is in the opponents' half, it is near the ball.
measures.Attacker = share(5, function(x, y, ball_x, ball_y)
  if ball_x > 0 then
    return length(ball_x - x, ball_y - y) < NEAR
  end
end)

-- While the ball is in its own half, it is in the lane from the ball to its goal.
measures.Defender = share(5, function(x, y, ball_x, ball_y)
  if ball_x < 0 then
    local across = math.abs((x + GOAL) * ball_y - y * (ball_x + GOAL))
    return x < ball_x and across < LANE * length(ball_x + GOAL, ball_y)
  end
end)

-- While the ball is in the opponents' half, it stays back in its own third of the field.
measures.Goalkeeper = share(1, function(x, _, ball_x)
  if ball_x > 0 then
    return x < -GOAL / 3
  end
end)

return {
  description = "How a behaviour plays in a match",
  play = {
    with = { "Defender", "Center", "Blocker", "Forward" }, -- no keeper, so the goal is free to be kept
    -- No Blocker: it and a Defender would mark each other in front of the goal for the whole match.
    against = "Goalkeeper,Defender,Center,Forward,Forward",
    measures = measures,
  },
}
