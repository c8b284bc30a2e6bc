"""A program that answers each line with a line."""

import selectors
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

from memory_components.process.program import CLOSE_SECONDS, Program, ProgramError, exit_described

MAX_LINE_BYTES = 64 * 2**20

_POLL_SECONDS = 0.05


class Child(Program):
    """One thread may `exchange`, and any thread may `close`.

    It keeps no clock of its own: only the engine knows which waiting is a model's.
    """

    def __init__(
        self, words: Sequence[str], variables: Mapping[str, str], folder: Path, cwd: Path | None
    ) -> None:
        super().__init__(words, variables, secrets=list(variables.values()), cwd=cwd)
        self._folder = folder
        self._output = bytearray()
        self._busy = threading.Lock()

    def exchange(self, line: bytes) -> bytes:
        """Send a line and wait for the answer. After a failure the program is ended."""
        with self._busy:
            if self.ended:
                raise ProgramError("the program has ended")
            try:
                return self._exchange(line + b"\n")
            except BaseException:
                self.release()
                raise

    def close(self) -> None:
        """End its input and let it exit. If it is in the middle of an answer, end it now."""
        if not self._busy.acquire(blocking=False):
            self.end()
            return
        try:
            if not self.ended:
                self._await_exit()
        finally:
            self.release()
            self._busy.release()

    def _exchange(self, line: bytes) -> bytes:
        self._read_output()
        if self._output.strip():
            raise self._unasked()
        self._output.clear()
        unsent = memoryview(line)
        with selectors.DefaultSelector() as selector:
            selector.register(self.stdin, selectors.EVENT_WRITE)
            selector.register(self.stdout, selectors.EVENT_READ)
            selector.register(self.stderr, selectors.EVENT_READ)
            while True:
                # Asked first, so that an answer written just before an exit is still read.
                status = self.process.poll()
                ready = [key.fileobj for key, _ in selector.select(_POLL_SECONDS)]
                if self.stdin in ready and not (unsent := self._write(unsent)):
                    selector.unregister(self.stdin)
                if self.stderr in ready and self.read_stderr() == b"":
                    selector.unregister(self.stderr)
                chunk = self._read_output()
                if self.stdout in ready and chunk == b"":
                    selector.unregister(self.stdout)
                if chunk and b"\n" in chunk:
                    return self._take_line(whole_request_sent=not unsent)
                if status is not None and not chunk:
                    raise self.failure(f"{exit_described(status)} before it answered")
                # The engine cannot close a memory that hangs while built, but removes its folder.
                if not self._folder.exists():
                    raise self.failure("lost its folder before it answered")

    def _take_line(self, *, whole_request_sent: bool) -> bytes:
        if not whole_request_sent:
            raise self._unasked()
        answer, _, self._output = self._output.partition(b"\n")
        return bytes(answer)

    def _unasked(self) -> ProgramError:
        text = self.without_secrets(self._output[:1000].decode(errors="replace"))
        return self.failure(f"wrote {text.strip()[:60]!r} unasked; logs belong on stderr")

    def _write(self, unsent: memoryview) -> memoryview:
        try:
            return unsent[self.stdin.write(unsent[: 2**16]) or 0 :]
        except BrokenPipeError:
            return unsent[:0]

    def _read_output(self) -> bytes | None:
        """None if there is nothing yet, and empty at the end."""
        chunk: bytes | None = self.stdout.read(2**20)
        self._output += chunk or b""
        if len(self._output) > MAX_LINE_BYTES:
            raise self.failure(f"wrote a line of more than {MAX_LINE_BYTES >> 20} MiB")
        return chunk

    def _await_exit(self) -> None:
        status = self.let_exit(CLOSE_SECONDS)
        if status is None:
            raise self.failure(f"did not exit within {CLOSE_SECONDS:g} s of its input's end")
        if status:
            raise self.failure(exit_described(status))
