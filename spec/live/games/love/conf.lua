function love.conf(settings)
  settings.identity = "Yard"
  for name in pairs(settings.modules) do
    settings.modules[name] = name == "event" or name == "timer" or name == "thread"
  end
end
