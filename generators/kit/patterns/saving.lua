-- The patterns that saving and loading go by. They also need `new_array` and `length`.

---@type kit.Pattern[]
return {
  {
    "loads_former",
    "",
    false,
    "True if Boceto 1.0 saved states in this language, for `load former` to take.",
  },
  {
    "bare_arrays",
    "",
    false,
    "True if an array does not know its length. `save`, `active`, `leaf` and `trail` then fill their caller's, and `load` is also given a size.",
  },
}
