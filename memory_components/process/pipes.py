"""Reads and writes a process's three pipes, without ever blocking on one of them."""

import os
import selectors
from subprocess import Popen
from typing import IO, cast


class Pipes:
    """Only one thread at a time may use it."""

    def __init__(self, process: Popen[bytes], kept_stderr_bytes: int) -> None:
        self.unsent = bytearray()
        self.stderr_tail = bytearray()
        self.selector = selectors.DefaultSelector()
        self._kept_stderr_bytes = kept_stderr_bytes
        pipes = cast("list[IO[bytes]]", [process.stdin, process.stdout, process.stderr])
        self._stdin, self._stdout, self._stderr = pipes
        for pipe in pipes:
            os.set_blocking(pipe.fileno(), False)
        for pipe in (self._stdout, self._stderr):
            self.selector.register(pipe, selectors.EVENT_READ)

    def send(self, line: bytes) -> None:
        """Queue a line, which `transfer` writes as the process takes it."""
        if not self.unsent:
            self.selector.register(self._stdin, selectors.EVENT_WRITE)
        self.unsent += line + b"\n"

    def transfer(self, seconds: float) -> bytes:
        """Wait that long for any pipe, serve those that are ready, and return the new output."""
        ready = [key.fileobj for key, _ in self.selector.select(seconds)]
        if self._stdin in ready:
            self._write()
        if self._stderr in ready:
            self.stderr_tail += self._read(self._stderr)
            del self.stderr_tail[: -self._kept_stderr_bytes]
        return self._read(self._stdout) if self._stdout in ready else b""

    def close_input(self) -> None:
        """Close the process's stdin, and drop whatever it has not taken."""
        if self.unsent:
            self.selector.unregister(self._stdin)
            self.unsent.clear()
        self._stdin.close()

    def _write(self) -> None:
        try:
            del self.unsent[: self._stdin.write(self.unsent[: 2**16]) or 0]
        except BrokenPipeError:
            self.unsent.clear()
        if not self.unsent:
            self.selector.unregister(self._stdin)

    def _read(self, pipe: IO[bytes]) -> bytes:
        if (chunk := pipe.read(2**20)) == b"":
            self.selector.unregister(pipe)
        return chunk or b""
