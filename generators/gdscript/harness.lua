-- For `boceto generator test gdscript`: see docs/generators.md.
local kit = require "kit"

-- No name of a designer's begins with "_", so no parameter hides _main.
local MAIN = kit.template [[
extends SceneTree

var cells = {}
var held = {}
var troubles = {}
var agents = [null, null, null]
var agent
var lines = PoolStringArray()
var buffer = StreamPeerBuffer.new()

func say(line, values):
	for value in values:
		if typeof(value) == TYPE_REAL:
			buffer.seek(0)
			buffer.put_double(value)
			value = "x" + buffer.data_array.hex_encode()
		line += " " + str(value)
	lines.append(line)

func heed(cell):
	match troubles.get(cell, 0):
		2: agent.tick(10)
		3: agent.stop()
		4: agent.start()
		5: agent.deliver(agents)

# A fault ends only the function that it is in, so Godot still quits.
func _init():
	play()
	print(lines.join("\n"))
	quit()

func play():
	var kinds = [null${join(units, ", Game$number", "")}]
	var games = [null, null, null]
	var input = File.new()
	input.open("res://input.txt", File.READ)
	for line in input.get_as_text().split("\n", false):
		var words = line.split(" ")
		var a = int(words[1]) - 1
		var n = int(words[2])
		agent = agents[a] if a >= 0 and a < 3 else null
		match int(words[0]):
			1: cells[a + 1] = n${not plays.integers and " * 1.0"}
			2, 15:
				var saved = bytes2var(var2bytes(agent.state)) if words[0] == "15" else null
				games[a] = kinds[n].new()
				games[a]._main = self
				agents[a] = load(games[a]._PATH).new(games[a], saved)
			3: agents[a].seed(n)
			4: games[a]._send(agent, n)
			5: say("status", [agents[a].tick(n)])
			6:
				say("variables", games[a]._variables(agents[a].state))
				if games[a]._LOST: say("lost", [agent.call(games[a]._LOST)])
				say("path", [PoolStringArray(agents[a].active()).join("/")])
				@if plays.leaves: for leaf in agent.leaves(): say("leaf", [PoolStringArray(leaf).join("/")])
			7: agents[a].stop()
			8: agents[a].start()
			9: agents[a] = agents[a].get_script().new(games[a], bytes2var(var2bytes(agents[a].state)))
			10: agents[0].deliver(agents)
			11: say("status", [agent.tick() if n == 1 else agent.tick([NAN, -10, INF][n - 2])])
			12: troubles[a + 1] = n
			13: cells[a + 1] = [INF, -INF, NAN, -"0".to_float()][n - 1]
			14: agent.state[games[a]._FIRST] = n
			16: held[a + 1] = n
			17: held[a + 1] = held[a + 1] * 65536.0 + n
			18: held[a + 1] = held[a + 1] / float(n)
			19: cells[a + 1] = held[n]
			20: games[a]._assign(agent.state, n)
	say("done", [])
@for units

class Game${number}:
	const _PATH = "res://${name}.gd"
	const _LOST = "${lost}"
	const _FIRST = "${variables[1] and variables[1].name or ""}"
	var _main
	func _send(agent, n):
		@for events: if n == ${index}: ${tells and '_main.say("sent", ['}agent.${name}(${join(lanes, "_main.held[$number]$test")})${tells and "])"}
		pass
	func _assign(state, n):
		@for settable: if n == ${index}: state.${name} = _main.held[1]${test}
		pass
	func _variables(state):
		return [${join(variables, "state.$name")}]
@if log
	func log_line(line):
		_main.say("log", [line])
@end
@for asked
	func ${name}(${parameters}):
@if kind == "sensor"
		_main.heed(${cell})
		return _main.cells[${cell}]${join(values, " + $path", "")}${returns == "boolean" and " != 0"}
@else
		_main.say("${kind == "halt" and "halt" or "act"} ${cell}", [${join(values, "$path")}])
		@for outputs: ${path} = _main.cells[${cell}]${kind == "boolean" and " != 0"}
		_main.heed(${cell})
		return int(_main.cells[${cell}]) if _main.cells[${cell}] else null
@end
@end
@end
]]

---@type kit.Harness
return {
  plays = kit.edges,
  recipe = {
    -- Without this check, Godot exits with 0 after a script fails to parse.
    build = { { "godot3-server", "--check-only", "-s", "main.gd" } },
    run = { { "godot3-server", "-s", "main.gd" } },
  },
  generate = function(job)
    return { ["main.gd"] = MAIN(kit.harness(job)) }
  end,
}
