"""Requests to the supervisor inside a sandbox, and its answers. See supervisor.sh."""

import math
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress

from weave.sandbox import connection
from weave.sandbox.connection import Connection, Disconnected, Silent

# A line this short arrives in one piece. Busybox forgets half a line when a child ends.
_LINE_BYTES = 1000
_LAST_WORDS = b"[supervisor gone]"


class Refused(Exception):
    """The supervisor could not do what was asked."""


def quote(text: str) -> str:
    """Any text without a NUL as one shell word on one line."""
    return "'" + text.replace("'", "'\\''").replace("\n", "'\"$newline\"'") + "'"


class Channel:
    """One request at a time, each with a new token that marks the answers to it."""

    def __init__(self, link: Connection, lifetime: float) -> None:
        self._link = link
        self._end_of_life = time.time() + lifetime
        self._token = b""
        self._pending = b""
        self._latest = b""
        self.word = ""
        """The answer that ended the last `stream`."""

    @property
    def seconds_left(self) -> float:
        """How long it is until the sandbox ends itself."""
        return self._end_of_life - time.time()

    def request(self, code: str) -> None:
        """Have the supervisor run shell code, and forget all earlier answers."""
        self._token = secrets.token_hex(16).encode()
        content = code.encode(errors="replace")
        if len(content) <= _LINE_BYTES:
            self.follow_up(content.decode())
            return
        self.follow_up(f"load {len(content)}")
        self.expect("ready")
        self._link.send(content)

    def follow_up(self, line: str) -> None:
        """Add one short line of code to the current request."""
        seconds = max(math.ceil(self.seconds_left), 0)
        self._link.send(b"weave %s %d %s\n" % (self._token, seconds, line.encode()))

    def send(self, content: bytes) -> None:
        """Pass on bytes that the supervisor is ready for."""
        self._link.send(content)

    def read(self, timeout: float) -> tuple[bytes, str | None]:
        """The next bytes, and the answer that follows them if it has come."""
        before, token, after = self._pending.partition(self._token)
        if b"\n" not in after:
            received = self._link.receive(timeout)
            self._latest = (self._latest + received[-2000:])[-2000:]
            before, token, after = (self._pending + received).partition(self._token)
        if not token:
            # The last bytes may be the first half of a token.
            halves = (self._token[:size] for size in range(len(self._token), -1, -1))
            self._pending = next(half for half in halves if before.endswith(half))
            return before.removesuffix(self._pending), None
        word, newline, rest = after.partition(b"\n")
        self._pending = rest if newline else token + after
        return before, word.decode(errors="replace").strip() if newline else None

    def stream(self) -> Iterator[bytes]:
        """The bytes up to the next answer, which is then in `word`."""
        deadline = time.monotonic() + connection.PATIENCE
        while True:
            content, word = self.read(connection.PATIENCE / 10)
            if word is not None:
                self.word = word
            if content:
                yield content
                deadline = time.monotonic() + connection.PATIENCE
            if word is not None:
                return
            if time.monotonic() > deadline:
                raise Silent

    def expect(self, expected: str) -> None:
        """Skip to the next answer, and raise Refused unless it is the expected one."""
        deadline = time.monotonic() + connection.PATIENCE
        while (word := self.read(connection.PATIENCE / 10)[1]) is None:
            if time.monotonic() > deadline:
                raise Silent
        if word != expected:
            raise Refused

    def speaks_again(self) -> bool:
        """Whether a silence is over, or the connection has since been cut."""
        try:
            return bool(self._link.receive(1))
        except Disconnected:
            return True

    def last_output(self) -> str:
        """The last output of a sandbox that has ended."""
        deadline = time.monotonic() + 2
        with suppress(Disconnected):
            while time.monotonic() < deadline:
                self._latest = (self._latest + self._link.receive(0.1))[-2000:]
        return self._latest.decode(errors="replace").strip()

    def ended_itself(self) -> bool:
        """Whether a supervisor that has gone left by its own exit, rather than being killed."""
        return self.last_output().endswith(_LAST_WORDS.decode())
