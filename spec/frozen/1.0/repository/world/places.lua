local places = {}

function places.read(text)
  local numbers = {}
  for word in text:gmatch "%S+" do numbers[#numbers + 1] = tonumber(word) end
  return numbers
end

return places
