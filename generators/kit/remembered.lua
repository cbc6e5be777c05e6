---Has a function work out its result only once for each first argument.
---@generic F: function
---@param work F
---@return F
return function(work)
  local given = {}
  return function(key, ...)
    given[key] = given[key] or work(key, ...)
    return given[key]
  end
end
