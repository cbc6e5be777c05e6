local game = require "spec.files.game"
local support = require "spec.support"

describe("a file that is no longer generated #plain", function()
  local folder

  local function emit(...)
    local source = "return { generate = function() return { %s = '' } end }"
    support.write(folder .. "/generators/some.lua", source:format(table.concat({ ... }, " = '', ")))
  end

  local function generate(...)
    local result = support.boceto({ "generate", "some", "Guardián", "-o", "out", ... }, { cwd = folder })
    return { result.status, result.stderr:match "(%S+): is no longer generated" }
  end

  before_each(function()
    folder = game.folder()
    emit("a", "b")
    assert.same({ 0 }, generate())
  end)

  it("fails --check until it is deleted", function()
    emit "a"
    assert.same({ 0, "out/b" }, generate())
    assert.same({ 1, "out/b" }, generate "--check")
    assert(os.remove(folder .. "/out/b"))
    assert.same({ 0 }, generate "--check")
  end)

  it("is not reported while another command gives it", function()
    assert.same({ 0 }, generate("--set", "other=1"))
    emit "a"
    assert.same({ 0 }, generate "--check")
  end)
end)
