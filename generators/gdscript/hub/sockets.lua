-- The part of boceto_link.gd that sends bytes to a socket or a file.
return [==[
# A transport has these four methods. `send` gives how many bytes it took, or -1 once the line is
# lost, and `receive` adds what has come to a StreamPeerBuffer, and gives false once it is lost.
class Socket:
	var peer = StreamPeerTCP.new()

	func dial(port):
		return peer.connect_to_host("127.0.0.1", port) == OK

	func send(bytes):
		if peer.get_status() != peer.STATUS_CONNECTED:
			return 0
		peer.set_no_delay(true)
		var sent = peer.put_partial_data(bytes)
		return sent[1] if sent[0] == OK else -1

	func receive(buffer):
		if peer.has_method("poll"):
			peer.call("poll")
		if peer.get_status() != peer.STATUS_CONNECTED:
			return peer.get_status() == peer.STATUS_CONNECTING
		var count = peer.get_available_bytes()
		if count > 0:
			buffer.put_data(peer.get_partial_data(count if count < 65536 else 65536)[1])
		return true

	func close():
		peer.disconnect_from_host()


class Recorder:
	var file

	func send(bytes):
		file.store_buffer(bytes)
		return bytes.size()

	func receive(_buffer):
		return true

	func close():
		file.close()


]==]
