-- Run by busted before any spec: finds the build under test and cleans up after each file.
local busted = require "busted"
local support = require "spec.support"

for _, folder in ipairs { "/share/boceto", "/share/boceto/lua" } do
  package.path = ("@/?.lua;@/?/init.lua;"):gsub("@", { ["@"] = support.build .. folder }) .. package.path
end
package.cpath = support.cpath .. ";" .. package.cpath

-- A crash or a sanitizer ends the process without flushing.
io.stdout:setvbuf "no"

busted.subscribe({ "file", "end" }, function()
  support.remove_temp_folders()
  return nil, true
end)
