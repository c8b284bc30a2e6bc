"""The sandboxes in which a suite's work is tried while it is being made."""

import re
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar

from streams.reconstruction.options import DEFAULT_WORKERS, Options
from weave.blobs import Blobs
from weave.episode import Workbench
from weave.errors import InputError
from weave.hashing import key_of
from weave.progress import Progress
from weave.reading import read_text
from weave.sandbox import Limits, store_context
from weave.store import Record, Session
from weave.suite import Environment, SuiteHeader
from weave.threads import run_jobs
from weave.tree import MAX_FILE_BYTES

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


class Result(Record):
    """What something that was run at import gave."""

    folder = "results"
    value: Any


class _NotFinal(Exception):
    """Holds a result that is used this time, and not kept."""


class Bench:
    """One engine and one image, proved before anything is spent."""

    def __init__(
        self,
        header: SuiteHeader,
        blobs: Blobs,
        session: Session,
        options: Options,
        resources: ExitStack,
    ) -> None:
        self.header = header
        self.blobs = blobs
        self.session = session
        self.workers = options.get("workers", DEFAULT_WORKERS)
        sandbox, network = options.get("sandbox"), options.get("network", "none")
        workbench = resources.enter_context(Workbench(header, blobs, sandbox, network))
        self.kind = workbench.kind
        self.open = workbench.open
        self._identity = workbench.identity(options.get("test_command", ""))

    def key(self, *inputs: object) -> str:
        """The name of a result that depends on these, and on the sandbox."""
        return key_of(self._identity, *inputs)

    def complete(
        self,
        stage: str,
        jobs: Mapping[str, Job],
        work: Callable[[Job], Any],
        is_final: Callable[[Any], bool] = lambda _: True,
    ) -> dict[str, Any]:
        """Each job's result, by key, from the work folder if it is there. A final one is kept."""
        results = {}

        def once(key: str) -> Any:
            def make() -> Result:
                value = Workbench.retried(partial(work, jobs[key]), self.session.stop)
                if not is_final(value):
                    raise _NotFinal(value)
                return Result(value=value)

            try:
                return self.session.once(Result, key, make).value
            except _NotFinal as passing:
                return passing.args[0]

        with Progress(stage, len(jobs), shown=True) as progress:

            def finished(key: str, value: Any) -> None:
                results[key] = value
                progress.advance()

            run_jobs(once, list(jobs), finished, workers=self.workers, stop=self.session.stop)
        return results
