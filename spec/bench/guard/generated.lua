-- Makes a crowd of generated Lua for `lua_game`, and gives its agents too.
-- An agent's game is the table that the shared sensors and actions take, with those as its methods.
return function(Machine, count, host)
  local games, agents = {}, {}
  for i = 1, count do
    local game = {}
    for name, read in pairs(host.sensors) do
      game[name] = read
    end
    for name, action in pairs(host.actions) do
      game[name:lower()], game["halt_" .. name:lower()] = action.method, action.halt
    end
    games[i], agents[i] = game, Machine.new(game)
  end
  return games, function()
    for i = 1, count do
      agents[i]:tick(16)
    end
  end, agents
end
