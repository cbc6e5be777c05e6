---Has a function work out its result only once for each first argument.
---@param work fun(key: any, ...: any): any
---@return fun(key: any, ...: any): any
return function(work)
  local given = {}
  return function(key, ...)
    given[key] = given[key] or work(key, ...)
    return given[key]
  end
end
