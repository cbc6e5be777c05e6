-- The part of boceto_link.gd that pairs classes with their twins, and moves agents between them.
return [==[
# Scripts ------------------------------------------------------------------------------------------


func _compiled(source):
	var script = GDScript.new()
	script.source_code = source
	return script if script.reload() == OK else null


func _twin_of(path):
	return path.get_basename() + "_linked.gd"


# Makes these the newest scripts, if they are of one version. Like a command, it gives a refusal or "".
func _pair(path, plain, twin):
	if plain == null or twin == null or str(plain._LINKING.kinds) != str(twin._LINKING.kinds):
		return "its files do not load, or are not of one version (generate them again)"
	for seat in _seats.values():
		var game = seat.agent.game
		for name in plain._LINKING.needs if seat.path == path else []:
			if not (name in seat.agent._LINKING.needs or is_instance_valid(game) and game.has_method(name)):
				return "the game has no method '%s' (write it, and restart the game)" % name
	var events = _newest[path].events if _newest.has(path) else {}
	for name in plain._LINKING.events:
		events[name] = plain._LINKING.events[name]
	for script in [plain, twin]:
		script.set_meta("boceto_path", path)
	_newest[path] = {"plain": plain, "twin": twin, "probe": twin.new(), "events": events}
	return ""


# Reads both files again. The game may still send an event that is no longer used, and that is ignored.
func _renew(path):
	var scripts = []
	var events = _newest[path].events if _newest.has(path) else {}
	for each in [path, _twin_of(path)]:
		var file = _files.open(each, READ)
		var source = "" if file == null else file.get_as_text()
		for name in events:
			if source.find("\nfunc %s(" % name) < 0:
				source += "\nfunc %s(%s):\n\treturn false\n" % [name, events[name]]
		scripts.append(_compiled(source) if source.find("\nconst _LINKING") >= 0 else null)
	return _pair(path, scripts[0], scripts[1])


func _kind_of(agent):
	return agent._LINKING.kinds[int(agent.state.get(agent._LINKING.variant, 0))]


# The state of a new agent of that variant, or of the behaviour itself if there is no such variant.
func _first_state(script, name):
	if not script.has_meta("boceto_states"):
		script.set_meta("boceto_states", {})
	var states = script.get_meta("boceto_states")
	if not states.has(name):
		var agent = script.new()
		for kind in script._LINKING.kinds:
			if kind.name == name and kind.become != "":
				agent.call(kind.become)
		states[name] = agent.state
	return states[name]


# Gives an agent another script. It and its state stay the same objects. A constant keeps the value
# that the game gave it, unless its file has changed that too, or no longer allows it.
func _move(agent, script):
	if agent.get_script() == script:
		return true
	var state = agent.state
	var fresh = script.new(agent.game)
	if not fresh.load(agent.save()):
		return false
	var before = _first_state(agent.get_script(), _kind_of(agent).name)
	var after = _first_state(script, _kind_of(agent).name)
	var probe = _newest[script.get_meta("boceto_path")].probe
	var names = script._LINKING.constants
	for i in range(names.size()):
		var name = names[i]
		fresh.state[name] = after[name]
		if typeof(before.get(name)) == typeof(after[name]) and before[name] == after[name]:
			if state[name] != after[name] and probe.link_obey([TUNE * 1.0, i + 1.0, float(state[name])]):
				fresh.state[name] = state[name]
	if after.has(script._LINKING.variant):
		fresh.state[script._LINKING.variant] = after[script._LINKING.variant]
	state.clear()
	for key in fresh.state:
		state[key] = fresh.state[key]
	agent.set_script(script)
	agent.game = fresh.game
	agent.state = state
	return true


]==]
