-- Finding generators, rules, commands and other scripts.
local scripts = require "boceto.host.scripts"

return {
  announcement = scripts.announcement,
  check_new = scripts.check_new,
  find = scripts.find,
  folders = scripts.folders,
  list = scripts.list,
}
