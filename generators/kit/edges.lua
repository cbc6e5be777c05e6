-- What a built-in harness plays. Any generator may borrow such a harness, and is asked no more than it
-- was in Boceto 1.0 unless its language is made like the built-in ones.

---@param language? kit.Language
---@param options table<string, any> the generator's
---@return string[]
return function(language, options)
  if not (language and language.carries) then
    return {}
  end
  local edges = { "stop", "steps", "integers", "infinities", "edits" }
  if options.catch ~= false and options.catch ~= "false" then
    edges[#edges + 1], edges[#edges + 2] = "calls", language.catches and "errors" or nil
  end
  return table.move({ "events", "leaves", "queries", "scenarios" }, 1, 4, #edges + 1, edges)
end
