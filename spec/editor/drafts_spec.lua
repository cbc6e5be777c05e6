local editor = require "spec.support.editor"
local support = require "spec.support"

describe("the editor's drafts", function()
  local program, folder

  setup(function()
    program = editor.install { ["page/index.html"] = "" }
  end)

  before_each(function()
    folder = support.temp_folder() .. "/game"
    support.output { program, "init", folder }
  end)

  it("outlast the server until they are removed, and a damaged one hides no other", function()
    local text = '{"id":"a1","value":{"states":[],"name":"Añil"}}'
    do
      local first <close> = editor.start(program, folder)
      assert(first:call("drafts.put", { id = "a1", text = text }))
    end
    support.write(folder .. "/.boceto-drafts/b2.json", '{"id":')
    local second <close> = editor.start(program, folder)
    assert.same({ { id = "a1", title = "Añil", present = false } }, second:call "drafts.list")
    assert.equal(text, second:call("drafts.get", { id = "a1" }).text)
    assert(second:call("drafts.put", { id = "a1" }))
    assert.same({ ".gitignore", "b2.json" }, support.list(folder .. "/.boceto-drafts"))
  end)

  it("bring the next server to the port where the browser keeps those that were never sent", function()
    local port
    do
      local first <close> = editor.start(program, folder)
      assert(first:call("drafts.list", { tab = "one" }))
      port = first.port
    end
    local second <close> = editor.start(program, folder)
    local third <close> = editor.start(program, folder)
    assert.equal(port, second.port)
    assert.not_equal(port, third.port)
  end)

  it("are refused under a path, or for a repository that is not there", function()
    local server <close> = editor.start(program, folder)
    assert.equal("invalid", select(3, server:call("drafts.put", { id = "../a1", text = "{}" })))
    assert.is_nil((server:call("drafts.put", { repository = "other", id = "a1", text = "{}" })))
    assert.is_false(support.exists(folder .. "/.boceto-drafts"))
  end)
end)
