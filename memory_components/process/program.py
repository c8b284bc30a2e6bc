"""A memory's program, which cannot outlive Weave."""

import os
import signal
import subprocess
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from memory_components.process.pipes import Pipes
from weave.errors import SetupError
from weave.redaction import redact

CLOSE_SECONDS = 10.0

_TERM_SECONDS = 1.0
_POLL_SECONDS = 0.02
# The engine keeps the first 500 characters of an error.
_SHOWN_STDERR_CHARACTERS = 300
_INHERITED = ("PATH", "HOME", "USER", "LANG", "LC_ALL", "TZ", "TMPDIR", "LD_LIBRARY_PATH")
_MARK = "WEAVE_PROGRAM"
# This script's input ends when Weave does, even by `kill -9`. It then ends its process group.
_GUARD = "trap '' HUP INT TERM; read line; sleep 1; kill -s TERM 0; sleep 1; kill -s KILL 0"


class ProgramError(Exception):
    """A memory's program failed, or broke the protocol."""


class Program:
    """A running program. One thread may talk to it, and any thread may `close` it."""

    def __init__(
        self,
        words: Sequence[str],
        variables: Mapping[str, str],
        *,
        secrets: Iterable[str],
        cwd: Path | None = None,
        kept_stderr_bytes: int = 8192,
    ) -> None:
        self.ended = False
        self._secrets = list(secrets)
        self._mark = uuid.uuid4().hex
        self._ending = threading.Lock()
        self._busy = threading.Lock()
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
            self.pipes = Pipes(self.process, kept_stderr_bytes)
            stack.enter_context(self.pipes.selector)
            self._resources = stack.pop_all()

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Mark one request, during which `close` ends the program without waiting."""
        with self._busy:
            if self.ended:
                raise ProgramError("the program has ended")
            yield

    def receive(self, seconds: float) -> bytes | None:
        """Wait that long for more output. It is None once the program has exited."""
        # This is asked first, so that an answer written just before an exit is still read.
        if self.process.poll() is None:
            return self.pipes.transfer(seconds)
        return self.pipes.transfer(0) or None

    def failure(self, what: str) -> ProgramError:
        """An error that quotes the end of the program's stderr."""
        if not self.ended:
            self.pipes.transfer(0)
        said = self.pipes.stderr_tail[-8192:].decode(errors="replace")
        said = " ".join(self.without_secrets(said).split())
        tail = f"; its stderr ends: {said[-_SHOWN_STDERR_CHARACTERS:]}" if said else ""
        return ProgramError(f"the program {what}{tail}")

    def without_secrets(self, text: str) -> str:
        """Hide the values of the variables that it was given, since errors are stored."""
        return redact(text, *self._secrets)

    def family(self) -> list[psutil.Process]:
        """The program and all that it has started, including daemons that left its group."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                is_younger = process.create_time() >= self._started
                if is_younger and process.environ().get(_MARK) == self._mark:
                    found.append(process)
        return found

    def let_exit(self, seconds: float) -> int | None:
        """Close its input and return its exit status, or None if it does not exit in time."""
        self.pipes.close_input()
        deadline = time.monotonic() + seconds
        while self.receive(0.005) is not None and time.monotonic() < deadline:
            pass
        return self.process.returncode

    def close(self, finish: Callable[[], None]) -> None:
        """Let `finish` stop it in good order. In the middle of a request, end it at once."""
        if not self._busy.acquire(blocking=False):
            self.end()
            return
        try:
            finish()
        finally:
            self.release()
            self._busy.release()

    def end(self, grace: float = _TERM_SECONDS) -> None:
        """End it and all that it started. The guard is not reaped yet, so the group is ours."""
        with self._ending:
            if self.ended:
                return
            self._signal(signal.SIGTERM)
            # Behind a launcher, which ends at once, the real program may still be saving.
            deadline = time.monotonic() + grace
            while self._is_group_running() and time.monotonic() < deadline:
                time.sleep(_POLL_SECONDS)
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

    def _is_group_running(self) -> bool:
        if self.process.poll() is None:
            return True
        for process in self.family():
            with suppress(ProcessLookupError, PermissionError):
                if os.getpgid(process.pid) == self._guard.pid:
                    return True
        return False

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._guard.pid, number)


def exit_described(status: int) -> str:
    """A program's exit status, in words."""
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
