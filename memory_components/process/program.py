"""A memory's program, which cannot outlive Weave."""

import os
import signal
import subprocess
import threading
import time
import uuid
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, cast

import psutil

from weave.errors import SetupError
from weave.redaction import redact

CLOSE_SECONDS = 10.0

_TERM_SECONDS = 1.0
# The engine keeps the first 500 characters of an error.
_SHOWN_STDERR_CHARACTERS = 300
_INHERITED = ("PATH", "HOME", "USER", "LANG", "LC_ALL", "TZ", "TMPDIR", "LD_LIBRARY_PATH")
_MARK = "WEAVE_PROGRAM"
# Its input ends when Weave does, even by `kill -9`. It then ends the group that it leads.
_GUARD = "trap '' HUP INT TERM; read line; sleep 1; kill -s TERM 0; sleep 1; kill -s KILL 0"


class ProgramError(Exception):
    """A memory's program failed, or broke the protocol."""


class Program:
    """Its three pipes never block. Any thread may `end` it."""

    def __init__(
        self,
        words: Sequence[str],
        variables: Mapping[str, str],
        *,
        secrets: Sequence[str],
        cwd: Path | None = None,
        kept_stderr_bytes: int = 8192,
    ) -> None:
        self.said = bytearray()
        """The end of what it has written to stderr."""
        self.ended = False
        self._kept_stderr_bytes = kept_stderr_bytes
        self._secrets = secrets
        self._mark = uuid.uuid4().hex
        self._ending = threading.Lock()
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        pipe, null = subprocess.PIPE, subprocess.DEVNULL
        with ExitStack() as stack:
            self._guard = stack.enter_context(
                subprocess.Popen(
                    ["/bin/sh", "-c", _GUARD],
                    stdin=pipe,
                    stdout=null,
                    stderr=null,
                    env={"PATH": inherited.get("PATH", "") + os.pathsep + os.defpath},
                    process_group=0,
                )
            )
            self._started = psutil.Process(self._guard.pid).create_time()
            ours = {"NO_PROXY": "127.0.0.1,localhost", _MARK: self._mark}
            try:
                self.process = subprocess.Popen(
                    words,
                    stdin=pipe,
                    stdout=pipe,
                    stderr=pipe,
                    bufsize=0,
                    cwd=cwd,
                    env={**inherited, **ours, **variables},
                    process_group=self._guard.pid,
                )
            except OSError as error:
                self._guard.kill()
                raise SetupError(f"The memory's program cannot be started: {error}.") from None
            stack.enter_context(self.process)
            self._resources = stack.pop_all()
        pipes = (self.process.stdin, self.process.stdout, self.process.stderr)
        self.stdin, self.stdout, self.stderr = cast("tuple[IO[bytes], ...]", pipes)
        for each in (self.stdin, self.stdout, self.stderr):
            os.set_blocking(each.fileno(), False)

    def read_stderr(self) -> bytes | None:
        """None if there is nothing yet, and empty at the end."""
        chunk: bytes | None = b"" if self.stderr.closed else self.stderr.read(2**20)
        self.said += chunk or b""
        del self.said[: -self._kept_stderr_bytes]
        return chunk

    def failure(self, what: str) -> ProgramError:
        """An error that ends with the program's last words."""
        self.read_stderr()
        said = " ".join(self.without_secrets(self.said[-8192:].decode(errors="replace")).split())
        tail = f"; its stderr ends: {said[-_SHOWN_STDERR_CHARACTERS:]}" if said else ""
        return ProgramError(f"the program {what}{tail}")

    def without_secrets(self, text: str) -> str:
        """Its text without the values that it was lent, since errors are stored."""
        return redact(text, *self._secrets)

    def family(self) -> list[psutil.Process]:
        """It and all that it has started, even a daemon that has left its group and its parent."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                is_younger = process.create_time() >= self._started
                if is_younger and process.environ().get(_MARK) == self._mark:
                    found.append(process)
        return found

    def let_exit(self, seconds: float) -> int | None:
        """End its input, and give its exit status, unless it takes longer than that."""
        self.stdin.close()
        deadline = time.monotonic() + seconds
        while (status := self.process.poll()) is None and time.monotonic() < deadline:
            # Both pipes are drained, or a talkative program could not finish.
            if not any([self.read_stderr(), self.stdout.read(2**20)]):
                time.sleep(0.005)
        self.read_stderr()
        return status

    def end(self, grace: float = _TERM_SECONDS) -> None:
        """The guard is reaped only after this, so the group's id cannot be another's."""
        with self._ending:
            if self.ended:
                return
            self._signal(signal.SIGTERM)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(grace)
            for process in self.family():
                with suppress(psutil.Error):
                    process.kill()
            self._signal(signal.SIGKILL)
            self.process.kill()
            self.process.wait()
            self.ended = True

    def release(self) -> None:
        """End it, and close its pipes, which no other thread may be using."""
        self.end()
        self._resources.close()

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._guard.pid, number)


def exit_described(status: int) -> str:
    """A program's exit status, in words."""
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
