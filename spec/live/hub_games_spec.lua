local live = require "spec.support.live"
local support = require "spec.support"

for _, case in ipairs {
  { target = "javascript", program = "node", file = "game.mjs" },
  { target = "python", program = "python3", file = "game.py" },
} do
  describe(("a game of 100 agents in %s #plain"):format(case.target), function()
    it("is followed, paused, steered, tuned and reloaded over the link, and either side restarts", function()
      local repo <close> = live.repository()
      local folder = repo.path .. "/game"
      local request = { target = case.target, behaviours = { "Guard", "Civilian", "Boss" }, folder = folder }
      request.options = { link = true }
      assert(repo:regenerate(request))
      support.write(folder .. "/" .. case.file, support.read("spec/live/games/" .. case.file))
      live.play { repo = repo, start = { case.program, case.file }, cwd = folder }
    end)
  end)
end
