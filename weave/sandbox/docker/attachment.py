"""The streams of a container, or of a command in one."""

import socket
from contextlib import suppress
from typing import Any

from weave.sandbox.connection import Connection

_HEADER_BYTES = 8


class Attachment(Connection):
    """The engine puts a header of 8 bytes, which ends in a length, before each piece of output."""

    def __init__(self, attached: Any) -> None:
        # The SDK gives a file over a plain socket, and the socket itself for TLS and ssh.
        is_file = isinstance(attached, socket.SocketIO)
        stream = attached._sock if is_file else attached
        if getattr(stream, "family", None) in (socket.AF_INET, socket.AF_INET6):
            stream.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        super().__init__(stream)
        self._response = getattr(attached, "_response", None)
        self._header = b""
        self._remaining = 0

    def receive(self, timeout: float) -> bytes:
        raw = memoryview(super().receive(timeout))
        pieces = []
        while raw:
            if self._remaining:
                taken = min(self._remaining, len(raw))
                pieces.append(raw[:taken])
                self._remaining -= taken
            else:
                taken = _HEADER_BYTES - len(self._header)
                self._header += raw[:taken]
                if len(self._header) == _HEADER_BYTES:
                    self._remaining = int.from_bytes(self._header[4:])
                    self._header = b""
            raw = raw[taken:]
        return b"".join(pieces)

    def close(self) -> None:
        super().close()
        if self._response is not None:
            with suppress(Exception):
                self._response.close()
