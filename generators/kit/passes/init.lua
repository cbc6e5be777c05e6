-- What rewrites a lowered program before it is printed, in order.

---@type fun(program: kit.Program, syntax: table<string, any>, language: kit.Language)[]
return {}
