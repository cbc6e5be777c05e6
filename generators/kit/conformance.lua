-- The side of `generator test` that runs in the sandbox: it has a harness written beside the code.
local generator = require "kit.generator"

local M = {}

---What NAME/harness.lua returns. docs/generators.md has the protocol.
---@class kit.Harness
---@field recipe { needs: string[]?, optional: string[]?, build: string[][]?, run: string[][], seconds: number? }
---@field options? table<string, any> for the generator, during the test
---@field plays? string[]|fun(language?: kit.Language, options: table): string[]? the edges that it can play
---@field generate fun(job: kit.TestJob, files: table<string, string>): table<string, string> its own files

---The very job that the generator was given, so with whatever that left in it.
---@class kit.TestJob: kit.Job
---@field cells boceto.Cells
---@field plays boceto.Plays

---@param name string
---@return kit.Harness
local function harness_of(name)
  local harness = require(name .. ".harness")
  if type(harness) ~= "table" or type(harness.generate) ~= "function" then
    local advice = "end it with: return { recipe = { ... }, generate = function(job) ... end }"
    error { message = ("%s/harness.lua: the script returns no harness (%s)"):format(name, advice) }
  end
  return harness
end

---@param name string
---@param options table<string, any> those given for the generator
---@return any recipe, any options, any plays
function M.describe(name, options)
  local harness = harness_of(name)
  local plays = harness.plays
  if type(plays) == "function" then
    local script = require(name)
    while not script.language and script.extends do
      script = require(script.extends)
    end
    plays = plays(script.language, options)
  end
  return harness.recipe, harness.options, plays
end

---Takes what `generator.run` does.
---@param name string
---@param paths table<string, string>
---@param job table
---@param plan function
---@return any files, any message
function M.run(name, paths, job, plan)
  if job.scripted and not (job.model.team[1] or job.model.messages[1]) then
    job.model.messages = { { name = "Unused", fields = {} } } -- a harness counts on the code of teams
  end
  local files, message = generator.run(name, paths, job, plan)
  if type(files) ~= "table" then
    return files, message
  end
  local added = harness_of(name).generate(job, files)
  if type(added) ~= "table" then
    error { message = name .. "/harness.lua: generate returned no files (return a table of text by path)" }
  end
  for path, text in pairs(added) do
    if files[path] then
      error { message = ("%s/harness.lua: the generator writes '%s' too (rename one)"):format(name, path) }
    end
    files[path] = text
  end
  return files
end

return M
