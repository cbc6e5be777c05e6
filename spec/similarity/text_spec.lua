local boceto = require "boceto"
local core = require "boceto.core"

local function indexed(list)
  local texts = assert(core.texts())
  for id, text in ipairs(list) do
    assert(texts:set(id, { text }))
  end
  return texts
end

local function finds(query, text)
  return assert(indexed({ text }):score(query))[1] ~= nil
end

---BM25 from its definition, over lists of words that need no stemming.
local function reference(documents, query)
  local total, count, scores = 0, 0, {}
  for _, words in pairs(documents) do
    total, count = total + #words, count + 1
  end
  for _, wanted in ipairs(query) do
    local frequency, holders = {}, 0
    for id, words in pairs(documents) do
      for _, word in ipairs(words) do
        frequency[id] = word == wanted and (frequency[id] or 0) + 1 or frequency[id]
      end
      holders = holders + (frequency[id] and 1 or 0)
    end
    for id, f in pairs(frequency) do
      local norm = 1.2 * (0.25 + 0.75 * #documents[id] * count / total)
      scores[id] = (scores[id] or 0) + math.log((count + 1) / (holders + 0.5)) * 2.2 * f / (f + norm)
    end
  end
  return scores
end

describe("search by words", function()
  it("gives the BM25 of a worked example", function()
    -- 3 texts of 3 words on average; "kick" is in two, "ball" in one.
    local scores, best =
      indexed({ "kick the ball", "Kicks, kicking and then run", "wait" }):score "kick balls"
    assert.near(math.log(1.6) + math.log(8 / 3), scores[1], 1e-12)
    assert.near(math.log(1.6) * 4.4 / 3.8, scores[2], 1e-12)
    assert.is_nil(scores[3])
    assert.equal(scores[1], best)
  end)

  it("agrees with the definition as texts are set, replaced, removed, saved and loaded", function()
    math.randomseed(4)
    local vocabulary = { "ball", "goal", "kick", "run", "wall", "block", "turn", "bolt" }
    local texts, documents = assert(core.texts()), {}
    for round = 1, 400 do
      local id, words = math.random(20), {}
      for i = 1, math.random(0, 9) do
        words[i] = vocabulary[math.random(math.random(#vocabulary))]
      end
      documents[id] = round % 4 > 0 and words or nil
      if documents[id] then
        assert(texts:set(id, words))
      else
        texts:remove(id)
      end
      texts = round % 7 == 0 and assert(core.texts(texts:save())) or texts
      local query = { vocabulary[math.random(4)], vocabulary[math.random(5, 8)] }
      local expected, scores = reference(documents, query), texts:score(table.concat(query, " "))
      for other = 1, 20 do
        assert.near(expected[other] or -1, scores[other] or -1, 1e-12)
      end
    end
  end)

  it("matches across case, accents, endings and ways of joining words", function()
    for _, pair in ipairs {
      { "porteria", "Portería" },
      { "porteria", "PORTERÍAS" },
      { "porterías", "Porteri\u{301}a" },
      { "animación", "animaciones" },
      { "animacion", "animar" },
      { "defender", "defendiendo" },
      { "patrolling", "Patrols" },
      { "enemy", "enemies" },
      { "goal", "GoToGoal" },
      { "gotogoal", "GoToGoal" },
      { "goal", "go_to-goal2" },
      { "area", "IrAlÁrea" },
      { "player", "AIPlayer" },
      { "ufo", "UFOs" },
      { "strasse", "Straße" },
    } do
      assert.is_true(finds(pair[1], pair[2]), pair[2])
      assert.is_true(finds(pair[2], pair[1]) or pair[1] == "gotogoal", pair[1])
    end
    assert.is_false(finds("goal", "goat"))
    assert.is_false(finds("go", "goal"))
  end)

  it("scores GoToGoal as it does 'go to goal', and a repeated word once", function()
    local texts = indexed { "GoToGoal", "go to goal", "goal" }
    local scores = texts:score "GoToGoal"
    assert.equal(scores[1], scores[2])
    assert.same(scores, (texts:score "Go to goal, go!"))
  end)

  it("gives nothing for a query without words, or from an empty index", function()
    assert.same({ {}, 0 }, { indexed({ "kick", "" }):score " ?! " })
    assert.same({ {}, 0 }, { core.texts(core.texts():save()):score "kick" })
  end)

  it("reads the names and descriptions at every level of a behaviour", function()
    local inner =
      { "Outer", description = "bravo", states = { { "Inner", action = "Hidden" }, { action = "Kick" } } }
    local machine = assert(boceto.machine {
      name = "Keeper",
      description = "alpha",
      states = { inner, { "Planted", tree = { kind = "action", action = "Shoot", description = "delta" } } },
      transitions = { { "Outer", "Planted", description = "charlie" } },
    })
    local texts = indexed { "Keeper alpha Outer bravo Inner Kick Planted Shoot delta charlie" }
    assert(texts:set_behaviour(2, machine))
    assert(texts:set_behaviour(3, assert(core.plan(machine, nil, nil, "comparing"))))
    local scores = texts:score "Keeper alpha Outer bravo Inner Kick Planted Shoot delta charlie Hidden"
    assert.same({ scores[1], scores[1], scores[1] }, scores)
  end)

  it("saves no word that is out of use", function()
    local texts = indexed { "obsolete" }
    texts:set(1, { "fresh" })
    assert.equal(indexed({ "fresh" }):save(), texts:save())
  end)

  it("refuses damaged bytes, and survives those whose checksum was made to fit", function()
    local bytes, refused = indexed({ "GoToGoal", "", "kick kick" }):save(), 0
    for at = 1, #bytes do
      assert.equal("damaged", select(3, core.texts(bytes:sub(1, at - 1))))
      for _, flip in ipairs { 1, 4, 0x80 } do
        local changed = bytes:sub(1, at - 1) .. string.char(bytes:byte(at) ~ flip) .. bytes:sub(at + 1)
        assert.equal("damaged", select(3, core.texts(changed)))
        local body, hash = changed:sub(1, -9), 0xcbf29ce484222325
        for i = 1, #body do
          hash = (hash ~ body:byte(i)) * 0x100000001b3
        end
        local texts = core.texts(body .. ("<i8"):pack(hash))
        refused = refused + (texts and 0 or 1)
        assert.is_true(not texts or select(2, texts:score "go kick") < math.huge)
      end
    end
    assert.is_true(refused > 0 and refused < 3 * (#bytes - 8))
  end)

  it("refuses bad text and keeps what it had", function()
    local texts, many = indexed { "kick", ("long"):rep(1000) }, {}
    assert.matches("not UTF%-8", (select(2, texts:set(1, { "run", "porter\xeda" }))))
    assert.matches("not UTF%-8", (select(2, texts:score "kick \xc3")))
    assert.matches("zero byte", (select(2, texts:score "k\0i\0")))
    for i = 1, 1001 do
      many[i] = i
    end
    assert.equal("limit", select(3, texts:score(table.concat(many, " "))))
    assert.equal(2, #texts:score("kick " .. ("long"):rep(1000)))
  end)

  it("raises on misuse", function()
    local texts = indexed {}
    assert.error_matches(function()
      texts:set(0, {})
    end, "id out of range")
    assert.error_matches(function()
      texts:set(1, { 1 })
    end, "list of strings")
    do
      local _ <close> = texts
    end
    assert.error_matches(function()
      texts:score "kick"
    end, "closed")
  end)
end)
