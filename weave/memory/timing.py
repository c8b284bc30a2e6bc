"""A memory's own time, which must not grow with the number of threads beside it."""

import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Timing:
    """One call's seconds on a processor, and those in which it waited for something outside."""

    working: float = 0.0
    waiting: float = 0.0


@contextmanager
def timed() -> Iterator[Timing]:
    """Time this thread, less its waits for a processor and for Python's interpreter lock."""
    timing = Timing()
    queued, switches = _seconds_queued(), _switches()
    wall, processor = time.monotonic(), time.thread_time()
    yield timing
    timing.working = time.thread_time() - processor
    idle = time.monotonic() - wall - timing.working
    # A thread that wants the lock wakes to ask for it every switch interval, or up to twice as
    # late on a busy machine. One switch may be the wait for something outside.
    for_lock = max(_switches() - switches - 1, 0) * 2 * sys.getswitchinterval()
    timing.waiting = max(idle - for_lock - (_seconds_queued() - queued), 0)


def _switches() -> int:
    """Only Linux counts them for one thread."""
    return resource.getrusage(resource.RUSAGE_THREAD).ru_nvcsw if sys.platform == "linux" else 0


def _seconds_queued() -> float:
    with suppress(OSError):
        return int(Path("/proc/thread-self/schedstat").read_bytes().split()[1]) / 1e9
    return 0.0
