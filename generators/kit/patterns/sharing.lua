-- The patterns of a language that has `used`, and so gives a behaviour that several use a type of its own.

---@type kit.Pattern[]
return {
  {
    "call_used",
    "holder, name, arguments; method, type",
    false,
    'A call of a used behaviour\'s routine. The holder is the slot with its state, or "" if it needs none.',
  },
  {
    "new_used",
    "type",
    false,
    "What a constructor gives such a slot, if the type keeps the game. There is then always a holder.",
  },
  {
    "reference",
    "type, name; changes, size",
    false,
    "A parameter through which such a routine reaches a slot of its user's. An array has a size, and the type of `fixed_array`.",
  },
  { "refer", "slot; changes", "%s", "The argument for that parameter." },
  { "referent", "name", "%s", "The slot that it stands for. An array's is its name alone." },
}
