# Starts main.gd, and is the link's transport: run.mjs carries its bytes to a socket and back.
extends RefCounted

var port = 0
var is_open = false
var heard = PackedByteArray()
var said = PackedByteArray()


func start(tree):
	RenderingServer.render_loop_enabled = false
	ProjectSettings.set_setting("boceto/link", {"transport": self, "release": true, "repository": "res://"})
	tree.root.add_child(load("res://main.gd").new())


func remove(path):
	if FileAccess.file_exists(path):
		DirAccess.remove_absolute(path)


func give(hex, is_still_open):
	heard += hex.hex_decode()
	is_open = is_still_open


# The port that was dialled in this frame, or 0, and what was sent.
func take():
	var news = "%d %s" % [port, said.hex_encode()]
	port = 0
	said.clear()
	return news


func dial(to):
	port = to
	is_open = true
	heard.clear()
	return true


func send(bytes):
	said += bytes
	return bytes.size()


func receive(buffer):
	buffer.put_data(heard)
	heard = PackedByteArray()
	return is_open


func close():
	pass
