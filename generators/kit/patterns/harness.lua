-- The patterns of a harness that the kit lowers. A player is an agent with its game, and players are
-- counted from `origin`. A statement here is given its ending by `do`.

---@type kit.Pattern[]
return {
  { "print_number", "value", false, "Prints a space, and a number in a form that reads back exactly." },
  { "print_text", "text", false, "Prints a value of the kind `text` in UTF-8, and adds no line break." },
  { "create", "player, name; unit", false, "Makes that player a new one, of the unit with that name." },
  {
    "play",
    "player, command, n",
    false,
    "Calls the function whose body is the `play` of that player's unit.",
  },
  { "team", "", false, "Calls the target's own `deliver` on all the players' agents." },

  { "entry", "name, arguments; method, unit", "agent.%s(%s)", "A call of the agent, inside `play`." },
  { "variable", "name; slot, unit", "agent.state.%s", "A variable of the agent, inside `play`." },
  {
    "cell",
    "index",
    "cells[%s]",
    "One of the harness's numbers. The index is from 1 to the frame's `cells` less 1, whatever the `origin`.",
  },
  { "set_cell", "index, value", false, "Sets one of them, if `cell` cannot be assigned to." },
  { "heed", "cell", "heed(%s)", "Calls the function whose body is `heed`." },
  { "qualified", "unit's name, type; unit", false, "The type of an action's outputs, outside its unit." },
  {
    "result",
    "number",
    false,
    "The status that an action returns for 0 to 3. By default it is by `convert`.",
  },
  { "print_boolean", "value", false, "Prints a space and a boolean. By default it is an `if`." },
  { "print_status", "value", false, "Prints a space and what `tick` gave. By default it is by `convert`." },
  {
    "print_paths",
    "tag, name; role, unit",
    false,
    "Prints the lines for `active`, `leaves` or `trail`. By default it is by `length` and `element`.",
  },
  { "numbers", "", "numbers", "A variable that keeps what `save` gave, for the next player's `load`." },
  { "keep", "; unit", false, "Saves the agent as a game would, if that is not by `save`." },
  { "restore", "; unit", false, "Has a new player go on from what `keep` saved." },
  { "no_step", "", false, "The argument of a tick whose time step is left out. By default it is 0." },
  { "throw", "integer", false, "Raises an error with that number for its message." },
  { "despite", "call", "%s", "Makes a call, and ignores any error that it raises." },
}
