-- What a repository's files are called.
local layout = require "boceto.store.layout"

return {
  GENERATIONS = layout.GENERATIONS,
  MODEL_SUFFIX = layout.MODEL_SUFFIX,
  kind = layout.kind,
  locate = layout.locate,
  model_file = layout.model_file,
  new_model_file = layout.new_model_file,
  unportable = layout.unportable,
}
