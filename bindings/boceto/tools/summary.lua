-- Messages about many files, summed up by their causes.
local summary = require "boceto.host.summary"

return {
  lines = summary.lines,
  show_all = summary.show_all,
}
