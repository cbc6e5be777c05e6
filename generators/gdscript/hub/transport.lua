-- The part of boceto_link.gd that finds Boceto and carries bytes.
return [==[
# The line -----------------------------------------------------------------------------------------


func _address():
	var address = _options.get("address", OS.get_environment("BOCETO_LINK"))
	var folder = ProjectSettings.globalize_path(_options.get("repository", "res://"))
	for _i in range(0 if address != "" else 1 if _options.has("repository") else MOST_FOLDERS):
		var file = _files.open((folder if folder != "" else ".") + "/.boceto/link", READ)
		if file != null:
			return file.get_line()
		folder = folder + "/.." if folder != "" else ".."
	return address


func _dial():
	_wait = (_wait + 1) % POLLS_APART
	if _wait != 1 or _is_closed or _options.has("file"):
		return false
	var words = _address().strip_edges().split(" ")
	if words.size() != 2 or words[1].length() != 32 or int(words[0]) < 1 or int(words[0]) > 65535:
		return false
	var line = _options.transport if _options.has("transport") else Socket.new()
	if line.dial(int(words[0])):
		_restart(line, words[1])
	return _line != null


# Begins or ends a connection. With no token there is no welcome to wait for.
func _restart(line, token = ""):
	for seat in _followed.duplicate():
		_unfollow(seat)
	for seat in _seats.values():
		seat.kind = 0
		seat.ticks = 0
	if _line != null:
		_line.close()
	_line = line
	_heard = StreamPeerBuffer.new()
	_unsent = StreamPeerBuffer.new()
	_welcome = null
	_kinds = {}
	_is_listed = false
	_steps = -1
	_is_paused = false
	if token != "":
		_welcome = StreamPeerBuffer.new()
		_welcome.put_u32(MAGIC)
		_record(_welcome, WELCOME, [VERSION, token.substr(16, 16), ""])
	var name = _options.get("name", ProjectSettings.get_setting("application/config/name"))
	_unsent.put_u32(MAGIC)
	_record(_unsent, HELLO, [VERSION, token.left(16), name if name != "" and _is_name(name) else "game", "Godot"])


# Each of these two gives false if the line is to be dropped.
func _hear():
	_heard.seek(_heard.get_size())
	if not _line.receive(_heard):
		return false
	var at = 0
	if _welcome != null and _heard.get_size() >= _welcome.get_size():
		_heard.seek(0)
		at = _welcome.get_size()
		if _heard.get_data(at)[1] != _welcome.data_array:
			return false
		_welcome = null
		_report()
	while _welcome == null and at + 4 <= _heard.get_size():
		_heard.seek(at)
		var head = _heard.get_u32()
		var type = head & 255
		if head >> 8 > MOST_BYTES:
			return false
		if at + 4 + (head >> 8) > _heard.get_size():
			break
		at += 4 + (head >> 8)
		if type >= WATCH and type <= LIST:
			var numbers = _numbers_until(at)
			var serial = numbers.pop_front()
			var refusal = MALFORMED if serial == null else _obey(type, numbers)
			_report()
			_record(_unsent, DONE, [0 if serial == null else serial, refusal])
	if at > 0:
		_heard = _rest(_heard, at)
	return true


func _flush():
	var count = _line.send(_unsent.data_array) if _unsent.get_size() > 0 else 0
	if count > 0:
		_unsent = _rest(_unsent, count)
	return count >= 0 and _unsent.get_size() <= 2 * MOST_BYTES
]==]
