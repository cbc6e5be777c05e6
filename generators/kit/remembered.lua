---Has a function work out its result only once for each argument.
---@param work fun(key: any): any
---@return fun(key: any): any
return function(work)
  local given = {}
  return function(key)
    local result = given[key]
    if not result then
      result = work(key)
      given[key] = result
    end
    return result
  end
end
