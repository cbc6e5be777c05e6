local boceto = require "boceto"
local editor = require "spec.support.editor"
local lfs = require "lfs"
local live = require "spec.support.live"
local support = require "spec.support"

local game = editor.routes "game"

local ENTER = '{"agent":1,"time":%d,"what":"enter","why":"start","path":["%s"]}\n'

describe("the editor's Game panel", function()
  local repo
  setup(function()
    repo =
      assert(boceto.open(support.copy("repositories/soccerbots", support.temp_folder() .. "/soccerbots")))
  end)
  teardown(function()
    repo:close()
  end)

  local function open(path, text)
    return game.open(repo, { name = "KickBall", path = path, text = text })
  end

  it("follows a growing log, and waits for the end of a line", function()
    local text = ENTER:format(0, "Walk Towards Ball") .. ENTER:format(16, "Kick")
    support.write(repo.path .. "/grows.jsonl", text:sub(1, -10))
    local id = assert(open "grows.jsonl").id
    local params = { id = id, track = assert(game.follow(repo, { id = id, agent = 1 })).track }
    assert.equal(1, game.look(repo, params).run.moment.position)
    support.write(repo.path .. "/grows.jsonl", text)
    assert.equal(2, game.look(repo, params).run.moment.position)
    params.name = "from-a-log"
    params.operation = "save_scenario"
    assert.matches("a log holds no values", (select(2, game.ask(repo, params))))
  end)

  it("reads no file outside the repository", function()
    local outside = repo.path .. "-beside/a.jsonl"
    support.write(outside, ENTER:format(0, "Kick"))
    assert(lfs.link(outside, repo.path .. "/link.jsonl", true))
    for _, path in ipairs { outside, "../soccerbots-beside/a.jsonl", "link.jsonl", "teams" } do
      assert.equal("missing", select(3, open(path)))
    end

    local swapped = repo.path .. "/swapped.jsonl"
    support.write(swapped, "")
    local id = assert(open "swapped.jsonl").id
    assert(os.rename(repo.path .. "/link.jsonl", swapped))
    assert.equal("missing", select(3, game.look(repo, { id = id })))
  end)

  it("refuses a log past the limit, and places a fault in the file that the user picked", function()
    assert.equal("limit", select(3, open("mine.jsonl", ("\n"):rep((8 << 20) + 1))))
    assert.matches(
      "^mine%.jsonl:2: not JSON",
      (select(2, open("mine.jsonl", ENTER:format(0, "Kick") .. "{")))
    )
  end)

  it("saves a recording only as a new file in the repository", function()
    assert(game.listen(repo))
    finally(function()
      game.stop(repo)
    end)
    assert.same({ path = "recordings/run.bocl" }, game.save_recording(repo, { name = "run" }))
    assert.equal("exists", select(3, game.save_recording(repo, { name = "run.bocl" })))
    assert.matches("not a plain name", (select(2, game.save_recording(repo, { name = "../run" }))))
  end)

  it("gives a game what is saved while no tab asks for anything #plain", function()
    local stealth <close> = live.repository()
    local server <close> = editor.start(support.program, stealth.path)
    assert(server:call "game.listen")
    local yard <close> = live.start(live.c_game(stealth), stealth.path)
    yard:await "ready"
    assert(stealth:save(live.marked(stealth)))
    yard:await "Mark"
  end)
end)
