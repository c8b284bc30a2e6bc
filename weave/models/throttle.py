"""Keeps one model's calls within its provider's limits, both the stated and the discovered."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from weave.errors import Stopped
from weave.retries import Overloaded

_POLL_SECONDS = 0.25
# The limit grows by a tenth with each round of calls, so a halving is undone in about seven.
_LEAST_GROWTH = 0.1


class Allowance:
    """An amount a minute, given out evenly, since providers also police single seconds."""

    def __init__(self, per_minute: float | None, clock: Callable[[], float]) -> None:
        self._seconds_each = 60 / per_minute if per_minute else 0.0
        self._clock = clock
        self._free_at = -math.inf

    def take(self, amount: float) -> None:
        self._free_at = max(self._free_at, self._clock()) + amount * self._seconds_each

    def correct(self, amount: float) -> None:
        """Take more, or give some back, once the true amount is known."""
        self._free_at += amount * self._seconds_each

    @property
    def wait(self) -> float:
        return max(self._free_at - self._clock(), 0)


class Throttle:
    """Halves the calls in flight at a rate limit, and lets them grow back with each answer."""

    def __init__(
        self,
        stop: threading.Event,
        *,
        concurrency: int | None = None,
        requests_per_minute: float | None = None,
        tokens_per_minute: float | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.limit = self._ceiling = concurrency or math.inf
        self._stop = stop
        self._requests = Allowance(requests_per_minute, clock)
        self._tokens = Allowance(tokens_per_minute, clock)
        self._in_flight = 0
        self._cuts = 0
        self._changed = threading.Condition()
        self._queue = threading.Lock()

    @contextmanager
    def turn(self, tokens: int = 0) -> Iterator[None]:
        """Wait until one attempt, of about that many tokens, may be sent."""
        cuts = self._enter(tokens)
        try:
            yield
        except Overloaded:
            self._back_off(cuts)
            raise
        else:
            with self._changed:
                self.limit = min(self.limit + max(1 / self.limit, _LEAST_GROWTH), self._ceiling)
        finally:
            with self._changed:
                self._in_flight -= 1
                self._changed.notify()

    def correct(self, tokens: int) -> None:
        """Count the tokens that a call took beyond its estimate."""
        with self._changed:
            self._tokens.correct(tokens)

    def _enter(self, tokens: int) -> int:
        # One caller at a time waits at the front, so that a newcomer cannot keep overtaking it.
        with self._queue, self._changed:
            while True:
                if self._stop.is_set():
                    raise Stopped
                wait = max(self._requests.wait, self._tokens.wait)
                if not wait and self._in_flight + 1 <= self.limit:
                    break
                self._changed.wait(min(wait or _POLL_SECONDS, _POLL_SECONDS))
            self._requests.take(1)
            self._tokens.take(tokens)
            self._in_flight += 1
            return self._cuts

    def _back_off(self, cuts_when_sent: int) -> None:
        with self._changed:
            # Calls that were sent together are refused together, which halves the limit once.
            if cuts_when_sent == self._cuts:
                self._cuts += 1
                self.limit = max(min(self.limit, self._in_flight) / 2, 1)
