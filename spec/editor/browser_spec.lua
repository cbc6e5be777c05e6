local support = require "spec.support"

local page = support.root .. "/scripts/editor/page"

describe("#plain the editor in Chromium", function()
  for _, file in ipairs(support.list(page .. "/tests")) do
    local name = file:match "^(.*)%.test%.ts$"
    if name then
      it(name, function()
        local env = { BOCETO_BUILD = support.build }
        local result = support.run(
          { "node", "tests/run.mjs", name },
          { cwd = page, env = env, timeout = 300 }
        )
        assert(result.status == 0, result.stdout .. result.stderr)
      end)
    end
  end
end)
