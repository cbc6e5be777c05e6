-- Inlines each behaviour that is referred to only once, and by no scenario or line-up, and deletes it.
--
--     boceto run scripts/examples/fold_single_uses.lua
local repo = assert(_ENV.repo, "run this in a repository") --[[@as boceto.Repository]]

assert(repo:transaction(function()
  for _, name in ipairs(repo:names()) do
    local uses = assert(repo:uses("behaviour", name))
    if #uses == 1 and uses[1].behaviour then
      -- A transaction inside another is taken back alone, so one refusal does not stop the rest.
      local done, message = repo:transaction(function()
        local report, fault = repo:inline(uses[1].behaviour, uses[1].path)
        if not report then
          return nil, fault
        end
        return repo:delete("behaviour", name)
      end)
      print(
        done and ("folded %s into %s"):format(name, uses[1].behaviour)
          or ("kept %s: %s"):format(name, message)
      )
    end
  end
end, { label = "fold single uses" }))
