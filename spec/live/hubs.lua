-- Builds the JavaScript and Python games of the link's specs and benchmarks.
local support = require "spec.support"

---@return fun(repo: boceto.Repository): string[] build gives the repository a folder `game`, and returns its command
local function builder(target, program, main)
  return function(repo)
    local folder, behaviours = repo.path .. "/game", { "Guard", "Civilian", "Boss" }
    assert(
      repo:regenerate { target = target, behaviours = behaviours, folder = folder, options = { link = true } }
    )
    support.write(folder .. "/" .. main, support.read("spec/live/games/" .. main))
    return { program, folder .. "/" .. main }
  end
end

return {
  javascript = builder("javascript", "node", "game.mjs"),
  python = builder("python", "python3", "game.py"),
}
