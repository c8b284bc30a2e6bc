"""Runs a stage's jobs in sandboxes, and keeps their results so that an import can resume."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

from streams.reconstruction.options import DEFAULT_WORKERS, Options
from weave.blobs import Blobs
from weave.episode import Sandboxes, read_network
from weave.hashing import key_of
from weave.progress import Progress
from weave.store import Record, Session
from weave.suite import Stream, Suite, SuiteHeader, Target, Task
from weave.threads import run_jobs

Job = TypeVar("Job")


class Result(Record):
    """What something that was run at import gave."""

    folder = "results"
    value: Any


class _NotFinal(Exception):
    """Holds a result that is used this time, and not kept."""


class Runner:
    """Runs jobs in the suite's own environment, which is tried before anything is spent."""

    def __init__(
        self, header: SuiteHeader, blobs: Blobs, session: Session, options: Options
    ) -> None:
        self.header = header
        self.blobs = blobs
        self._session = session
        self._workers = options.get("workers", DEFAULT_WORKERS)
        # Sandboxes are opened for a target, and the suite has none yet.
        task = Task(id="any", at=datetime.fromtimestamp(0, UTC), instruction="any")
        stream = Stream(participant="any", tasks=(task,))
        target = Target(Suite(header, [stream], blobs), stream, 0)
        network = read_network(options.get("network", "none"))
        self.sandboxes = Sandboxes(options.get("sandbox"), None, network)
        session.resources.enter_context(self.sandboxes)
        self.sandboxes.prepare([target])
        self.kind = self.sandboxes.all_facts[0].kind
        self.open = partial(self.sandboxes.open, target)
        programs = self.sandboxes.programs(options.get("test_command", ""))
        self._identity = self.sandboxes.identity(target), programs

    def run_each(
        self,
        stage: str,
        work: Callable[[Job], Any],
        jobs: Sequence[Job],
        is_final: Callable[[Any], bool] = lambda _: True,
    ) -> list[Any]:
        """Return each job's result. Final results are kept in the work folder, by their job."""
        keys = [key_of(self._identity, stage, job) for job in jobs]
        distinct, results = dict(zip(keys, jobs, strict=True)), {}

        def make(key: str) -> Result:
            if not is_final(value := work(distinct[key])):
                raise _NotFinal(value)
            return Result(value=value)

        def once(key: str) -> Any:
            try:
                return self._session.once(Result, key, partial(make, key)).value
            except _NotFinal as passing:
                return passing.args[0]

        with Progress(stage, len(distinct), shown=True) as progress:

            def finished(key: str, value: Any) -> None:
                results[key] = value
                progress.advance()

            run_jobs(once, list(distinct), finished, workers=self._workers, stop=self._session.stop)
        return [results[key] for key in keys]
