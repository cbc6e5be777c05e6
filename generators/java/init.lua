local class = require "java.class"
local kit = require "kit"
local source = require "java.source"
local teamwork = require "java.teamwork"

---@type kit.Generator
return {
  description = "A Java class for each behaviour, with an interface for what has no body",
  interface = 1,
  options = {
    package = { type = "string", default = "behaviours", description = "The package; empty for none." },
  },
  generate = function(job)
    local files, package = {}, job.options.package
    if package ~= "" then
      source.check_name("package", package, true)
    end
    local class_name = kit.identifiers.scope("")(source.class_name)
    for _, behaviour in ipairs(job.behaviours) do
      local name = class_name(behaviour)
      source.add(files, package, name, class(job, behaviour, { name = name, imports = job.preamble }))
    end
    teamwork(job, files)
    return files
  end,
}
