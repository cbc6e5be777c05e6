require "boceto"
local dkjson = require "dkjson"
local json = require "boceto.host.json"
local scenario_files = require "boceto.store.scenario_files"

describe("JSON", function()
  it("has a replacement character for each byte that is not UTF-8", function()
    assert.equal([["\ufffdañ\ufffd\ufffdb\ufffd"]], json.encode "\255añ\254\195b\128")
  end)

  it("escapes each character as dkjson does, and reads it back", function()
    local characters = {}
    for point = 0, 0x10100 do
      characters[#characters + 1] = (point < 0xD800 or point > 0xDFFF) and utf8.char(point) or nil
    end
    local text = table.concat(characters)
    assert.is_true(dkjson.quotestring(text) == json.encode(text))
    assert.is_true(text == json.decode(json.encode(text)))
  end)

  it("puts the keys that are asked for first, at any depth, and sorts the others", function()
    assert.equal(
      '{"z": [{"z": null, "B": {}, "a": []}], "m": 1, "a": 2}',
      json.encode({ a = 2, m = 1, z = { { a = {}, B = json.object {}, z = json.null } } }, { "z", "x", "m" })
    )
  end)

  it("writes what a proxy lists, and refuses a table that holds itself", function()
    local held, loop = { b = 0 / 0, a = { true, 1.5 } }, {}
    local proxy = setmetatable({}, {
      __index = held,
      __pairs = function()
        return pairs(held)
      end,
    })
    assert.equal('[{"a": [true, 1.5], "b": null}]', json.encode { proxy })
    loop[1] = loop
    assert.error_matches(function()
      json.encode(loop)
    end, "holds itself")
  end)

  it("reads numbers exactly, and whole ones as integers", function()
    for _, number in ipairs { 0.1 + 0.2, 5e-324, -1.7976931348623157e308, math.maxinteger, math.mininteger } do
      assert.equal(number, json.decode(json.encode(number)))
    end
    local read = json.decode "[1, 1.0, 1e2, 18446744073709551616, 1e999]"
    assert.same({ 1, 1, 100, 2 ^ 64, math.huge }, read)
    assert.same({ "integer", "float" }, { math.type(read[1]), math.type(read[2]) })
  end)

  it("tells objects, lists and null apart, unless plain tables are asked for", function()
    local text = '{"e\u{301}": [null, false], "o": {}}'
    local marked, plain = json.decode(text), json.decode(text, true)
    assert.same({ "list", "object" }, { json.shape(marked["é"]), json.shape(marked.o) })
    assert.equal(json.null, marked["é"][1])
    assert.same({ ["e\u{301}"] = { [2] = false }, o = {} }, plain)
    assert.is_nil(getmetatable(plain.o))
  end)

  it("says what is wrong, and where", function()
    for text, fault in pairs {
      ['{"ñ": nil}'] = "^not JSON: invalid string in json text, near column %d$",
      ['{"a": 1 "b": 2}'] = "^not JSON: .*I expect ',' or '}', near column %d+$",
      ['{"a": .5}'] = "^not JSON: invalid char in json text, near column 7$",
      ['{"a": "\\q"}'] = "^not JSON",
      ['{"a": /* b */ 1}'] = "^not JSON",
      ['{"a": 1'] = "^not JSON: it ends too soon, near column 7$",
      ['{"a": "\\ud83dxyz"}'] = "\\ud83d is half a character",
      ['{"a": "\\ude00"}'] = "\\ude00 is half a character",
      ['{"a": 0,25, "b": 1}'] = "a comma for its decimal point",
      ["[1,,]"] = "^not JSON",
      [""] = "^not JSON",
      [("["):rep(2049)] = "nested too deeply",
    } do
      local value, message = json.decode(text)
      assert.is_nil(value, text)
      assert.matches(fault, message)
    end
    assert.equal("😀\\ud83d", json.decode [["\ud83d\ude00\\ud83d"]])
    assert.is_table(json.decode(("["):rep(2048) .. ("]"):rep(2048)))
  end)

  it("has a bound on its values #plain", function()
    assert.matches("too many values", select(2, json.decode("[" .. ("0,"):rep(1 << 22) .. "0]")))
  end)

  it("is patched in a scenario with every other byte kept", function()
    local text = '\u{FEFF} {"a" :TRUE,%s:{"l":%s , "m": [ %s,"\\"[" ],},"n":1.50}\r\n\r\n{"k":{"l":[]}}\r'
    local seen = {}
    local patched = scenario_files.patch(
      text:format('"\\u006b"', '[ ["x"], "]" ]', '"y"'),
      function(place, value, line)
        seen[#seen + 1] = ("%d %s %s"):format(line, place, value)
        return value == "k" and line == 1 and '"K"'
          or place == "/k/l" and line == 1 and "[1]"
          or value == "y" and '"z"'
          or nil
      end
    )
    assert.equal(text:format('"K"', "[1]", '"z"'), patched)
    assert.equal(
      '1 : a|1 : k|1 /k: l|1 /k/l nil|1 /k: m|1 /k/m nil|1 /k/m y|1 /k/m "[|1 : n|3 : k|3 /k: l|3 /k/l nil',
      table.concat(seen, "|")
    )
  end)

  it("keeps the whole of a key that holds a zero byte", function()
    assert.same({ ["é\0a"] = 1 }, json.decode '{"é\\u0000a": 1}')
  end)
end)
