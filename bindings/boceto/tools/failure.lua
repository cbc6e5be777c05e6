-- An early exit from deep inside a function, which returns it as `nil, message, code`.
local failure = require "boceto.host.failure"

return {
  catch = failure.catch,
  check = failure.check,
  hint = failure.hint,
  is_stop = failure.is_stop,
  place = failure.place,
  stop = failure.stop,
  stopf = failure.stopf,
  told = failure.told,
}
