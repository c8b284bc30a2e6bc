"""Runs jobs on threads, and stops them all at the first fatal error or Ctrl-C."""

import queue
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

__all__ = ["run_jobs"]

Job = TypeVar("Job")
Result = TypeVar("Result")

_GRACE_SECONDS = 2.0


def run_jobs(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    finished: Callable[[Job, Result], None],
    *,
    workers: int,
    stop: threading.Event,
) -> None:
    """Start the jobs in order, and call `finished` on this thread as each ends.

    The threads are daemons, unlike a ThreadPoolExecutor's, so that a call that hangs at a provider
    cannot keep the process alive.
    """
    waiting = queue.SimpleQueue[Job]()
    for job in jobs:
        waiting.put(job)
    ended = queue.SimpleQueue[tuple[Job, Result] | BaseException]()

    def serve() -> None:
        while not stop.is_set():
            try:
                job = waiting.get_nowait()
            except queue.Empty:
                return
            try:
                ended.put((job, work(job)))
            except BaseException as error:
                ended.put(error)
                stop.set()

    threads = [threading.Thread(target=serve, daemon=True) for _ in range(min(workers, len(jobs)))]
    try:
        for thread in threads:
            thread.start()
        for _ in jobs:
            outcome = _next(ended)
            if isinstance(outcome, BaseException):
                raise outcome
            finished(*outcome)
    except BaseException:
        stop.set()
        deadline = time.monotonic() + _GRACE_SECONDS
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join(max(deadline - time.monotonic(), 0))
        raise


def _next(ended: "queue.SimpleQueue[Result]") -> Result:
    # A signal may land on another thread, and is only acted on when this one wakes.
    while True:
        try:
            return ended.get(timeout=0.25)
        except queue.Empty:
            continue


class KeyedLocks:
    """Lets one thread at a time compute a key, so that the others find its record."""

    def __init__(self) -> None:
        self._busy: set[str] = set()
        self._freed = threading.Condition()

    @contextmanager
    def holding(self, key: str) -> Iterator[None]:
        with self._freed:
            self._freed.wait_for(lambda: key not in self._busy)
            self._busy.add(key)
        try:
            yield
        finally:
            with self._freed:
                self._busy.remove(key)
                self._freed.notify_all()
