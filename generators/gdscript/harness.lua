-- For `boceto generator test gdscript`: see docs/generator-tests.md.
local kit = require "kit"

-- A game is given the main script as `_main`, since no name of a designer's begins with "_".
local MAIN = kit.template [[
extends SceneTree

var _main = self
var cells = []
var players = []
var agents = []
var pieces = []
var buffer = StreamPeerBuffer.new()
var kept
var numbers

func write(text):
	pieces.append(text)

# Godot prints too few digits, so this gives the bytes.
func write_number(value):
	buffer.seek(0)
	buffer.put_double(value)
	write(" %d" % value if typeof(value) == TYPE_INT else " x" + buffer.data_array.hex_encode())

func heed(cell):
	${heed}
@for spaced units
class Game_${name}:
	var _main
	func _init(main, player):
		_main = main
		_main.agents[player] = load("res://${name}.gd").new(self)
	func _play(player, command, n):
		var agent = _main.agents[player]
		${play}
	func log_line(line):
		${note}
	@for asked
	func ${name}(${parameters}):
		${body}
	@end
@end

func obey(command, a, n):
	${obey}

# A fault ends only the function that it is in, so Godot still quits.
func _init():
	players.resize(${team})
	agents.resize(${team})
	for _i in range(${cells}):
		cells.append(0.0)
	var input = File.new()
	input.open("res://input.txt", File.READ)
	for line in input.get_as_text().split("\n", false):
		var words = line.split(" ")
		obey(int(words[0]), int(words[1]), int(words[2]))
	print(PoolStringArray(pieces).join(""), "\ndone")
	quit()
]]

return kit.harness.program {
  recipe = {
    -- Without this check, Godot exits with 0 after a script fails to parse.
    build = { { "godot3-server", "--check-only", "-s", "main.gd" } },
    run = { { "godot3-server", "-s", "main.gd" } },
  },
  language = require("gdscript").language,
  syntax = {
    ["/"] = "%s / %s",
    cell = "_main.cells[%s]",
    heed = "_main.heed(%s)",
    numbers = "_main.numbers",
    print_number = "_main.write_number(%s)",
    print_text = "_main.write(%s)",
    result = "[null, 1, 2, 3][%s]",
    create = "players[%s] = Game_%s.new(self, player)",
    play = "players[%s]._play(player, %s, %s)",
    team = "agents[0].deliver(agents)",
    keep = "_main.kept = var2bytes(agent.state)",
    restore = "_main.agents[player] = agent.get_script().new(self, bytes2var(_main.kept))",
    no_step = "",
  },
  bodies = {
    doubled = "2 * game.x()",
    add = "out.total += amount\nreturn RUNNING if first else SUCCESS",
    halt_add = "game.walk(false)",
    mark = "out.total = amount",
  },
  files = function(frame)
    return { ["main.gd"] = MAIN(frame) }
  end,
}
