-- The part of boceto_link.gd that writes and reads records.
return [==[
# Records ------------------------------------------------------------------------------------------


func _utf8(text):
	return text.to_utf8() if _is_old else text.to_utf8_buffer()


func _is_name(text):
	var bytes = Array(_utf8(text)) if typeof(text) == TYPE_STRING else [0]
	return bytes.size() <= LONGEST_NAME and not bytes.has(127) and (bytes + [32]).min() >= 32


# Only its angle tells -0.0 from 0.0.
func _put(buffer, value):
	if typeof(value) == TYPE_STRING:
		var bytes = _utf8(value)
		_put(buffer, bytes.size())
		buffer.put_data(bytes)
	elif not (value >= 0 and value < 65536 and int(value) == value and atan2(value, -1.0) > 0.0):
		buffer.put_u8(255)
		buffer.put_double(value * 1.0)
	elif value < 254:
		buffer.put_u8(int(value))
	else:
		buffer.put_u8(254)
		buffer.put_u16(int(value))


func _record(buffer, type, values, from = 0, below = -1):
	var start = buffer.get_size()
	buffer.seek(start)
	buffer.put_u32(0)
	for i in range(from, values.size() if below < 0 else below):
		_put(buffer, values[i])
	buffer.seek(start)
	buffer.put_u32(type | (buffer.get_size() - start - 4) << 8)


# The numbers of a record, or none if the last is cut.
func _numbers_until(end):
	var numbers = []
	while _heard.get_position() < end:
		var first = _heard.get_u8()
		if _heard.get_position() + (8 if first == 255 else 2 if first == 254 else 0) > end:
			return []
		numbers.append(_heard.get_double() if first == 255 else 1.0 * (_heard.get_u16() if first == 254 else first))
	return numbers


# A buffer of what another has from a position on.
func _rest(buffer, from):
	var rest = StreamPeerBuffer.new()
	if from < buffer.get_size():
		buffer.seek(from)
		rest.data_array = buffer.get_data(buffer.get_size() - from)[1]
	return rest


]==]
