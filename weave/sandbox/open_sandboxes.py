"""A backend's open sandboxes, so that one call ends them all."""

import threading
from collections.abc import Callable

from weave.errors import Stopped
from weave.sandbox.contract import SandboxSpec
from weave.sandbox.packing import Archive
from weave.sandbox.supervised import Enclosure, SupervisedSandbox


class OpenSandboxes:
    """Starts sandboxes and remembers them until they close. Threads may share it."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._open: set[SupervisedSandbox] = set()
        self._starting = 0
        self._closed = False

    def start(
        self,
        enclose: Callable[[], Enclosure],
        spec: SandboxSpec,
        files: Archive,
        lifetime: float,
        kind: type[SupervisedSandbox] = SupervisedSandbox,
    ) -> SupervisedSandbox:
        """Build an enclosure, and fill the sandbox in it. Nothing is left if that fails."""
        with self._changed:
            if self._closed:
                raise Stopped
            self._starting += 1
        try:
            sandbox = kind(enclose(), spec, files, lifetime, self._forget)
            with self._changed:
                self._open.add(sandbox)
        finally:
            with self._changed:
                self._starting -= 1
                self._changed.notify_all()
        try:
            if self._closed:
                raise Stopped
            sandbox.reset()
        except BaseException:
            sandbox.close()
            raise
        return sandbox

    def close(self) -> None:
        """End every sandbox, including those that are just starting, and start no more."""
        with self._changed:
            self._closed = True
            self._changed.wait_for(lambda: not self._starting, timeout=30)
            closers = [threading.Thread(target=sandbox.close) for sandbox in self._open]
        for closer in closers:
            closer.start()
        for closer in closers:
            closer.join()

    def _forget(self, sandbox: SupervisedSandbox) -> None:
        with self._changed:
            self._open.discard(sandbox)
