"""Keeps an invocation's manifest up to date while it works."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from weave.engine.admission import Admission, group_of
from weave.progress import Progress
from weave.store.manifest import EpisodeRow, Failure, Manifest
from weave.store.session import Session
from weave.threads import run_jobs

Job = TypeVar("Job")
Fields = dict[str, Any]
"""What a job gives to its episode rows."""

_SAVE_SECONDS = 10.0


@dataclass(frozen=True)
class Accounts(Generic[Job]):
    """What a stage must tell of its jobs, to stop on whole pairs at a cost limit."""

    stored: Callable[[Job], Fields | None]
    """A job's result, if the store has all of it."""
    cost: Callable[[Job, Fields], float | None]
    """What a result was charged, or None if the job came to none."""


class Journal:
    """The manifest so far. It is saved now and then, so a running or killed run has a report."""

    def __init__(self, session: Session, manifest: Manifest) -> None:
        self.manifest = manifest
        self.episodes = list(manifest.episodes)
        self._session = session
        self._next_save = 0.0

    @contextmanager
    def keeping(self) -> Iterator[None]:
        """Save at the start, and at the end with how it ended."""
        self.update()
        try:
            yield
        except BaseException:
            self.update(state="stopped")
            raise
        ledger = self._session.ledger
        state = "stopped" if ledger.limit_reached else "finished"
        self.update(state=state, notes=(*ledger.notes(), *self.manifest.notes))

    def update(self, **fields: object) -> None:
        """Change some fields, and save."""
        started = time.monotonic()
        self.manifest = self.manifest.model_copy(
            update={**fields, "episodes": tuple(self.episodes)}
        )
        self._session.store.put_manifest(self._session.number, self.manifest)
        now = time.monotonic()
        self._next_save = now + max(_SAVE_SECONDS, 50 * (now - started))

    def work_through(
        self,
        stage: str,
        jobs: Sequence[tuple[Job, list[int]]],
        work: Callable[[Job], Fields],
        workers: int,
        accounts: Accounts[Job] | None = None,
    ) -> None:
        """Do each job, and give the fields that it returns to the episode rows that share it."""
        session = self._session
        limited = accounts and session.ledger.limit is not None
        admission = Admission(session.ledger, session.stop) if limited else None
        if accounts:
            jobs = self._settle(jobs, accounts, admission)

        def attempt(entry: tuple[Job, list[int]]) -> Fields:
            job, row = entry[0], self.episodes[entry[1][0]]
            if not (admission and accounts):
                return work(job)
            if not admission.admit(row):
                return {}
            fields = work(job)
            admission.finish(row, accounts.cost(job, fields))
            return fields

        total = sum(len(indices) for _, indices in jobs)
        with Progress(stage, total, shown=session.progress, ledger=session.ledger) as progress:

            def finished(entry: tuple[Job, list[int]], fields: Fields) -> None:
                for index in entry[1] if fields else ():
                    progress.advance(errors=_failed(self._give(index, fields)))
                if time.monotonic() > self._next_save:
                    self.update()

            run_jobs(attempt, jobs, finished, workers=workers, stop=session.stop)

    def _settle(
        self,
        jobs: Sequence[tuple[Job, list[int]]],
        accounts: Accounts[Job],
        admission: Admission | None,
    ) -> list[tuple[Job, list[int]]]:
        """Fill in what is stored, so that no stop can hide it, and return the jobs still to do."""
        groups: dict[object, list[tuple[Job, list[int]]]] = {}
        for job, indices in jobs:
            row, fields = self.episodes[indices[0]], accounts.stored(job)
            if fields is None:
                groups.setdefault(group_of(row), []).append((job, indices))
                continue
            for index in indices:
                self._give(index, fields)
            if admission:
                admission.learn(row, accounts.cost(job, fields))
        to_do = [entry for group in groups.values() for entry in group]
        if admission:
            admission.expect([self.episodes[indices[0]] for _, indices in to_do])
        return to_do

    def _give(self, index: int, fields: Fields) -> EpisodeRow:
        self.episodes[index] = self.episodes[index].model_copy(update=fields)
        return self.episodes[index]


def _failed(row: EpisodeRow) -> bool:
    return any(isinstance(outcome, Failure) for outcome in (row.failure, *row.scores.values()))
