---The number that stands for a symbol in generated code.
---@param text string
---@return integer
return function(text)
  local hash = 0xcbf29ce484222325
  for i = 1, #text + 1 do
    hash = (hash ~ (text:byte(i) or 0)) * 0x100000001b3
  end
  return text == "" and 0 or hash >> 11
end
