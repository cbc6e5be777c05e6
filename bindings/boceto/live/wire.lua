-- The link's stream: records of numbers, as bytes.
local M = {}

---Each direction begins with these bytes.
M.MAGIC = "BOCL"
M.VERSION = 1
---The most bytes that a record's numbers may take.
M.MAX_RECORD = 4 << 20

-- stylua: ignore
M.TYPES = {
  hello = 1, kind = 2, agents = 3, key = 4, tick = 5, paused = 6, done = 7, source = 8,
  welcome = 16, watch = 17, ["break"] = 18, run = 19, set = 20, send = 21, tune = 22, swap = 23, reload = 24, list = 25,
}

---What a tick's record holds.
M.ITEMS = { before = 1, sensed = 2, called = 3, after = 4 }

local AS_SHORT, AS_DOUBLE, HEAD = 254, 255, 4

---@param number number
---@return string
local function encoded(number)
  local whole = math.tointeger(number)
  if not whole or whole > 0xffff or 1 / number < 0 then
    return ("<Bd"):pack(AS_DOUBLE, number)
  end
  return whole < AS_SHORT and string.char(whole) or ("<BI2"):pack(AS_SHORT, whole)
end

local WIDE_BYTES = { ["\254"] = encoded(254), ["\255"] = encoded(255) }

---The bytes of a record's numbers.
---@param values (number|string)[] a string stands for a text: its length, and each of its bytes
---@return string
function M.payload(values)
  local pieces = {}
  for i, value in ipairs(values) do
    pieces[i] = type(value) == "string" and encoded(#value) .. value:gsub("[\254\255]", WIDE_BYTES)
      or encoded(value --[[@as number]])
  end
  return table.concat(pieces)
end

---The bytes of a record.
---@param kind integer|string its type, or the name of that
---@param values (number|string)[] as for `payload`
---@param rest? string more numbers, which are bytes already
---@return string
function M.record(kind, values, rest)
  return ("<Bs3"):pack(M.TYPES[kind] or kind, M.payload(values) .. (rest or ""))
end

---The numbers in a record's payload. Whole ones are integers, except -0.
---@param payload string
---@return number[]? numbers nil if the last is cut
function M.numbers(payload)
  local numbers, count, at, size = {}, 0, 1, #payload
  while at <= size do
    local number = payload:byte(at) ---@type number
    at = at + 1
    if number >= AS_SHORT then
      if at + (number == AS_SHORT and 1 or 7) > size then
        return nil
      end
      number, at = (number == AS_SHORT and "<I2" or "<d"):unpack(payload, at)
      number = 1 / number ~= -math.huge and math.tointeger(number) or number
    end
    count = count + 1
    numbers[count] = number
  end
  return numbers
end

---The first number of a payload, and the position of the byte after it.
---@param payload string
---@return number? number, integer after
function M.first(payload)
  local mark = payload:byte()
  local size = mark == AS_DOUBLE and 9 or mark == AS_SHORT and 3 or 1
  return size == 1 and mark or (M.numbers(payload:sub(1, size)) or {})[1], size + 1
end

---Reads the text that starts at a position among a record's numbers.
---@param numbers number[]
---@param at integer
---@return string? text nil if there is none
---@return integer after the position that follows it
function M.text(numbers, at)
  local length, bytes = numbers[at], {}
  if math.type(length) ~= "integer" or length < 0 or length > #numbers - at then
    return nil, at
  end
  for i = 1, length do
    local byte = numbers[at + i]
    if math.type(byte) ~= "integer" or byte < 0 or byte > 255 then
      return nil, at
    end
    bytes[i] = string.char(byte --[[@as integer]])
  end
  return table.concat(bytes), at + #bytes + 1
end

---As `text`, for what a game calls something: at most 256 bytes of UTF-8, without control characters.
---@param numbers number[]
---@param at integer
---@return string? name, integer after
function M.name(numbers, at)
  local name, after = M.text(numbers, at)
  local is_sound = name
    and #name <= 256
    and utf8.len(name)
    and not (name:find "[\0-\31\127]" or name:find "\194[\128-\159]")
  return is_sound and name or nil, after
end

---Cuts one direction of a stream into records, however its bytes arrive.
---@class boceto.WireReader
---@field private bytes string
---@field private at integer
---@field private opened boolean it has passed the magic
local Reader = {}
Reader.__index = Reader

---@param bytes string
function Reader:feed(bytes)
  self.bytes, self.at = self.bytes:sub(self.at) .. bytes, 1
end

---Gives the next whole record, or nothing until there is one. After bad framing it gives false, and why.
---@return integer|false|nil type
---@return string? payload
function Reader:next()
  if not self.opened and #self.bytes >= HEAD then
    if self.bytes:sub(1, HEAD) ~= M.MAGIC then
      return false, "these bytes are not of Boceto's link"
    end
    self.opened, self.at = true, HEAD + 1
  end
  if #self.bytes - self.at + 1 < HEAD then
    return nil
  end
  local kind, size, first = ("<BI3"):unpack(self.bytes, self.at)
  if size > M.MAX_RECORD then
    return false, "a record is larger than 4 MiB"
  elseif first + size - 1 > #self.bytes then
    return nil
  end
  self.at = first + size
  return kind, self.bytes:sub(first, self.at - 1)
end

---@return boceto.WireReader
function M.reader()
  return setmetatable({ bytes = "", at = 1, opened = false }, Reader)
end

return M
