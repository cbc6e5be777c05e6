# A Godot game for the link's specs, like ../game.c, on the add-on for Guard, Civilian and Boss. It
# prints "ready", and "Mark" when that action first runs, and ends after two minutes.
extends Node

const KINDS = {"Guard": "guard", "Elite": "guard", "Civilian": "civilian", "Boss": "boss"}
const EACH = 25
const FRAMES = 120 * 60

# What a person of any behaviour senses and does. Each goes through the same two seconds, five frames
# after the one before.
const PERSON = """extends "res://addons/boceto/%s_agent.gd"
var number
func phase(): return (get_parent().frame + 5 * number) %% 120
func here(): return Vector2(phase() / 8.0, number)
func health(): return 100
func target(): return 1
func sees(_who): return phase() >= 100
func position(_who): return Vector2(20, number)
func beat(leg): return Vector2(4 * leg, number)
func kitchen(): return Vector2(12, 0)
func walk(_first, _to, _speed): return SUCCESS if phase() %% 30 == 29 else RUNNING
func face(_first, _to): pass
func look_around(_first): pass
func attack(_first, _who, _damage): pass
func mark(_first): get_parent().mark()
"""


var frame = 0
var is_marked = false


# It runs also while the game is paused, in either version of Godot.
class Limit extends Node:
	func _physics_process(_delta):
		if Engine.get_physics_frames() > FRAMES:
			get_tree().quit()


func _ready():
	for kind in KINDS:
		var script = GDScript.new()
		script.source_code = PERSON % KINDS[kind]
		script.reload()
		for number in range(EACH):
			var person = script.new()
			person.number = number
			person.team = str(number)
			person.label = "%s %d" % [kind, number + 1]
			if kind == "Elite":
				person.variant = kind
			add_child(person)
	var limit = Limit.new()
	limit.set("pause_mode", 2)
	limit.set("process_mode", 3)
	add_child(limit)
	printerr("ready") # Godot buffers its other stream


func _physics_process(_delta):
	frame += 1
	for person in get_children():
		if person.has_method("send_noise") and person.phase() == 40:
			person.send_noise(Vector2(6, person.number))


func mark():
	if not is_marked:
		printerr("Mark")
	is_marked = true
