-- Generators and the folders that they write to.
local generators = require "boceto.generate.generators"
local output = require "boceto.generate.output"
local scratch = require "boceto.generate.conformance.scratch"

return {
  describe = generators.describe,
  explain = generators.explain,
  folder = output.folder,
  list = generators.list,
  scratch_folder = scratch.folder,
  snippets = generators.snippets,
  write_scratch = scratch.write,
}
