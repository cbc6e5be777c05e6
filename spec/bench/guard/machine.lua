-- The machine by hand: a function for each leaf, which returns the next leaf if there is one.
-- It is the `populate` of subject.lua_game.
return function(count, host)
  local sensors, actions = host.sensors, host.actions
  local health, distance, ammo = sensors.health, sensors.distance, sensors.ammo
  local enemy, tired, arrived = sensors.enemy, sensors.tired, sensors.arrived
  local function leaf(name)
    return { run = actions[name].run, halt = actions[name].halt }
  end
  local walk, look, rest, lie = leaf "Walk", leaf "Look", leaf "Rest", leaf "Lie"
  local chase, strike, reload, flee = leaf "Chase", leaf "Strike", leaf "Reload", leaf "Flee"

  -- stylua: ignore start
  function walk.next(a) return health(a) <= 0 and lie or enemy(a) and chase or tired(a) and rest or arrived(a) and look end
  function look.next(a) return health(a) <= 0 and lie or enemy(a) and chase or tired(a) and rest or not arrived(a) and walk end
  function rest.next(a) return health(a) <= 0 and lie or enemy(a) and chase or not tired(a) and walk end
  function lie.next(a) return health(a) > 0 and walk end
  -- stylua: ignore end
  function chase.next(a)
    local left = health(a)
    return left <= 0 and lie or not enemy(a) and walk or left < 25 and flee or distance(a) < 2 and strike
  end
  function strike.next(a)
    local left = health(a)
    return left <= 0 and lie
      or not enemy(a) and walk
      or left < 25 and flee
      or ammo(a) <= 0 and reload
      or distance(a) >= 2 and chase
  end
  function reload.next(a)
    local left = health(a)
    return left <= 0 and lie or not enemy(a) and walk or left < 25 and flee or ammo(a) > 0 and chase
  end
  function flee.next(a)
    local left = health(a)
    return left <= 0 and lie or not enemy(a) and walk or left >= 50 and chase
  end

  local agents, no_args = {}, {}
  for i = 1, count do
    agents[i] = { leaf = walk, started = false }
  end
  return agents,
    function()
      for i = 1, count do
        local agent = agents[i]
        local state = agent.leaf
        local running = state.run(agent, no_args, not agent.started) == "running"
        local target = state.next(agent)
        if target then
          if running then
            state.halt(agent, no_args)
          end
          agent.leaf, running = target, false
        end
        agent.started = running
      end
    end
end
