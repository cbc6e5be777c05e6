-- The part of boceto_link.lua that writes and reads records.
return [==[
-- Records -------------------------------------------------------------------------------------------------------------

local function little(number, size)
  return size == 0 and "" or char(number % 256) .. little(floor(number / 256), size - 1)
end

local function unsigned(bytes, at, size)
  return size == 0 and 0 or bytes:byte(at) + 256 * unsigned(bytes, at + 1, size - 1)
end

local function put_double(number)
  if pack then return pack("<d", number) end
  local size, fraction, exponent = math.abs(number), number ~= number and 2 ^ 51 or 0, 2047
  if size < 2 ^ -1022 then
    fraction, exponent = size * 2 ^ 1022 * 2 ^ 52, 0
  elseif size < math.huge then
    fraction, exponent = frexp(size)
    fraction, exponent = (2 * fraction - 1) * 2 ^ 52, exponent + 1022
  end
  local sign = (number < 0 or 1 / number < 0) and 2048 or 0
  return little(fraction, 6) .. little((sign + exponent) * 16 + floor(fraction / 2 ^ 48), 2)
end

local function get_double(bytes, at)
  if unpack then return (unpack("<d", bytes, at)) end
  local top = unsigned(bytes, at + 6, 2)
  local fraction, exponent = (unsigned(bytes, at, 6) + top % 16 * 2 ^ 48) / 2 ^ 52, floor(top / 16) % 2048
  local size = exponent == 0 and fraction * 2 ^ -1022 or (1 + fraction) * 2 ^ (exponent - 1023)
  return exponent == 2047 and fraction > 0 and 0 / 0 or top >= 32768 and -size or size
end

local function spell(value)
  if type(value) == "string" then
    return spell(#value) .. value:gsub("[\254\255]", "?") -- neither is in UTF-8
  elseif value >= 0 and value < 65536 and value % 1 == 0 and 1 / value > 0 then
    return value < 254 and char(value) or "\254" .. little(value, 2)
  end
  return "\255" .. put_double(value)
end

local function record(kind, values, first, last)
  local pieces = {}
  for i = first or 1, last or #values do pieces[#pieces + 1] = spell(values[i]) end
  local payload = table.concat(pieces)
  return char(kind) .. little(#payload, 3) .. payload
end

-- The numbers of a record, unless the last is cut.
local function numbers_of(bytes)
  local numbers, at = {}, 1
  while at <= #bytes do
    local first = bytes:byte(at)
    local size = first == 255 and 8 or first == 254 and 2 or 0
    if at + size > #bytes then return nil end
    local whole = size == 2 and unsigned(bytes, at + 1, 2) or first
    numbers[#numbers + 1] = size == 8 and get_double(bytes, at + 1) or whole + 0.0
    at = at + 1 + size
  end
  return numbers
end

]==]
