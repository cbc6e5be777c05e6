local love = require "love"

function love.conf(settings)
  settings.identity = "Stealth"
  settings.window.title, settings.window.width, settings.window.height = "Stealth", 1008, 720
  settings.window.resizable, settings.window.msaa = true, 4
  settings.modules.physics, settings.modules.joystick = false, false
end
