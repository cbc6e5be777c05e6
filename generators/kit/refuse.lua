---Stops the generator for a fault in its input rather than in its script.
---@param message string what is wrong (what to do)
---@param place? table a part, an edge, a sensor or an action of a plan: what has a `file` and a `line`
return function(message, place)
  if place and place.file then
    message = ("%s:%s %s"):format(place.file, place.line and place.line .. ":" or "", message)
  end
  error { message = message, code = "invalid" }
end
