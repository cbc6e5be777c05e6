-- The part of boceto_link.py that finds Boceto and carries bytes.
return [==[
# ---- Lines ----


class Line(Protocol):
    """A connection to Boceto. Nothing here may wait. An OSError ends it."""

    def send(self, data: bytes) -> int:
        """Returns how many of the bytes it took."""

    def receive(self) -> bytes:
        """What has come since the last call."""

    def close(self) -> None: ...


class _Socket(socket.socket):
    def __init__(self, port: int) -> None:
        super().__init__()
        self.setblocking(False)
        self.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.connect_ex(("127.0.0.1", port))

    def send(self, data: Any, flags: int = 0) -> int:
        with contextlib.suppress(BlockingIOError):
            return super().send(data, flags) if self._is_connected() else 0
        return 0

    def receive(self) -> bytes:
        try:
            data = self.recv(65536) if self._is_connected() else None
        except BlockingIOError:
            data = None
        if data == b"":
            raise ConnectionResetError
        return data or b""

    def _is_connected(self) -> bool:
        if self.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
            raise ConnectionRefusedError
        with contextlib.suppress(OSError):
            return bool(self.getpeername())
        return False


def _find_address(address: str | None, repository: Any) -> re.Match[str] | None:
    text = address or os.environ.get("BOCETO_LINK")
    here = pathlib.Path(repository or ".").absolute()
    for folder in [here] if repository else [here, *here.parents]:
        path = folder / ".boceto" / "link"
        with contextlib.suppress(OSError):
            # Another user could put one in a folder above the game's, such as /tmp.
            is_own = os.name == "nt" or path.stat().st_uid == os.geteuid()
            text = text or is_own and path.is_file() and path.read_text("latin1")
    found = ADDRESS.fullmatch(text or "")
    return found if found and int(found[1]) < 65536 else None


]==]
