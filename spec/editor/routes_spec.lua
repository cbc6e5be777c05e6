local dkjson = require "dkjson"
local editor = require "spec.support.editor"
local support = require "spec.support"

local function names(library)
  local found = {}
  for i, behaviour in ipairs(library.behaviours) do
    found[i] = behaviour.name
  end
  return found
end

describe("the editor's routes", function()
  local program, parent, folder, file, server

  local function get(name)
    return assert(server:call("behaviours.get", { name = name }))
  end

  local function code(route, params)
    return (select(3, server:call(route, params)))
  end

  setup(function()
    program = editor.install { ["page/index.html"] = "" }
  end)

  before_each(function()
    parent = support.temp_folder()
    folder = parent .. "/game"
    file = folder .. "/behaviours/Striker.eco.xml"
    support.output { program, "init", folder }
    server = editor.start(program, folder)
  end)

  after_each(function()
    server:__close()
  end)

  it("list the library with its problems, and follow the disk", function()
    support.write(folder .. "/behaviours/Broken.eco.xml", "<")
    local library, game = assert(server:call "library.list"), assert(server:call "model.get")
    assert.same({ "game", { "Striker" }, { "game" } }, { library.name, names(library), library.repositories })
    assert.matches("Broken.eco.xml:1:", library.problems[1].message)
    assert.equal("object", getmetatable(game.model.preambles).__jsontype)
    assert.equal("array", getmetatable(game.model.messages).__jsontype)

    os.remove(folder .. "/behaviours/Broken.eco.xml")
    support.output { program, "-C", folder, "rename", "sensor", "canKick", "inReach" }
    assert.not_equal(game.version, server:call("model.get").version)
    assert(server:call("behaviours.save", get "Striker"))
  end)

  it("keep the bytes of every behaviour that is saved untouched", function()
    for _, name in ipairs { "ctf", "soccerbots" } do
      support.copy("repositories/" .. name, parent .. "/" .. name)
      assert(server:call("library.open", { name = name }))
      for _, behaviour in ipairs(names(server:call "library.list")) do
        local _, opened = server:request("/api/behaviours.get", { body = ('{"name": %q}'):format(behaviour) })
        assert.same({ 200, opened }, { server:request("/api/behaviours.save", { body = opened }) })
      end
      support.output {
        "diff",
        "-r",
        "repositories/" .. name .. "/behaviours",
        parent .. "/" .. name .. "/behaviours",
      }
    end
  end)

  it("save as a transaction that can be undone, renaming if the name has changed", function()
    local before, opened = support.read(file), get "Striker"
    opened.behaviour.name, opened.behaviour.description = "Añil <b>", "Changed"
    local saved = assert(server:call("behaviours.save", opened))
    assert.same(saved, get "Añil <b>")
    assert.equal("Changed", saved.behaviour.description)
    assert.same({ "Añil <b>" }, names(server:call "library.list"))
    support.output { program, "-C", folder, "undo" }
    assert.equal(before, support.read(file))
  end)

  it("never overwrite what another tab or program has changed", function()
    local first, second = get "Striker", get "Striker"
    first.behaviour.description, second.behaviour.description = "First", "Second"
    first = assert(server:call("behaviours.save", first))
    assert.equal("conflict", code("behaviours.save", second))
    assert.equal("exists", code("behaviours.save", { behaviour = second.behaviour }))

    local edited = support.read(file):gsub("First", "Third")
    support.write(file, edited)
    assert.equal("conflict", code("behaviours.save", first))
    assert.equal(edited, support.read(file))

    local last = get "Striker"
    support.write(file, (edited:gsub("<compCompuesto ", '%0xmlns:bo="urn:boceto:3" ')))
    assert.equal("version", code("behaviours.save", last))
    support.write(file, edited)
    support.copy(folder, parent .. "/twin")
    os.remove(file)
    assert.equal("conflict", code("behaviours.save", last))
    assert(server:call("library.open", { name = "twin" }))
    assert.equal("conflict", code("behaviours.save", last))
  end)

  it("warn of a near-duplicate, and refuse a faulty behaviour whole", function()
    local opened = get "Striker"
    opened.behaviour.name = "Twin"
    assert(server:call("behaviours.save", { behaviour = opened.behaviour }))
    assert.same({ { name = "Striker", distance = 0 } }, server:call("suggest.duplicates", { name = "Twin" }))
    opened.behaviour.name, opened.behaviour.transitions[1].when = "Renamed", "canKik"
    assert.matches("did you mean 'canKick'", (select(2, server:call("behaviours.save", opened))))
    for _, behaviour in ipairs { 3, { states = 3 }, { states = { 3 } }, { colour = "red" } } do
      local refused = code("behaviours.save", { behaviour = behaviour })
      assert.is_true(refused == "invalid" or refused == "type" or refused == "unknown", refused)
    end
    assert.same({ "Striker", "Twin" }, names(server:call "library.list"))
  end)

  it("copy, rename and delete", function()
    assert(server:call("library.copy", { name = "Striker", to = "Copy" }))
    assert.equal("exists", code("library.rename", { name = "Copy", to = "Striker" }))
    assert(server:call("library.rename", { name = "Copy", to = "../../Out" }))
    assert(server:call("library.delete", { name = "Striker" }))
    assert.same({ "../../Out" }, names(server:call "library.list"))
    assert.same({ 1, { "game" } }, { #support.list(folder .. "/behaviours"), support.list(parent) })
  end)

  it("import uploaded texts, and name them in messages", function()
    local text = support.read(file):gsub('"Striker"', '"Guest"')
    local report =
      assert(server:call("library.import", { files = { { name = "guest.eco.xml", text = text } } }))
    assert.same({ "Guest" }, report.added)
    assert.same({ "Guest", "Striker" }, names(server:call "library.list"))
    local _, message = server:call("library.import", { files = { { name = "bad.xml", text = "<" } } })
    assert.matches("^bad.xml:", message)
  end)

  it("import a folder with its includes, and none from outside it", function()
    local function upload(include)
      local main =
        '<root BTCPP_format="4"><include path="%s"/><BehaviorTree ID="Go"><SubTree ID="Part"/></BehaviorTree></root>'
      return server:call("library.import", {
        files = {
          { name = "robot/trees/main.xml", text = main:format(include) },
          {
            name = "robot/lib/part.xml",
            text = '<root><BehaviorTree ID="Part"><Wave/></BehaviorTree></root>',
          },
          { name = "robot/package.xml", text = "<package/>" },
          { name = "robot/README.md", text = "A robot" },
        },
      })
    end
    support.write(parent .. "/outside.xml", '<root><BehaviorTree ID="Part"><Bow/></BehaviorTree></root>')
    for _, include in ipairs {
      parent .. "/outside.xml",
      ("../"):rep(20) .. parent .. "/outside.xml",
      "gone.xml",
    } do
      assert.matches(
        "^robot/trees/main.xml:1: the included file .* is not among those given",
        (select(2, upload(include)))
      )
    end
    assert.same({ "Go", "Part" }, assert(upload "../lib/part.xml").added)
    for _, name in ipairs { "a/../b.xml", "a//b.xml", "a/" } do
      assert.equal("invalid", code("library.import", { files = { { name = name, text = "" } } }))
    end
    local _, message = server:call("library.import", { files = { { name = "a/bad.xml", text = "<" } } })
    assert.matches("^a/bad.xml:1:", message)
  end)

  it("import a file in the encoding that it declares", function()
    local latin = support.read(file):gsub('"Striker"', '"A\xF1il"'):gsub("UTF%-8", "ISO-8859-1")
    for _, ending in ipairs { "", "\n", "\n\n" } do -- each length of padding
      local bytes = support.output({ "base64", "-w0" }, { stdin = latin .. ending })
      local report = assert(server:call("library.import", { files = { { name = "a.xml", bytes = bytes } } }))
      assert.equal("Añil", report.added[1] or report.unchanged[1])
    end
  end)

  it("take names and never paths", function()
    local elsewhere = support.copy(folder)
    support.output { "ln", "-s", elsewhere, parent .. "/link" }
    for _, name in ipairs { elsewhere, "../game", "..", "a/b", "", 3 } do
      assert.equal("invalid", code("library.open", { name = name }))
      assert.equal("invalid", code("library.create", { name = name }))
      assert.equal("invalid", code("library.list", { repository = name }))
      local refusal = name == "a/b" and "unknown" or "invalid" -- that is a folder with nothing to import
      assert.equal(refusal, code("library.import", { files = { { name = name, text = "" } } }))
    end
    assert.equal("invalid", code("library.open", { name = "link" }))
    assert.equal("invalid", code("library.list", { repository = "link" }))
    assert.equal("unknown", code("behaviours.get", { name = elsewhere .. "/behaviours/Striker.eco.xml" }))
    assert.same({ "game" }, server:call("library.list").repositories)
  end)

  it("create and switch repositories, even from outside one", function()
    local outside <close> = editor.start(program, parent)
    assert.is_nil(outside:call("library.list").name)
    assert.matches("no repository is open", (select(2, outside:call("behaviours.get", { name = "Striker" }))))
    assert(outside:call("library.create", { name = "new one" }))
    local made = outside:call "library.list"
    assert.same({ "new one", {}, { "game", "new one" } }, { made.name, made.behaviours, made.repositories })
    assert.equal("exists", select(3, outside:call("library.create", { name = "game" })))
    assert(outside:call("library.open", { name = "game" }))
    assert.same({ "Striker" }, names(outside:call "library.list"))
  end)

  it("take an accented repository or team in either Unicode form", function()
    support.copy("repositories/soccerbots", parent .. "/Niño")
    assert.equal("exists", code("library.create", { name = "Nin\u{303}o" }))
    assert(server:call("library.open", { name = "Nin\u{303}o" }))
    support.write(parent .. "/Niño/teams/Peña.txt", "KickBall")
    assert(
      server:call("match.start", { behaviour = get("KickBall").behaviour, west = "", east = "Pen\u{303}a" })
    )
  end)

  it("keep each tab to the repository that it names, with its runs", function()
    local behaviour = get("Striker").behaviour
    local run = assert(server:call("stepping.start", { behaviour = behaviour }))
    assert(server:call("library.create", { name = "other" }))
    assert(server:call("stepping.start", { behaviour = { kind = "machine", states = { "Idle" } } }))
    assert(server:call("stepping.step", { id = run.id, repository = "game" }))
    behaviour.name = "New"
    assert(server:call("behaviours.save", { behaviour = behaviour, repository = "game" }))
    assert.same({ "New", "Striker" }, names(server:call("library.list", { repository = "game" })))
    assert.same({}, names(server:call "library.list"))
  end)

  it("go by an unsaved game model for one request, and never write it", function()
    local before, model = support.read(folder .. "/game.gm.xml"), server:call("model.get").model
    table.insert(model.sensors, { name = "tired", type = "boolean" })
    local behaviour = get("Striker").behaviour
    behaviour.transitions[1].when = "tired"
    table.insert(model.properties, { name = "Pace", min = 0, max = 1, default = 0 })
    for _, unsaved in ipairs { false, model, false } do
      local params = { behaviour = behaviour, properties = { Pace = 1 }, drafts = {} }
      params.drafts[1] = unsaved and { id = "a1", model = true, value = unsaved } or nil
      assert.equal(not unsaved, dkjson.encode(server:call("findings.of", params)):find "'tired'" ~= nil)
      assert.equal(not unsaved, not server:call("suggest.search", params))
      assert.equal(not unsaved, not server:call("stepping.start", params))
    end
    assert.equal(before, support.read(folder .. "/game.gm.xml"))
  end)
end)
