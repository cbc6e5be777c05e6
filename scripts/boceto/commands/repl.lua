---@type boceto.Command
return {
  description = "Query and change a repository in Lua, a line at a time.",
  details = "It is ordinary Lua, with full access to this machine, and has the globals `boceto`, `help`, `_` and, "
    .. "in a repository, `repo`. Piped input has no prompts, and gives status 1 if a line fails.",
  example = { "boceto -C repositories/soccerbots repl", "echo 'repo:get \"Center\"' | boceto repl" },
  repository = "optional",
  run = function(_, repo)
    return require "cli.repl"(repo)
  end,
}
