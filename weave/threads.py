"""Runs jobs on threads, and stops them all at the first fatal error or Ctrl-C."""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Self, TypeVar

from weave.errors import Stopped

__all__ = ["run_jobs"]

Job = TypeVar("Job")
Result = TypeVar("Result")

_GRACE_SECONDS = 2.0


class ThreadGroup:
    """Threads whose results are handled on the thread that waits for them.

    They are daemons, unlike a ThreadPoolExecutor's, so that a call that hangs at a provider cannot
    keep the process alive. An error or Ctrl-C sets `stop`.
    """

    def __init__(self, stop: threading.Event) -> None:
        self._stop = stop
        self._events = queue.SimpleQueue[Callable[[], object] | BaseException]()
        self._threads: set[threading.Thread] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        if kind:
            self._stop.set()
            deadline = time.monotonic() + _GRACE_SECONDS
            for thread in filter(threading.Thread.is_alive, list(self._threads)):
                thread.join(max(deadline - time.monotonic(), 0))

    def start(self, work: Callable[[], object], ended: Callable[[], object]) -> None:
        """Do some work on a new thread, and then have `wait` call `ended`."""

        def serve() -> None:
            try:
                work()
                self._events.put(ended)
            except BaseException as error:
                self._events.put(error)
                self._stop.set()
            self._threads.discard(thread)

        thread = threading.Thread(target=serve, daemon=True)
        self._threads.add(thread)
        thread.start()

    def on_main_thread(self, call: Callable[[Result], object]) -> Callable[[Result], None]:
        """A function for any thread, which has `wait` make that call."""
        return lambda result: self._events.put(partial(call, result))

    def wait(self) -> None:
        """Handle the next result, or raise a thread's error."""
        while True:
            # A signal may land on another thread, and is only acted on when this one wakes.
            with suppress(queue.Empty):
                event = self._events.get(timeout=0.25)
                break
        if isinstance(event, BaseException):
            raise event
        event()


def run_jobs(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    finished: Callable[[Job, Result], None],
    *,
    workers: int,
    stop: threading.Event,
) -> None:
    """Start the jobs in order, and call `finished` on this thread as each ends."""
    waiting, serving = deque(jobs), list(range(min(workers, len(jobs))))
    with ThreadGroup(stop) as threads:

        def serve() -> None:
            while not stop.is_set():
                try:
                    job = waiting.popleft()
                except IndexError:
                    return
                threads.on_main_thread(partial(finished, job))(work(job))
            raise Stopped

        for _ in serving:
            threads.start(serve, serving.pop)
        while serving:
            threads.wait()


def at_once(work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    """Do each job on a thread of its own. The first error is raised at once."""
    if len(jobs) == 1:
        return [work(jobs[0])]
    ended = queue.SimpleQueue[tuple[int, Result] | BaseException]()

    def serve(at: int) -> None:
        try:
            ended.put((at, work(jobs[at])))
        except BaseException as error:
            ended.put(error)

    for at in range(len(jobs)):
        threading.Thread(target=serve, args=(at,), daemon=True).start()
    results: dict[int, Result] = {}
    while len(results) < len(jobs):
        outcome = ended.get()
        if isinstance(outcome, BaseException):
            raise outcome
        results[outcome[0]] = outcome[1]
    return [results[at] for at in range(len(jobs))]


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
