"""How an importer runs things in the sandbox of the suite that it is making."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from typing import Self, TypeVar

from weave.blobs import Blobs
from weave.episode.sandboxes import Sandboxes, read_network
from weave.errors import InfrastructureError, SetupError
from weave.retries import with_engine_retries
from weave.sandbox import Sandbox
from weave.suite.schema import Stream, SuiteHeader, Task
from weave.suite.suite import Suite, Target
from weave.tree import Tree

Result = TypeVar("Result")


class Workbench:
    """Sandboxes of a suite's own environment, shared by threads. Use it in a `with` statement."""

    def __init__(
        self, header: SuiteHeader, blobs: Blobs, sandbox: object = None, network: str = "none"
    ) -> None:
        task = Task(id="any", at=datetime.fromtimestamp(0, UTC), instruction="any")
        stream = Stream(participant="any", tasks=(task,))
        self._target = Target(Suite(header, [stream], blobs), stream, 0)
        self._sandboxes = Sandboxes(sandbox, None, read_network(network))

    def __enter__(self) -> Self:
        """Build or fetch the image, and stop now if it does not run."""
        try:
            self._sandboxes.prepare([self._target])
        except BaseException:
            self._sandboxes.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._sandboxes.close()

    @property
    def kind(self) -> str:
        """The backend's name."""
        return self._sandboxes.all_facts[0].kind

    def identity(self, *commands: str) -> object:
        """Plain data for a cache's key, which changes when these commands could end otherwise."""
        return self._sandboxes.identity(self._target), self._sandboxes.programs("\n".join(commands))

    def open(
        self, files: Tree, blobs: Blobs, read_only: Tree | None = None
    ) -> AbstractContextManager[Sandbox]:
        """A fresh sandbox with these files as its workspace, and no network."""
        return self._sandboxes.open(self._target, files, blobs, read_only)

    @staticmethod
    def retried(work: Callable[[], Result], stop: threading.Event) -> Result:
        """The work's result. It is tried again if the engine fails, and then raises SetupError."""
        try:
            return with_engine_retries(work, stop)
        except InfrastructureError as error:
            raise SetupError(
                f"The sandbox's engine failed: {error} Try `weave doctor`, then run this again."
            ) from error
