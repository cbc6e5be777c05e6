local game = require "spec.files.game"
local support = require "spec.support"

describe("names in either Unicode form #plain", function()
  local FILES = {
    ["in.jsonl"] = '{"balón": true, "ángulo": 1, "$results": {"Acción": "success"}}\n',
    ["generators/líneas.lua"] = [[return {
      options = { ["título"] = { type = "string" } },
      generate = function(job) return { ["a.txt"] = job.options["título"] } end,
    }]],
  }

  it("match on the command line", function()
    local folder = game.folder(FILES)
    for _, line in ipairs {
      "show|Guardián",
      "search|Acción --> ? : balón|--prop|Ímpetu=2|--weight|Ímpetu=2|--text|Guardián",
      "search|--like|Guardián",
      "compare|Guardián|Guardián",
      "properties|Guardián",
      "uses|balón",
      "check|Guardián",
      "trace|Guardián|--inputs|in.jsonl",
      "generate|líneas|Guardián|--set|título=x|--check",
      "test|Guardián",
      "rename|action|Acción|Canción|--dry-run",
      "copy|behaviour|Guardián|Capitán|--dry-run",
      "delete|behaviour|Guardián|--dry-run",
      "set|Guardián|--prop|Ímpetu=3|--dry-run",
      "add|sensor|balón",
      "adapt|Acción --> ?|--from|Guardián",
    } do
      local function run(text)
        local words = {}
        for word in text:gmatch "[^|]+" do
          table.insert(words, word)
        end
        return support.boceto(words, { cwd = folder })
      end
      local composed = run(line)
      assert.not_equal(2, composed.status, composed.stderr)
      assert.same(composed, run(game.nfd(line)), line)
    end
  end)

  it("match through the Lua API", function()
    local script = [[
      local repo = ...
      local keeper = assert(repo:get "Guardián")
      assert(keeper:state "Atrás" and keeper:transition("Atrás", "Área") and keeper:set_initial "Área")
      assert(repo:declaration("sensor", "balón") and repo:team "Guardián" and repo:plan "Guardián")
      assert(#repo:behaviours { name = "Guardián" } == 1 and #repo:uses("action", "Acción") == 1)
      assert(repo:search { properties = { ["Ímpetu"] = 2.5 } }[1].similarity == 1)
      assert(repo:trace("Guardián", { { ["balón"] = true } }))
      assert(assert(repo:debugger "Guardián"):break_at "Área")
      assert(repo:declare { team = { { "táctica", "symbol", default = "presión" } } })
      assert(repo:save(require("boceto").tree {
        name = "Árbol",
        variables = { { "posición", "number" } },
        root = { sequence = { { condition = "posición < 1 and táctica == 'presión'" }, "Acción" } },
      }))
      local agent = assert(assert(repo:compile "Árbol"):agent { actions = { ["Acción"] = function() end } })
      agent:set("posición", 2)
      assert(agent:get "posición" == 2)
      agent:set("táctica", "presión")
      return agent:get "táctica", repo:names()]]
    for _, source in ipairs { script, game.nfd(script) } do
      local repo <close> = game.open()
      assert.same({ "presión", { "Guardián", "Árbol" } }, { assert(load(source))(repo) })
    end
  end)
end)

describe("a no-break space", function()
  it("parts the words of a condition, unless it is in backticks", function()
    local core = require "boceto.core"
    assert.same(assert(core.parse "not a and 1 < b"), core.parse "not\u{A0}a \u{A0} and 1\u{A0}< b\u{A0}")
    assert.equal("`a\u{A0}b`", core.quote "a\u{A0}b")
  end)
end)

describe("a key of JSON", function()
  local json_lines = require "boceto.host.json_lines"

  it("is refused if it is given twice, at any depth and in either form", function()
    for _, line in ipairs {
      '{"balón": true, "balón": false}',
      '{"balón": false, "x": 1, "balón": false}',
      '{"$results": {"balón": null, "balón": 1}}',
      game.nfd '{"balón": true, ' .. '"balón": false}',
    } do
      assert.matches("'balón' is given twice", select(2, json_lines.parse(line)))
    end
  end)

  it("keeps its case, as text does, beside TRUE", function()
    assert.same(
      { True = true, a = ': TRUE", [False' },
      (json_lines.parse [[{"True": TRUE, "a": ": TRUE\", [False",}]])
    )
  end)
end)
