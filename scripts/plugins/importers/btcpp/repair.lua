-- BehaviorTree.CPP loads "<" and "&" in attributes and "--" in comments, which XML forbids.

---@param value string with its quotes
---@return string
local function escape(value)
  value = value:gsub("&(#?%w*;?)", function(rest)
    return (rest:find "%w;$" and "&" or "&amp;") .. rest
  end)
  return (value:gsub("<", "&lt;"))
end

---Makes such text well-formed, and keeps every line where it is.
---@param source string
---@return string?
return function(source)
  if not source:find "<root[%s>]" then
    return nil
  end
  local parts, at, in_tag = {}, 1, false
  while true do
    local first = source:find(in_tag and "[\"'>]" or "<", at)
    if not first then
      break
    end
    local sign = source:sub(first, first)
    local comment = sign == "<" and source:sub(first, first + 3) == "<!--"
    local verbatim = sign == "<" and source:sub(first, first + 8) == "<![CDATA["
    local closing = comment and "-->" or verbatim and "]]>" or (sign == '"' or sign == "'") and sign
    local last = closing and select(2, source:find(closing, first + (comment and 4 or 1), true))
    if closing and not last then
      break
    end
    last = last or first
    local piece = source:sub(first, last)
    if comment then
      piece = "<!--" .. piece:sub(5, -4):gsub("-", " ") .. "-->"
    elseif not closing then
      in_tag = sign == "<"
    elseif in_tag then
      piece = escape(piece)
    end
    parts[#parts + 1], at = source:sub(at, first - 1) .. piece, last + 1
  end
  return table.concat(parts) .. source:sub(at)
end
