-- Rows by themselves: sorting, joining, and text that stays text in CSV and JSON.
local boceto = require "boceto"
local Dice = require "boceto.host.random_numbers"
local dkjson = require "dkjson"
local library = require "spec.queries.library"
local support = require "spec.support"
local tables = require "boceto.host.tables"

describe("rows", function()
  it("sort numbers before text and no value last, and keep the order of ties", function()
    local rows = boceto.rows {
      { id = 1, v = "b" },
      { id = 2, v = 0 / 0 },
      { id = 3, v = 2.0 },
      { id = 4, v = { "x", "y" } },
      { id = 5 },
      { id = 6, v = "B" },
      { id = 7, v = -1 },
      { id = 8, v = false },
    }
    assert.same({ 7, 3, 4, 6, 1, 8, 2, 5 }, rows:sort("v"):values "id")
    assert.same({ 4, 3, 7, 8, 1, 6, 5, 2 }, rows:sort("-v", "-id"):values "id")
    assert.equal(2, rows:group("v")[1].count)
  end)

  it("can be made of any records, even of none", function()
    assert.equal("name  age\nAda     3", tostring(boceto.rows { { age = 3, name = "Ada" } }))
    assert.equal("(none)", tostring(boceto.rows({}):where("age > 1"):group "name"))
    assert.equal('"a"\n', boceto.rows({}, { "a" }):csv())
  end)

  it("group by several keys, lists and missing values among them", function()
    local rows =
      boceto.rows { { a = 1, b = { "x", "y" } }, { a = 1, b = "y" }, { b = "y" }, { a = false, b = {} } }
    assert.equal('"a","b","count"\n1,"y",2\n1,"x",1\n,"y",1\n', rows:group("a", "b"):csv())
    assert.same({ rows[1], rows[2] }, rows:group("a", "b")[1].rows)
    assert.same({ value = "table", value2 = "table", count = 4 }, rows:group(type, type):select()[1])
    assert.error_matches(function()
      rows:group { "a", "b" }
    end, "as separate arguments")
  end)

  it("select columns that are worked out or renamed", function()
    local groups = boceto.rows({ { k = "a", n = 1 }, { k = "a", n = 2 } }):group "k"
    local function total(group)
      return group.rows:sum "n"
    end
    assert.equal(
      "k  size  total\na     2      3",
      tostring(groups:select("k", { total = total, size = "count" }))
    )
    assert.error_matches(function()
      groups:select("k", total)
    end, "a table that names it")
  end)

  describe("join", function()
    local repo
    setup(function()
      repo = library()
    end)

    it("others, whose columns get a prefix where they clash", function()
      local joined = repo:states():join(repo:behaviours(), { behaviour = "name" })
      assert.same({ "Inner/Only" }, joined:where("other_kind == 'tree'"):values "path")
      assert.same({ 4, 1 }, joined:values "other_Bravery")
      assert.same({ 1 }, joined:values "Bravery")
    end)

    it("by the members of a list, and keep those with no match if asked", function()
      local states = repo:transitions():select("to", "sensors")
      local joined = states:join(repo.model.sensors, { sensors = "name" }, { keep = true })
      assert.equal(
        "to            type\nPatrol/South  number\nAttack        boolean\nPatrol/South",
        tostring(joined:select("to", "type"))
      )
    end)

    it("as trying every pair does", function()
      local dice = Dice.new(1)
      local function draw(id)
        local list = {}
        for i = 1, 30 do
          local a = dice:pick { 1, 2, "1", { 1, 2 }, {} }
          list[i] = { [id] = i, a = dice:chance(90) and a or nil, b = dice:chance(50) }
        end
        return list
      end
      local function members(cell)
        return type(cell) == "table" and cell or { cell }
      end
      local ours, theirs, expected = draw "left", draw "right", {}
      for _, our in ipairs(ours) do
        for _, their in ipairs(theirs) do
          local agree = false
          for _, value in ipairs(members(our.a)) do
            agree = agree or tables.position(members(their.a), value)
          end
          expected[#expected + 1] = agree and our.b == their.b and tables.copy(our, { right = their.right })
            or nil
        end
      end
      assert.same(expected, table.move(boceto.rows(ours):join(theirs, { "a", "b" }), 1, #expected + 1, 1, {}))
    end)
  end)

  describe("as CSV and JSON", function()
    local MARKED = {
      "=1+1",
      "+x",
      "-x",
      "@A1",
      "\t=1",
      " =1",
      "＝1",
      "'",
      "007",
      "1e5",
      "1,5",
      "3-4",
      "50%",
      "$5",
      "12:30 pm",
      "TRUE",
      "Mar 1",
      "#N/A",
    }
    local PLAIN =
      { 'say "hi"', "a,b", "two\r\nlines\n", "20 > health", "año", "#2", "March", "x=1", "Guard 2" }

    it("keep text as text", function()
      for mark, texts in pairs { ["'"] = MARKED, [""] = PLAIN } do
        for _, text in ipairs(texts) do
          local rows, field = boceto.rows { { [text] = text } }, '"' .. mark .. text:gsub('"', '""') .. '"\n'
          assert.equal(field .. field, rows:csv())
          assert.same({ { [text] = text } }, dkjson.decode(rows:json()))
        end
      end
    end)

    it("keep numbers exact, and lists in one cell", function()
      local rows = boceto.rows(
        { { a = -1, b = 0.1 + 0.2, c = false, e = { "=x", "y" }, f = -1 / 0 } },
        { "a", "b", "c", "d", "e", "f" }
      )
      assert.equal('"a","b","c","d","e","f"\n-1,0.30000000000000004,false,,"\'=x, y","\'-inf"\n', rows:csv())
      assert.equal(
        '[\n{"a": -1, "b": 0.30000000000000004, "c": false, "d": null, "e": ["=x", "y"], "f": null}\n]\n',
        rows:json()
      )
    end)

    it("replace only an earlier table of the same columns", function()
      local folder = support.temp_folder()
      for _, path in ipairs { folder .. "/new/rows.csv", folder .. "/rows.JSON" } do
        assert(boceto.rows({ { name = "año", ["a\nb"] = 1 } }):save(path))
        assert(boceto.rows({ { name = "a", ["a\nb"] = 1 }, { name = "b" } }):save(path))
        local before, other = support.read(path), boceto.rows { { size = 1 } }
        assert.equal("exists", select(3, other:save(path)))
        assert.equal(before, support.read(path))
        assert(other:save(path, { replace = true }))
        assert.matches('"size"', support.read(path))
      end
      assert(boceto.rows({ { size = "año" } }):save(folder .. "/new/rows.csv"))
      assert.equal('\u{FEFF}"size"\n"año"\n', support.read(folder .. "/new/rows.csv"))
    end)

    it("never replace a file of a repository", function()
      local repo <close> = library()
      local rows, model = repo:behaviours(), repo.path .. "/game.gm.xml"
      local before = support.read(model)
      support.output { "ln", "-s", model, repo.path .. "/link.csv" }
      support.output { "ln", "-s", "tests/new.jsonl", repo.path .. "/loose.json" }
      for _, file in ipairs {
        "game.gm.xml",
        "link.csv",
        "loose.json",
        "tests/a.jsonl",
        ".boceto-drafts/a.json",
      } do
        local ok, message = rows:save(repo.path .. "/" .. file, { replace = true })
        assert.is_nil(ok)
        assert.matches(file, message, 1, true)
      end
      assert.equal(before, support.read(model))
    end)

    it("come from the commands that print rows", function()
      local repo <close> = library()
      for command, heading in pairs {
        list = '"name","kind","description"\n"Fight","tree",\n',
        ["uses seen"] = '"kind","name","behaviour",',
        ["search Walk"] = '"name","path","similarity",',
        ["suggest Walk"] = '"score","kind",',
        ["duplicates --within 99"] = '"group","name","nearest","distance"\n1,',
        history = '"id","time","label",',
        properties = '"name","type",',
        ["properties Guard"] = '"name","source","value"\n"Bravery","stored",4\n',
      } do
        local words = { "-C", repo.path }
        for word in (command .. " --csv"):gmatch "%S+" do
          words[#words + 1] = word
        end
        assert.equal(heading, support.boceto(words).stdout:sub(1, #heading))
      end
    end)
  end)
end)
