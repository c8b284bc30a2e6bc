"""The sandboxes in which a suite's work is tried while it is being made."""

import re
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

from streams.reconstruction.options import Options
from streams.reconstruction.work_folder import WorkFolder
from streams.sandboxing import DEFAULT_WORKERS, read_network, retried
from weave.blobs import Blobs
from weave.episode.sandboxes import Sandboxes
from weave.errors import InputError
from weave.hashing import digest
from weave.reading.text_file import read_text
from weave.sandbox.build_context import store_context
from weave.sandbox.contract import Limits, Sandbox
from weave.suite.schema import Environment, Stream, SuiteHeader, Task
from weave.suite.suite import Suite, Target
from weave.tree import MAX_FILE_BYTES, Tree

Job = TypeVar("Job")

TEST_SECONDS = 300


def environment_of(options: Options, blobs: Blobs) -> Environment:
    """Where the suite's tasks will be done."""
    # A check runs the tests once, and gets twice the time that they were given here.
    limits = Limits(check_seconds=2 * TEST_SECONDS) if "test_command" in options else Limits()
    if options.get("network", "none") not in ("none", "build"):
        raise InputError("--network: give build, to let a Dockerfile fetch what it installs.")
    if "dockerfile" not in options:
        return Environment(image=options.get("image") or None, limits=limits)
    if "image" in options:
        raise InputError("--image and --dockerfile both say which image to use. Give one.")
    dockerfile = options["dockerfile"]
    recipe = read_text(dockerfile, MAX_FILE_BYTES)
    if not re.search(r"(?im)^\s*FROM\s", recipe):
        raise InputError(f"{dockerfile}:1: this is no Dockerfile, since no line starts with FROM.")
    copies = re.search(r"(?im)^\s*(COPY|ADD)\s(?!.*--from=)", recipe)
    if copies and (dockerfile.parent / ".git").exists():
        raise InputError(
            f"{dockerfile} copies files from a repository, which would put later work into every "
            "task. Copy it, with only the files that it needs, to a folder of its own."
        )
    return Environment(build=store_context(dockerfile, blobs, alone=not copies), limits=limits)


class Bench:
    """One engine and one image, proved before anything is spent."""

    def __init__(
        self,
        header: SuiteHeader,
        blobs: Blobs,
        folder: WorkFolder,
        options: Options,
        resources: ExitStack,
    ) -> None:
        self.blobs = blobs
        self.folder = folder
        self.workers = options.get("workers", DEFAULT_WORKERS)
        network = read_network(options.get("network", "none"))
        self._sandboxes = Sandboxes(resources, options.get("sandbox"), None, network)
        trial = Task(id="trial", at=datetime.fromtimestamp(0, UTC), instruction="trial")
        stream = Stream(participant="trial", tasks=(trial,))
        self._target = Target(Suite(header, [stream], blobs), stream, 0)
        self._sandboxes.prepare([self._target])
        self.kind = self._sandboxes.all_facts[0].kind
        self._identity = self._sandboxes.identity(self._target)

    def key(self, *inputs: object) -> str:
        """The name of a result that depends on these, and on the sandbox."""
        return digest(self._identity, *inputs)

    @contextmanager
    def open(self, files: Tree, blobs: Blobs, read_only: Tree | None = None) -> Iterator[Sandbox]:
        """A fresh sandbox, with no network."""
        spec = self._sandboxes.spec(self._target)
        backend = self._sandboxes.backend
        sandbox = backend.start(spec, files, blobs, lifetime=3600, read_only=read_only)
        with closing(sandbox):
            yield sandbox

    def complete(
        self,
        stage: str,
        jobs: Mapping[str, Job],
        work: Callable[[Job], Any],
        is_final: Callable[[Any], bool] = lambda _: True,
    ) -> dict[str, Any]:
        """Each job's result, by key, from the work folder where it is there already."""
        stop = threading.Event()

        def attempt(job: Job) -> Any:
            return retried(partial(work, job), stop)

        return self.folder.complete(
            stage, jobs, attempt, workers=self.workers, stop=stop, is_final=is_final
        )
