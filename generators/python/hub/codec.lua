-- The part of boceto_link.py that writes and reads records.
return [==[
# ---- Records ----


def _spell(value: float | str) -> bytes:
    if isinstance(value, str):
        return _spell(len(value.encode())) + value.encode()
    if not (0 <= value < 65536 and value % 1 == 0 and math.copysign(1, value) > 0):
        return struct.pack("<Bd", 255, value)
    return bytes([int(value)]) if value < 254 else struct.pack("<BH", 254, int(value))


def _record(code: int, values: Iterable[float | str]) -> bytes:
    payload = b"".join(map(_spell, values))
    return struct.pack("<I", code + 256 * len(payload)) + payload


def _numbers_of(payload: bytes) -> list[float]:
    """The numbers of a record, or none if the last is cut."""
    numbers, at = [], 0
    while at < len(payload):
        form = {254: "<xH", 255: "<xd"}.get(payload[at], "B")
        if at + struct.calcsize(form) > len(payload):
            return []
        numbers.append(float(struct.unpack_from(form, payload, at)[0]))
        at += struct.calcsize(form)
    return numbers


]==]
