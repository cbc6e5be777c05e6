local game = require "spec.files.game"
local readers = require "spec.files.readers"
local support = require "spec.support"

local function encoded(text, name, format)
  return (
    text:gsub('encoding="UTF%-8"', ('encoding="%s"'):format(name)):gsub(utf8.charpattern, function(letter)
      return format:pack(utf8.codepoint(letter))
    end)
  )
end

local function replacing(pattern, replacement)
  return function(text)
    return (text:gsub(pattern, replacement))
  end
end

-- Each gives a file as somebody saves it.
local ANY = {
  ["a byte-order mark"] = replacing("^", "\u{FEFF}"),
  CRLF = replacing("\n", "\r\n"),
  CR = replacing("\n", "\r"),
  ["UTF-16 and CRLF"] = function(text)
    return encoded("\u{FEFF}" .. text:gsub("\n", "\r\n"), "UTF-16", "<I2")
  end,
  ["big-endian UTF-16"] = function(text)
    return encoded("\u{FEFF}" .. text, "UTF-16", ">I2")
  end,
  ["no last line end"] = replacing("\n$", ""),
  ["decomposed accents"] = game.nfd,
}
local DATA = {
  ["blank lines and stray spaces"] = replacing("\n", " \t\n\n  "),
  TRUE = replacing("true", "TRUE"),
  False = replacing("false", "False"),
}
local XML = {
  ["declared Latin-1"] = function(text)
    return encoded(text, "ISO-8859-1", "B")
  end,
  ["other prefixes"] = function(text)
    return (text:gsub("%f[%w]bo([:=])", "ext%1"):gsub("%f[%w]ij([:=])", "ns2%1"))
  end,
  ["comments at the ends of lines"] = replacing('(%w"?/?>)\n', "%1<!-- una nota -->\n"),
  CDATA = replacing(">([^<>\n]+)</", "><![CDATA[%1]]></"),
  ["spaces around text"] = replacing(">([^<>\n]+)</", ">\n%1 \n</"),
}

-- An import, less what it remembers of the file so that an export can write it as it was.
local function without_sources(value)
  if type(value) ~= "table" then
    return type(value) == "string" and value:gsub("sources = %b{}", "") or value
  end
  local rest = {}
  for key, item in pairs(value) do
    rest[key] = without_sources(item)
  end
  rest.sources = nil
  return rest
end

for _, reader in ipairs(readers) do
  local is_xml = reader.sample:find "^<%?xml"
  -- The sanitizers see the XML parser and the decoder through one reader each.
  describe(
    reader.name .. ((reader.name == "a behaviour" or reader.name == "a log") and "" or " #plain"),
    function()
      local folder, path, clean

      local function read(bytes)
        return reader.read(folder, support.write(path, bytes))
      end

      local function assert_refused(bytes, line, cause)
        local result, message = read(bytes)
        assert.is_nil(result)
        assert.matches(("%s:%s"):format(path, line), message, 1, true)
        assert.matches(cause, message)
      end

      setup(function()
        folder = reader.base and support.copy(reader.base) or game.folder(reader.beside)
        path = folder .. "/" .. reader.file
        clean = assert(read(reader.sample))
      end)

      it("reads the same however it was saved", function()
        for _, variants in ipairs { ANY, reader.is_code and {} or DATA, is_xml and XML or {} } do
          for name, vary in pairs(variants) do
            local bytes = vary(reader.sample)
            if bytes ~= reader.sample then
              local result, message = read(bytes)
              local expected = clean
              if (reader.remembers or {})[name] then
                assert.not_same(clean, result, name)
                expected, result = without_sources(clean), without_sources(result)
              end
              assert.same(expected, result, name .. ": " .. tostring(message))
            end
          end
        end
      end)

      if reader.file:find "^[^/]+/" and not reader.file:find "^tests/" then
        it("is found under a decomposed file name", function()
          os.remove(path)
          local decomposed = support.write(folder .. "/" .. game.nfd(reader.file), reader.sample)
          local result, message = reader.read(folder, decomposed)
          os.remove(decomposed)
          assert.same(clean, result, message)
        end)
      end

      if reader.comma then
        it("may have decimal commas", function()
          local function comma(number)
            return (number:gsub("%.", ","))
          end
          assert.same(clean, (assert(read((reader.sample:gsub(reader.comma, comma))))))
          assert_refused(reader.sample:gsub(reader.comma, "1,250"), "", "1,250' is ambiguous")
        end)
      elseif reader.no_comma then
        it("names a decimal comma", function()
          assert_refused(reader.sample:gsub(reader.no_comma, "0,5"), "", "decimal point")
        end)
      end

      if not (reader.is_typed or reader.takes_conflicts) then
        it("names git's conflict markers", function()
          local conflict = "\n<<<<<<< HEAD\n%1\n=======\n%1\n>>>>>>> rama\n"
          assert_refused(reader.sample:gsub("\n([^\n]*)\n", conflict, 1), 2, "git conflict markers")
        end)
      end

      if not (reader.is_typed or reader.any_bytes) and reader.sample:find "[\128-\255]" then
        it("names Latin-1 that is not declared", function()
          assert_refused(encoded(reader.sample, "UTF-8", "B"), "", "save the file as UTF%-8")
        end)
      end

      if not (is_xml or reader.is_typed or reader.any_bytes) then
        it("names UTF-16 that has no byte-order mark, or is broken", function()
          assert_refused(encoded(reader.sample, "UTF-16", "<I2"), 1, "save the file as UTF%-8")
          local wide = encoded("\u{FEFF}" .. reader.sample, "UTF-16", "<I2")
          assert_refused(wide:gsub("\n\0", "%0\0\xDC", 1), 2, "save the file as UTF%-8")
        end)
      end

      if reader.newer then
        it("is refused in a later format", function()
          assert_refused(reader.sample:gsub(reader.newer[1], reader.newer[2], 1), "", "format version 3")
        end)
      end
    end
  )
end
