-- The parts of a script that load a saved state: see kit/layout.lua.
local kit = require "kit"

local M = {}

M.constants = kit.template [[
# These are saved with the state. They give each place and each value a key that is made of its names.
const _LAYOUT = [
	@for layout.lines: ${item},
]
const _FIELDS = {${join(layout.slots, '"$name": $address')}}
# A state of Boceto 1.0 lacks these.
const _ADDED = [${join(layout.added, '"$name"')}]
]]

M.functions = kit.template [=[


# Returns whether the saved state fits.
func _take(saved):
	var named = saved.has("_layout")
	if named and saved._layout[0] != _LAYOUT[0]:
		var numbers = _numbers_of(saved)
		if numbers == null:
			return false
		_busy = true
		${layout.restore}(numbers)
		_busy = false
		return true
	var fresh = state
	if not named and not fresh.has_all(saved.keys()):
		return false
	var taken = fresh.duplicate()
	for key in _FIELDS:
		if named or not key in _ADDED:
			var value = saved.get(key)
			var kind = TYPE_INT if typeof(value) == typeof(0.5) else typeof(value)
			var usual = TYPE_INT if typeof(fresh[key]) == typeof(0.5) else typeof(fresh[key])
			if kind != usual or kind == TYPE_ARRAY and value.size() != fresh[key].size():
				return false
			taken[key] = value
	state = taken
	${layout.check}()
	state = fresh
	if taken.${layout.verdict} != SUCCESS:
		return false
	for key in taken:
		saved[key] = taken[key]
	state = saved
	return true


func _numbers_of(saved):
	var numbers = {}
	for i in range(saved._layout.size()):
		numbers[i] = saved._layout[i] * 1.0
	for key in saved._fields:
		var values = saved.get(key) if typeof(saved.get(key)) == TYPE_ARRAY else [saved.get(key)]
		for i in range(values.size()):
			if values[i] == null:
				return null
			numbers[int(saved._fields[key]) + i] = (int(values[i]) if typeof(values[i]) == TYPE_BOOL else values[i]) * 1.0
	return numbers


func _recall(saved, key, index, otherwise):
	for i in range(2, int(saved[1]), 2):
		if saved[i] == key:
			otherwise = saved[int(saved[i + 1] + index)]
			if otherwise != 0.0:
				break
	return otherwise


func _moved(saved, old):
	while old != 0.0:
		for place in range(1, _PLACES.size() + 1):
			if _LAYOUT[2 * place] * 1.0 == saved[2 * int(old)]:
				return place
		old = saved[2 * int(old) + 1]
	return 0
]=]

return M
