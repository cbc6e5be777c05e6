local game = require "spec.files.game"
local support = require "spec.support"

local TREE =
  [[<root BTCPP_format="4"><BehaviorTree ID="ñu"><Esperar segundos="0.25"/></BehaviorTree></root>]]

describe("a Spanish locale", function()
  local spanish

  -- In Latin-1 it also takes the bytes of UTF-8 for letters and control characters.
  setup(function()
    local locales = support.temp_folder()
    support.output { "localedef", "-i", "es_ES", "-f", "ISO-8859-1", locales .. "/es_ES" }
    spanish = { LOCPATH = locales, LC_ALL = "es_ES" }
  end)

  local function host(when)
    local folder = game.folder { ["tree.xml"] = TREE }
    local result = support.lua(
      { support.root .. "/spec/files/host.lua", ".", when },
      { env = spanish, cwd = folder }
    )
    assert.equal(0, result.status, result.stderr)
    local saved = {}
    for path, bytes in pairs(game.contents(folder)) do
      saved[path:sub(#folder + 2)] = bytes
    end
    return result.stderr, result.stdout, saved
  end

  it("that a host has set changes no result and no file, and stays set", function()
    local own, results, saved = host "never"
    assert.equal("0.5 false", own)
    assert.matches('valor="4.75"', saved["behaviours/Zorro.eco.xml"], 1, true)
    for _, when in ipairs { "before", "after" } do
      assert.same({ "0,5 true", results, saved }, { host(when) })
    end
  end)

  it("that a C program has set changes no number that the core reads or writes", function()
    local argv = { support.c_program "spec/files/host.c", game.folder() .. "/behaviours/Guardián.eco.xml" }
    local written = support.output(argv, { env = { LC_ALL = "C" } })
    assert.matches('x="80%.5".*valor="0%.25"', written)
    assert.same({ stdout = written, stderr = "0,5", status = 0 }, support.run(argv, { env = spanish }))
  end)

  it("in the environment changes nothing that the command prints #plain", function()
    local arguments = { "-C", game.folder(), "search", "Acción --> ?", "--prop", "Ímpetu=1.5" }
    local result = support.boceto(arguments, { env = spanish })
    assert.matches("0%.%d", result.stdout)
    assert.same(support.boceto(arguments), result)
  end)

  it("is back after a call that raises, and a call may yield", function()
    local script = [[
      local boceto = require "boceto"
      assert(os.setlocale "")
      local repo = assert(boceto.open ".")
      print(pcall(repo.get, repo, 1) or 0.5)
      local resume = coroutine.wrap(repo.transaction)
      resume(repo, coroutine.yield)
      resume()
      print(0.5)]]
    local result = support.lua({ "-e", script }, { env = spanish, cwd = game.folder() })
    assert.same({ "0,5\n0,5\n", "" }, { result.stdout, result.stderr })
  end)
end)
