local support = require "spec.support"

describe("#plain the editor in Chromium", function()
  it("passes the page's tests", function()
    local result = support.run({ "npm", "test" }, {
      cwd = support.root .. "/scripts/editor/page",
      env = { BOCETO_BUILD = support.build },
      timeout = 3600, -- each wait in them has a limit of its own
    })
    assert(result.status == 0, result.stdout .. result.stderr)
  end)
end)
