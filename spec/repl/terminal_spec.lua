local support = require "spec.support"
local terminal = require "spec.support.terminal"

local ECHO = [[
local terminal = require "cli.terminal"
local function complete() return { "añadir", "año", "step" } end
repeat
  local line, reason = terminal.read("? ", { history = "echo", complete = complete })
  print(("[%s]"):format(line or reason))
until reason == "end"
]]

describe("cli.terminal", function()
  local script
  setup(function()
    script = support.temp_folder { ["echo.lua"] = ECHO } .. "/echo.lua"
  end)

  it("edits, completes and recalls accented text, whatever the locale", function()
    local term <close> = terminal.boceto({ "run", script }, { env = { LC_ALL = "C" } })
    term:expect "? "
    term:send "s\t a\t\t"
    term:expect "añadir  año\n"
    term:send "o\r"
    term:expect "[step año]\n? "
    term:send(terminal.UP .. terminal.LEFT .. "\127é\r")
    term:expect "[step aéo]\n? "
    term:send(terminal.CTRL_C)
    term:expect "[interrupted]\n? "
    assert.equal(0, term:finish())
    term:expect "[end]"
  end)

  it("reads a pipe with no prompt, and drops a byte order mark and carriage returns", function()
    assert.equal("[a]\n[b]\n[end]\n", support.boceto({ "run", script }, { stdin = "\u{FEFF}a\r\nb" }).stdout)
  end)
end)
